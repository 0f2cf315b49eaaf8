package io.rowhold.cli.compare;

import io.rowhold.Session;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets clients insert one numbered row in each transaction, with each method in turn. */
public final class Comparison {
  private static final int WORK_MILLIS = 5;
  private static final String TO_THE_END = "to the end of the transaction";

  /** In the clauses, %s stands for the scratch schema. */
  private record Method(String name, String clauses, boolean gapless, String waits) {}

  private static final List<Method> METHODS =
      List.of(
          new Method("ROW", "ASSIGN ON INSERT", true, TO_THE_END),
          new Method("ROW, ASSIGN ON COMMIT", "ASSIGN ON COMMIT", true, "during the commit"),
          new Method(
              "COLUMN", "USING COLUMN %s.control (last_number) ASSIGN ON INSERT", true, TO_THE_END),
          new Method("MAX", "USING MAX ASSIGN ON INSERT", true, TO_THE_END),
          new Method("SEQUENCE", "USING SEQUENCE ASSIGN ON INSERT", false, "never"),
          new Method(
              "SEQUENCE CACHE 1000", "USING SEQUENCE CACHE 1000 ASSIGN ON INSERT", false, "never"),
          new Method("AUTONOMOUS", "USING AUTONOMOUS ASSIGN ON INSERT", false, "for an instant"),
          new Method(
              "AUTONOMOUS CACHE 1000",
              "USING AUTONOMOUS CACHE 1000 ASSIGN ON INSERT",
              false,
              "for an instant"));

  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("method", DataType.TEXT, false),
          new ResultColumn("gapless", DataType.TEXT, false),
          new ResultColumn("drawers wait", DataType.TEXT, false),
          new ResultColumn("commits/s", DataType.BIGINT, false),
          new ResultColumn("with " + WORK_MILLIS + " ms of work", DataType.BIGINT, false));

  private final String locator;
  private final int clients;
  private final Duration length;
  private final String schema =
      "rowhold_compare_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());

  public Comparison(String locator, int clients, Duration length) {
    this.locator = locator;
    this.clients = clients;
    this.length = length;
  }

  /** Gives a row for each method. The listener hears of each before it is measured. */
  public Rows run(Consumer<String> progress) throws SQLException, InterruptedException {
    List<Session> sessions = new ArrayList<>();
    try (CleanUp unusedSessions = () -> close(sessions)) {
      for (int i = 0; i < clients; i++) {
        sessions.add(Session.open());
        sessions.get(i).connect(locator);
      }
      Session owner = sessions.get(0);
      commit(owner, "CREATE SCHEMA %s");
      try (CleanUp unusedSchema = () -> commit(owner, "DROP SCHEMA %s CASCADE")) {
        commit(
            owner,
            "CREATE TABLE %s.control (last_number BIGINT)",
            "INSERT INTO %s.control VALUES (0)");
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Method method : METHODS) {
          progress.accept(method.name());
          rows.add(measure(method, sessions));
        }
        return Rows.of(COLUMNS, rows);
      }
    }
  }

  private Object[] measure(Method method, List<Session> sessions)
      throws SQLException, InterruptedException {
    Session owner = sessions.get(0);
    commit(
        owner,
        "CREATE TABLE %s.document (number BIGINT NOT NULL PRIMARY KEY, client INTEGER)",
        "CREATE COUNTER %s.numbers FOR %s.document (number) " + method.clauses());
    // The first method would otherwise pay for a cold JVM.
    rate(sessions, method.equals(METHODS.get(0)) ? length : length.dividedBy(4), 0);
    Object[] row = {
      method.name(),
      method.gapless() ? "yes" : "no",
      method.waits(),
      rate(sessions, length, 0),
      rate(sessions, length, WORK_MILLIS)
    };
    commit(owner, "DROP TABLE %s.document");
    return row;
  }

  private long rate(List<Session> sessions, Duration time, int workMillis)
      throws SQLException, InterruptedException {
    long start = System.nanoTime();
    ExecutorService threads = Executors.newFixedThreadPool(sessions.size());
    try {
      List<Callable<Long>> tasks =
          sessions.stream()
              .<Callable<Long>>map(
                  session -> () -> insert(session, start + time.toNanos(), workMillis))
              .toList();
      long commits = 0;
      for (Future<Long> client : threads.invokeAll(tasks)) {
        commits += client.get();
      }
      return Math.round(commits * 1e9 / (System.nanoTime() - start));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      throw new IllegalStateException(e);
    } finally {
      threads.shutdown();
    }
  }

  private long insert(Session session, long endNanos, int workMillis)
      throws SQLException, InterruptedException {
    String insert = "INSERT INTO " + schema + ".document (client) VALUES (1)";
    long commits = 0;
    do {
      session.execute(insert);
      if (workMillis > 0) {
        Thread.sleep(workMillis);
      }
      session.commit();
      commits++;
    } while (System.nanoTime() - endNanos < 0);
    return commits;
  }

  private void commit(Session session, String... statements) throws SQLException {
    session.rollback();
    for (String statement : statements) {
      session.execute(statement.replace("%s", schema));
      session.commit();
    }
  }

  private static void close(List<Session> sessions) throws SQLException {
    for (Session session : sessions) {
      session.close();
    }
  }

  /** A clean-up whose failure doesn't hide an earlier one. */
  private interface CleanUp extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
