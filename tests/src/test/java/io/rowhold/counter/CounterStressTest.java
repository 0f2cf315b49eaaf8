package io.rowhold.counter;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jvm;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.OnPostgres;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/** Sixteen threads draw by every method, through rollbacks and lost connections. */
class CounterStressTest {
  private static final long SEED = Long.getLong("rowhold.seed", 20_310_131);
  private static final List<String> METHODS =
      List.of("SEQUENCE CACHE 3", "ROW", "AUTONOMOUS", "COLUMN spare (last_no)");

  private static final String KILL_ONE =
      """
      SELECT pg_terminate_backend(pid) FROM (
        SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'rowhold%'
          AND state <> 'idle' ORDER BY random() LIMIT 1) victim
      """;

  private final AtomicBoolean finished = new AtomicBoolean();

  @OnEmbedded
  void threadsLeaveNoDuplicateAndNoGap(Environments environments) throws Exception {
    String locator = define(environments);
    verify(
        environments.connect(locator), drawBeside(locator, List.of(() -> alterAndCheck(locator))));
  }

  @OnPostgres
  void threadsAndProcessesLeaveNoDuplicateAndNoGapThoughTheyAreKilled(Environments environments)
      throws Exception {
    String locator = define(environments);
    List<Process> others = List.of(start(locator, SEED + 1_000), start(locator, SEED + 2_000));
    long committed;
    try {
      for (Process other : others) {
        assertThat(other.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("drawing");
      }
      committed = drawBeside(locator, List.of(() -> alterAndCheck(locator), () -> kill(locator)));
      assertThat(others).allMatch(Process::isAlive);
    } finally {
      for (Process other : others) {
        other.destroyForcibly().waitFor();
      }
    }
    verify(environments.connect(locator), committed);
  }

  private long drawBeside(String locator, List<Callable<Integer>> disturbances) throws Exception {
    System.out.println("Seed " + SEED);
    List<FutureTask<Integer>> running = disturbances.stream().map(FutureTask::new).toList();
    running.forEach(task -> new Thread(task).start());
    long committed;
    try {
      committed = Drawers.run(locator, 16, 50, SEED);
    } finally {
      finished.set(true);
    }
    for (FutureTask<Integer> task : running) {
      assertThat(task.get()).as("times disturbed").isPositive();
    }
    return committed;
  }

  private int alterAndCheck(String locator) throws SQLException, InterruptedException {
    int rounds = 0;
    for (; !finished.get(); Thread.sleep(100)) {
      try (Session session = Session.open()) {
        session.connect(locator);
        session.execute("ALTER COUNTER altered USING " + METHODS.get(rounds % METHODS.size()));
        session.commit();
        assertThat(session.query("CHECK COUNTER by_row")).isEmpty();
        assertThat(session.execute("RESYNC COUNTER by_parent")).isZero();
        session.commit();
        rounds++;
      } catch (SQLException e) {
        Drawers.allow(e);
      }
    }
    return rounds;
  }

  private int kill(String locator) throws SQLException, InterruptedException {
    int killed = 0;
    try (Connection plain = DriverManager.getConnection("jdbc:" + locator)) {
      for (; !finished.get(); Thread.sleep(100)) {
        killed += rows(plain, KILL_ONE).size();
      }
    }
    return killed;
  }

  private static String define(Environments environments) throws SQLException {
    String locator = environments.locator();
    try (Connection owner = environments.connect(locator)) {
      execute(
          owner,
          "CREATE TABLE branch (id INTEGER PRIMARY KEY, last_no INTEGER)",
          "INSERT INTO branch (id) VALUES (0), (1), (2), (3), (4)",
          "CREATE TABLE control (last_no INTEGER)",
          "INSERT INTO control VALUES (NULL)",
          "CREATE TABLE spare (last_no INTEGER)",
          "INSERT INTO spare VALUES (NULL)");
      for (Drawers.Case each : Drawers.CASES) {
        execute(
            owner,
            "CREATE TABLE " + each.name() + " (branch INTEGER, num " + each.type() + ")",
            "CREATE COUNTER " + each.name() + " FOR " + each.name() + " (num) " + each.clauses());
      }
    }
    return locator;
  }

  private static void verify(Connection connection, long committed) throws SQLException {
    long stored = 0;
    for (Drawers.Case each : Drawers.CASES) {
      for (int branch = 0; branch < (each.hasScopes() ? Drawers.BRANCHES : 1); branch++) {
        String query =
            "SELECT num FROM "
                + each.name()
                + (each.hasScopes() ? " WHERE branch = " + branch : "");
        List<Long> numbers = rows(connection, query).stream().map(Long::valueOf).sorted().toList();
        assertThat(numbers).as(query).isNotEmpty().doesNotHaveDuplicates();
        if (each.gapless()) {
          assertThat(numbers)
              .as(query)
              .isEqualTo(LongStream.rangeClosed(1, numbers.size()).boxed().toList());
        }
        stored += numbers.size();
      }
      if (each.gapless()) {
        assertThat(rows(connection, "CHECK COUNTER " + each.name())).as(each.name()).isEmpty();
      }
    }
    assertThat(stored).isGreaterThanOrEqualTo(committed);
  }

  private static Process start(String locator, long seed) throws IOException {
    return Jvm.running(Drawers.class, List.of(locator, seed))
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }
}
