package io.rowhold.benchmark;

import io.rowhold.Session;
import io.rowhold.testing.postgres.Relay;
import io.rowhold.testing.postgres.TestCitus;
import io.rowhold.testing.postgres.TestPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * On the cluster that ROWHOLD_TEST_CITUS_URL names: a loop over all shards, and what one tenant's
 * invoice costs each node.
 */
final class CitusSpeed implements Suite {
  private static final int ROWS = 200_000;
  private static final int SHARDS = 32;
  private static final int ROUNDS = 5;
  private static final int TENANTS = 100;
  private static final int INVOICES = 1_500;

  /** The clock ticks of Linux, in which it counts a process's time. */
  private static final double MILLIS_A_TICK = 10;

  /** The time of the backends of this database, but for the one that asks. */
  private static final String TICKS =
      """
      SELECT coalesce(sum(CAST(fields[12] AS bigint) + CAST(fields[13] AS bigint)), 0) FROM pg_stat_activity,
        string_to_array(split_part(pg_read_file('/proc/' || pid || '/stat', 0, 1000, true), ') ', 2), ' ') fields
      WHERE datname = current_database() AND pid <> pg_backend_pid()""";

  private static final String LOOP =
      """
      BEGIN
        FOR a AS c CURSOR FOR SELECT balance FROM account DO
          UPDATE account SET balance = a.balance + 1 WHERE CURRENT OF c;
        END FOR;
      END""";

  /** Each turn depends on those before it, so every row must come to the client. */
  private static final String TOTALLING_LOOP =
      """
      BEGIN
        DECLARE total DECIMAL(18,2) DEFAULT 0;
        FOR a AS c CURSOR FOR SELECT balance FROM account DO
          SET total = total + a.balance;
          UPDATE account SET balance = a.balance + 1 WHERE CURRENT OF c;
        END FOR;
      END""";

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    if (!TestCitus.isNamed()) {
      System.out.println("  Not run: " + TestCitus.VARIABLE + " names no Citus cluster.");
      return;
    }
    for (int workers : List.of(1, 2, 4)) {
      try (TestCitus cluster = new TestCitus(workers, SHARDS);
          Session session = Session.open()) {
        if (cluster.nodes().size() <= workers) {
          System.out.println("  Not run: the cluster has fewer than " + workers + " workers.");
          return;
        }
        session.connect(cluster.locator());
        makeTables(session);
        if (workers == 2) {
          raceLoop(cluster, session, report);
          countWorkersOfInvoice(cluster, session, report);
        }
        invoices(session, 0);
        cpu(cluster, "invoices", INVOICES, () -> invoices(session, INVOICES), report);
        cpu(
            cluster,
            "rows of the totalling loop",
            ROWS,
            () -> millis(session, TOTALLING_LOOP),
            report);
      }
    }
  }

  private static void makeTables(Session session) throws SQLException {
    session.execute(
        "CREATE TABLE account (id INTEGER PRIMARY KEY, balance DECIMAL(12,2) NOT NULL)");
    session.execute(
        "CREATE TABLE invoice (tenant INTEGER, id INTEGER, net DECIMAL(12,2), num INTEGER, PRIMARY KEY (tenant, id))");
    session.execute(
        "NATIVE SELECT create_distributed_table('account', 'id'), create_distributed_table('invoice', 'tenant')");
    session.execute("CREATE COUNTER invoices FOR invoice (num) PER (tenant) ASSIGN ON INSERT");
    session.execute(
        "NATIVE INSERT INTO account SELECT i, 0 FROM generate_series(1, " + ROWS + ") i");
    session.commit();
  }

  private static void raceLoop(TestCitus cluster, Session session, Report report) throws Exception {
    try (Connection plain = cluster.connect();
        Statement statement = plain.createStatement()) {
      Race race = new Race();
      String update =
          race.enter(
              "one distributed UPDATE of 200,000 rows, through pgjdbc",
              ROUNDS,
              () -> {
                statement.execute("VACUUM account");
                long start = System.nanoTime();
                statement.execute("UPDATE account SET balance = balance + 1");
                return (System.nanoTime() - start) / 1e6;
              });
      String loop =
          race.enter(
              "a cursor loop over all shards",
              ROUNDS,
              () -> {
                statement.execute("VACUUM account");
                return millis(session, LOOP);
              });
      String totalling =
          race.enter(
              "the same with a running total",
              ROUNDS,
              () -> {
                statement.execute("VACUUM account");
                return millis(session, TOTALLING_LOOP);
              });
      race.warmUp(2);
      race.run(report);
      report.atMost("the loop, against the UPDATE", race.ratio(loop, update), "times the time", 3);
      report.figure(
          "the totalling loop, against the UPDATE",
          race.ratio(totalling, update),
          "times the time");
      if (number(plain, "SELECT count(*) FROM account WHERE balance = " + 3 * (ROUNDS + 2))
          != ROWS) {
        throw new IllegalStateException("The loop has missed a row, or written one twice.");
      }
    }
    try (Relay relay = new Relay(cluster.locator());
        Session counted = Session.open()) {
      counted.connect(relay.locator());
      for (String loop : List.of(LOOP, TOTALLING_LOOP)) {
        int before = relay.roundTrips();
        millis(counted, loop);
        report.atMost(
            loop.equals(LOOP) ? "the loop's round trips" : "the totalling loop's round trips",
            1000.0 * (relay.roundTrips() - before) / ROWS,
            "per 1,000 rows",
            50);
      }
    }
  }

  /** Citus keeps a record of each commit in two phases, until its recovery clears them. */
  private static void countWorkersOfInvoice(TestCitus cluster, Session session, Report report)
      throws SQLException {
    try (Connection plain = cluster.connect()) {
      number(plain, "SELECT recover_prepared_transactions()");
      session.execute("INSERT INTO invoice (tenant, id, net) VALUES (1, -1, 1)");
      report.atMost(
          "one tenant's invoice",
          (double)
              number(
                  plain,
                  """
          SELECT count(*) FROM run_command_on_workers($$SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND state = 'idle in transaction'$$) WHERE result <> '0'"""),
          "workers",
          1);
      session.commit();
      report.atMost(
          "its commit",
          (double) number(plain, "SELECT count(*) FROM pg_dist_transaction"),
          "prepared parts",
          0);
    }
  }

  private static double invoices(Session session, int first) throws SQLException {
    for (int id = first; id < first + INVOICES; id++) {
      session.execute("INSERT INTO invoice (tenant, id, net) VALUES (?, ?, 1)", id % TENANTS, id);
      session.commit();
    }
    return 0;
  }

  private static void cpu(
      TestCitus cluster, String things, int count, Race.Trial work, Report report)
      throws Exception {
    List<Long> before = ticks(cluster);
    work.millis();
    List<Long> after = ticks(cluster);
    for (int i = 0; i < after.size(); i++) {
      report.figure(
          "%d workers, CPU of %s for 1,000 %s"
              .formatted(after.size() - 1, i == 0 ? "the coordinator" : "worker " + i, things),
          (after.get(i) - before.get(i)) * MILLIS_A_TICK * 1000 / count,
          "ms");
    }
  }

  private static List<Long> ticks(TestCitus cluster) throws SQLException {
    List<Long> ticks = new ArrayList<>();
    for (TestCitus.Node node : cluster.nodes()) {
      try (Connection connection = cluster.connect(node)) {
        ticks.add(number(connection, TICKS));
      }
    }
    return ticks;
  }

  private static double millis(Session session, String sql) throws SQLException {
    long start = System.nanoTime();
    session.execute(sql);
    session.commit();
    return (System.nanoTime() - start) / 1e6;
  }

  private static long number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }
}
