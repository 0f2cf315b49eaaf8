package io.rowhold.benchmark;

import io.rowhold.Counter;
import io.rowhold.Session;
import io.rowhold.testing.postgres.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Sixteen clients draw from one counter on PostgreSQL, through Rowhold and by hand. */
final class CounterSpeed implements Suite {
  private static final int CLIENTS = 16;
  private static final int ROUNDS = 7;
  private static final int SLOW_ROUNDS = 3;
  private static final long TRIAL_NANOS = 1_200_000_000;

  private static final int WORK_MILLIS = 5;
  private static final int MAX_ROWS = 50_000;
  private static final String ITS_RATE = "times its rate";

  /** One transaction of a client. It returns how many values it drew. */
  private interface Step {
    int run(Connection connection) throws Exception;
  }

  private final List<Connection> rowhold = new ArrayList<>();
  private final List<Connection> pgjdbc = new ArrayList<>();

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    String database = postgres.createDatabase();
    try {
      for (int i = 0; i < CLIENTS; i++) {
        rowhold.add(
            DriverManager.getConnection(
                "jdbc:rowhold:" + postgres.locator(database) + "&dialect=portable"));
        pgjdbc.add(postgres.connect(database));
        rowhold.get(i).setAutoCommit(false);
        pgjdbc.get(i).setAutoCommit(false);
      }
      define();
      race(report);
    } finally {
      for (int i = 0; i < pgjdbc.size(); i++) {
        rowhold.get(i).close();
        pgjdbc.get(i).close();
      }
      postgres.dropDatabase(database);
    }
  }

  private void define() throws SQLException {
    try (Statement statement = rowhold.get(0).createStatement()) {
      for (String table : List.of("by_hand", "by_row", "at_commit", "sealed", "small", "large")) {
        statement.execute(
            "CREATE TABLE " + table + " (num BIGINT NOT NULL PRIMARY KEY, note VARCHAR(20))");
      }
      statement.execute(
          "INSERT INTO small SELECT n, 'old' FROM generate_series(1, " + MAX_ROWS + ") n");
      statement.execute(
          "INSERT INTO large SELECT n, 'old' FROM generate_series(1, " + 10 * MAX_ROWS + ") n");
      statement.execute(
          "CREATE TABLE tally (name VARCHAR(20) PRIMARY KEY, last_no BIGINT NOT NULL)");
      statement.execute("INSERT INTO tally VALUES ('invoice', 0)");
      statement.execute("CREATE SEQUENCE plain");
      statement.execute("CREATE COUNTER by_row FOR by_row (num)");
      statement.execute("CREATE COUNTER at_commit FOR at_commit (num) ASSIGN ON COMMIT");
      statement.execute("CREATE COUNTER sealed FOR sealed (num) ASSIGN ON COMMIT SEALED (note)");
      statement.execute("CREATE COUNTER small FOR small (num) USING MAX");
      statement.execute("CREATE COUNTER large FOR large (num) USING MAX");
      statement.execute("CREATE COUNTER cached USING SEQUENCE CACHE 1000");
      statement.execute("ANALYZE small, large");
    }
    rowhold.get(0).commit();
  }

  private void warmUpRound() throws Exception {
    trial(pgjdbc, client -> byHand(client, 0)).millis();
    trial(rowhold, inserting("by_row VALUES (NEXT VALUE FOR by_row, ?)", 0)).millis();
    trial(rowhold, inserting("at_commit (note) VALUES (?)", 0)).millis();
    trial(rowhold, inserting("sealed (note) VALUES (?)", WORK_MILLIS)).millis();
  }

  private void race(Report report) throws Exception {
    WarmUp.untilQuiet(this::warmUpRound);
    Race race = new Race();
    String hand =
        race.enter(
            "1,000 commits, hand-written UPDATE ... RETURNING",
            ROUNDS,
            trial(pgjdbc, client -> byHand(client, 0)));
    String row =
        race.enter(
            "1,000 commits, ROW",
            ROUNDS,
            trial(rowhold, inserting("by_row VALUES (NEXT VALUE FOR by_row, ?)", 0)));
    String slowHand =
        race.enter(
            "1,000 commits with 5 ms of work, hand-written",
            SLOW_ROUNDS,
            trial(pgjdbc, client -> byHand(client, WORK_MILLIS)));
    String atCommit =
        race.enter(
            "1,000 commits with 5 ms of work, ASSIGN ON COMMIT",
            ROUNDS,
            trial(rowhold, inserting("at_commit (note) VALUES (?)", WORK_MILLIS)));
    String sealed =
        race.enter(
            "1,000 commits with 5 ms of work, ASSIGN ON COMMIT, SEALED",
            ROUNDS,
            trial(rowhold, inserting("sealed (note) VALUES (?)", WORK_MILLIS)));
    String nextval =
        race.enter(
            "1,000 values, one nextval call each",
            SLOW_ROUNDS,
            trial(pgjdbc, CounterSpeed::nextval));
    String cached =
        race.enter(
            "1,000 values, SEQUENCE CACHE 1000", ROUNDS, trial(rowhold, CounterSpeed::cached));
    String small =
        race.enter(
            "1,000 commits, MAX over 50,000 rows",
            SLOW_ROUNDS,
            trial(rowhold, inserting("small VALUES (NEXT VALUE FOR small, ?)", 0)));
    String large =
        race.enter(
            "1,000 commits, MAX over 500,000 rows",
            SLOW_ROUNDS,
            trial(rowhold, inserting("large VALUES (NEXT VALUE FOR large, ?)", 0)));
    race.run(report);
    report.atLeast("ROW, against the hand-written counter", race.ratio(hand, row), ITS_RATE, 0.9);
    report.atLeast(
        "ASSIGN ON COMMIT, against it, with 5 ms of work",
        race.ratio(slowHand, atCommit),
        ITS_RATE,
        8);
    report.atLeast("  and SEALED", race.ratio(slowHand, sealed), ITS_RATE, 6);
    report.atLeast(
        "SEQUENCE CACHE 1000, against one nextval call a value",
        race.ratio(nextval, cached),
        ITS_RATE,
        20);
    report.atMost(
        "MAX on an indexed table ten times the size",
        race.ratio(large, small),
        "times the time",
        1.5);
  }

  private static int byHand(Connection connection, int workMillis) throws Exception {
    try (PreparedStatement draw =
            connection.prepareStatement(
                "UPDATE tally SET last_no = last_no + 1 WHERE name = 'invoice' RETURNING last_no");
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO by_hand VALUES (?, ?)");
        ResultSet drawn = draw.executeQuery()) {
      drawn.next();
      insert.setLong(1, drawn.getLong(1));
      insert.setString(2, "new");
      insert.executeUpdate();
    }
    return finish(connection, workMillis);
  }

  private static Step inserting(String rest, int workMillis) {
    String sql = "INSERT INTO " + rest;
    return connection -> {
      try (PreparedStatement insert = connection.prepareStatement(sql)) {
        insert.setString(1, "new");
        insert.executeUpdate();
      }
      return finish(connection, workMillis);
    };
  }

  private static int finish(Connection connection, int workMillis) throws Exception {
    if (workMillis > 0) {
      Thread.sleep(workMillis);
    }
    connection.commit();
    return 1;
  }

  private static int nextval(Connection connection) throws SQLException {
    int count = 200;
    try (PreparedStatement draw = connection.prepareStatement("SELECT nextval('plain')")) {
      for (int i = 0; i < count; i++) {
        try (ResultSet drawn = draw.executeQuery()) {
          drawn.next();
        }
      }
    }
    connection.commit();
    return count;
  }

  private static int cached(Connection connection) throws SQLException {
    int count = 10_000;
    Counter counter = connection.unwrap(Session.class).counter("cached");
    long last = 0;
    for (int i = 0; i < count; i++) {
      long next = counter.next();
      if (next <= last) {
        throw new IllegalStateException(next + " came after " + last);
      }
      last = next;
    }
    connection.commit();
    return count;
  }

  /** The milliseconds that all clients together take for a thousand values. */
  private static Race.Trial trial(List<Connection> clients, Step step) {
    return () -> {
      long start = System.nanoTime();
      List<Callable<Long>> tasks = new ArrayList<>();
      for (Connection client : clients) {
        tasks.add(
            () -> {
              long values = 0;
              while (System.nanoTime() - start < TRIAL_NANOS) {
                values += step.run(client);
              }
              return values;
            });
      }
      ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
      try {
        long values = 0;
        for (Future<Long> client : threads.invokeAll(tasks)) {
          values += client.get();
        }
        return (System.nanoTime() - start) / 1e3 / values;
      } finally {
        threads.shutdown();
      }
    };
  }
}
