package io.rowhold.watching;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Metric;
import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Jvm;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsTest {
  private static final String SECRET = "s3cret";

  @OnBothEngines
  void eventsLinesAndMetricsTellWhatHappenedAndNoValue(
      Environments environments, @TempDir Path folder) throws Exception {
    String locator = environments.locator();
    Lines lines = environments.closeLater(new Lines());
    Map<Metric, Double> before =
        Stream.of(Metric.values()).collect(Collectors.toMap(each -> each, Metric::total));
    Path file = folder.resolve("events.jfr");
    try (Recording recording = new Recording()) {
      for (String name : List.of("Statement", "Block", "Draw", "Wait", "Retry")) {
        recording.enable("io.rowhold." + name).withoutThreshold();
      }
      recording.start();
      work(environments, locator);
      retry(environments, locator);
      recording.dump(file);
      Filler.commitOne();
    }

    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    assertThat(fields(events, "Statement", "sql", "rows", "sqlState"))
        .contains(
            "INSERT INTO card VALUES (NEXT VALUE FOR cards, ?, ?)|1|null",
            "UPDATE card SET pin = ? WHERE id < ?|0|23505",
            "COMMIT|0|null");
    assertThat(fields(events, "Block", "kind", "subject"))
        .contains("fetch|public.card", "write|public.card");
    assertThat(fields(events, "Draw", "counter", "numbers")).contains("cards|1", "cards|5");
    assertThat(fields(events, "Wait", "object", "holders"))
        .anyMatch(wait -> wait.contains("of public.card") && wait.contains("(month-end)"));
    assertThat(lines.all)
        .anyMatch(
            line ->
                line.matches("io.rowhold.statement [\\d.]+ ms, failed with 23505: UPDATE card .*"))
        .anyMatch(line -> line.matches("io.rowhold.draw [\\d.]+ ms, 5 numbers: cards"))
        .anyMatch(line -> line.startsWith("io.rowhold.block "))
        .anyMatch(line -> line.startsWith("io.rowhold.wait "));
    assertThat(lines.all + " " + events).doesNotContain(SECRET, "id = 7");
    boolean retried = environments.engine() == TestEngine.POSTGRESQL;
    assertThat(fields(events, "Retry", "kind").contains("statement")).isEqualTo(retried);
    assertThat(Metric.values())
        .filteredOn(each -> retried || each != Metric.RETRIES)
        .allMatch(each -> each.total() > before.get(each));
  }

  @OnPostgres
  void nativeStatementsAndLoopsOnTheServerAreTold(Environments environments) throws Exception {
    Connection connection =
        environments.connect(
            environments.locator(), Map.of("dialect", "native", "loops", "blocks"));
    Lines lines = environments.closeLater(new Lines());
    connection.setAutoCommit(false);
    Jdbc.execute(connection, "CREATE TABLE t (n int PRIMARY KEY, note text)");
    connection
        .createStatement()
        .executeUpdate("INSERT INTO t SELECT generate_series(1, 50), $$" + SECRET + "$$");
    Jdbc.execute(
        connection,
        "BEGIN FOR r AS SELECT n FROM t DO INSERT INTO t VALUES (r.n + 50, NULL); END FOR; END");
    connection.commit();

    assertThat(lines.all)
        .map(line -> line.replaceAll(" [\\d.]+ ms", ""))
        .contains(
            "io.rowhold.statement, 50 rows: INSERT INTO t SELECT generate_series(?, ?), ?",
            "io.rowhold.statement: COMMIT")
        .anyMatch(line -> line.matches("io.rowhold.block, \\d+ rows: loop at line 1.*"));
  }

  @Test
  void noEventIsLoadedUnlessRecordedAndNoRecorderIsNeeded() throws Exception {
    assertThat(output("-Xlog:class+load"))
        .contains("statements: 1.0")
        .doesNotContain("jdk.jfr.Event", "jdk.jfr.internal");
    assertThat(output("--limit-modules=java.se,jdk.unsupported"))
        .isEqualToIgnoringNewLines("statements: 1.0");
  }

  /**
   * Java 17 may lose a string that an earlier recording has pooled, unless it pools another in
   * between.
   */
  private static final class Filler extends jdk.jfr.Event {
    String text = "a string that is long enough to be pooled";

    static void commitOne() {
      new Filler().commit();
    }
  }

  /** Runs in a JVM of its own. */
  static final class OneStatement {
    public static void main(String[] arguments) throws SQLException {
      try (Session session = Session.open()) {
        session.connect("mem:one");
        session.execute("CREATE TABLE t (n INTEGER)");
        System.out.println("statements: " + Metric.STATEMENTS.total());
      }
    }

    private OneStatement() {}
  }

  private static String output(String option) throws IOException {
    Process process =
        Jvm.running(OneStatement.class, List.of(), option).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static void work(Environments environments, String locator) throws Exception {
    Connection connection = environments.connect(locator);
    Jdbc.execute(
        connection,
        "CREATE TABLE card (id INTEGER PRIMARY KEY, pin VARCHAR(20) UNIQUE, n INTEGER)",
        "CREATE COUNTER cards USING ROW");
    connection.setAutoCommit(false);
    for (int i = 0; i < 20; i++) {
      Jdbc.execute(
          connection,
          "INSERT INTO card VALUES (NEXT VALUE FOR cards, /* "
              + SECRET
              + " */ '"
              + SECRET
              + i
              + "', 0)");
    }
    Jdbc.execute(connection, "NEXT 5 VALUES FOR cards");
    Jdbc.assertFails(
        "23505",
        () -> Jdbc.execute(connection, "UPDATE card SET pin = '" + SECRET + "' WHERE id < 3"));
    connection.commit();
    Jdbc.execute(
        connection,
        "BEGIN WORK LABEL 'month-end'",
        "DECLARE c CURSOR FOR SELECT n FROM card FOR UPDATE",
        "OPEN c");
    for (int i = 0; i < 20; i++) {
      Jdbc.execute(connection, "FETCH c", "UPDATE card SET n = 1 WHERE CURRENT OF c");
    }
    Connection late = environments.connect(locator, Map.of("timeout", "1"));
    Jdbc.assertFails("40T01", () -> Jdbc.execute(late, "DELETE FROM card WHERE id = 7"));
    connection.commit();
  }

  /** Only on a server can a table change unseen. */
  private static void retry(Environments environments, String locator) throws SQLException {
    Connection connection = environments.connect(locator);
    Jdbc.execute(connection, "SELECT * FROM card");
    if (environments.engine() == TestEngine.POSTGRESQL) {
      try (Connection other = java.sql.DriverManager.getConnection("jdbc:" + locator)) {
        Jdbc.execute(other, "ALTER TABLE card ADD more INTEGER");
      }
    }
    Jdbc.execute(connection, "SELECT * FROM card");
  }

  private static List<String> fields(List<RecordedEvent> events, String type, String... names) {
    return events.stream()
        .filter(event -> event.getEventType().getName().equals("io.rowhold." + type))
        .map(
            event ->
                Stream.of(names)
                    .map(name -> "" + event.<Object>getValue(name))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  private static final class Lines extends Handler implements AutoCloseable {
    final List<String> all = new CopyOnWriteArrayList<>();
    private final List<Logger> loggers =
        Stream.of("statement", "block", "draw", "wait", "retry")
            .map(name -> Logger.getLogger("io.rowhold." + name))
            .toList();

    Lines() {
      for (Logger logger : loggers) {
        logger.setLevel(Level.FINE);
        logger.addHandler(this);
      }
    }

    @Override
    public void publish(LogRecord entry) {
      all.add(entry.getLoggerName() + " " + entry.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      for (Logger logger : loggers) {
        logger.setLevel(null);
        logger.removeHandler(this);
      }
    }
  }
}
