package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * Many draws in one transaction: ten times the draws may take 12 times the time, in a small heap.
 */
public final class DrawGrowth implements Suite {
  private static final int FEW = 10_000;
  private static final int MANY = 100_000;
  private static final int MOST_GROWTH = 12;
  private static final String EMBEDDED = "mem:";

  /** How the rows get their numbers. */
  private enum Way {
    NEXT_VALUE("NEXT VALUE FOR", "", "INSERT INTO child VALUES (?, ?, NEXT VALUE FOR numbers(?))"),
    WITH_ROLLBACKS("with rollbacks", "", NEXT_VALUE.insert),
    ON_INSERT(
        "ASSIGN ON INSERT", " ASSIGN ON INSERT", "INSERT INTO child (id, owner) VALUES (?, ?)"),
    ON_COMMIT("ASSIGN ON COMMIT", " ASSIGN ON COMMIT", ON_INSERT.insert),
    INSERT_SELECT(
        "INSERT ... SELECT",
        ON_INSERT.assign,
        "INSERT INTO child (id, owner) SELECT id, owner FROM source"),
    TRIGGER("pgjdbc, the trigger", ON_INSERT.assign, ON_INSERT.insert),
    FUNCTION(
        "pgjdbc, next_value",
        "",
        "INSERT INTO child SELECT id, owner, rowhold.next_value('numbers', owner::text)::int FROM source");

    private final String title;
    private final String assign;
    private final String insert;

    Way(String title, String assign, String insert) {
      this.title = title;
      this.assign = assign;
      this.insert = insert;
    }

    boolean bypassesRowhold() {
      return this == TRIGGER || this == FUNCTION;
    }
  }

  /** Where the counter keeps its values. */
  private enum Home {
    ROW("ROW", "ROW", ""),
    COLUMN("COLUMN", "COLUMN parent (last_no)", ""),
    REFERENCED("COLUMN with a foreign key", COLUMN.method, " REFERENCES parent");

    private final String title;
    private final String method;
    private final String key;

    Home(String title, String method, String key) {
      this.title = title;
      this.method = method;
      this.key = key;
    }
  }

  private record Case(Home home, Way way, int series) {
    @Override
    public String toString() {
      return home.title + ", " + way.title + ", " + series + " series";
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case(Home.ROW, Way.NEXT_VALUE, 1),
          new Case(Home.ROW, Way.WITH_ROLLBACKS, 3),
          new Case(Home.ROW, Way.ON_INSERT, 5_000),
          new Case(Home.ROW, Way.ON_COMMIT, 3),
          new Case(Home.ROW, Way.INSERT_SELECT, 5_000),
          new Case(Home.ROW, Way.TRIGGER, 3),
          new Case(Home.ROW, Way.FUNCTION, 1),
          new Case(Home.ROW, Way.FUNCTION, 5_000),
          new Case(Home.REFERENCED, Way.ON_INSERT, 1),
          new Case(Home.REFERENCED, Way.INSERT_SELECT, 3),
          new Case(Home.REFERENCED, Way.INSERT_SELECT, 5_000),
          new Case(Home.COLUMN, Way.TRIGGER, 3));

  private static final List<Case> USUAL_CASES =
      List.of(
          new Case(Home.ROW, Way.NEXT_VALUE, 1),
          new Case(Home.ROW, Way.INSERT_SELECT, 5_000),
          new Case(Home.REFERENCED, Way.INSERT_SELECT, 5_000));

  /** Takes a locator and the index of a case, and prints the milliseconds of few and many draws. */
  public static void main(String[] arguments) throws SQLException {
    Case chosen = CASES.get(Integer.parseInt(arguments[1]));
    // This lets Java compile what the case uses.
    millis(arguments[0], chosen, FEW * 2);
    double before = millis(arguments[0], chosen, FEW);
    double many = millis(arguments[0], chosen, MANY);
    double[] few = {before, millis(arguments[0], chosen, FEW), millis(arguments[0], chosen, FEW)};
    Arrays.sort(few);
    System.out.println(few[1] + "\n" + many);
  }

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    measure(postgres, report, false);
  }

  /** Runs each case on both engines, or briefly the usual ones on PostgreSQL. */
  static void measure(TestPostgres postgres, Report report, boolean briefly)
      throws IOException, InterruptedException, SQLException {
    for (Case each : briefly ? USUAL_CASES : CASES) {
      String database = postgres.createDatabase();
      try {
        measure("PostgreSQL: ", postgres.locator(database), each, report);
      } finally {
        postgres.dropDatabase(database);
      }
      if (!briefly && !each.way().bypassesRowhold()) {
        measure("embedded: ", EMBEDDED + "draws", each, report);
      }
    }
  }

  private static void measure(String engine, String locator, Case chosen, Report report)
      throws IOException, InterruptedException {
    double[] millis = SmallHeap.run(DrawGrowth.class, 2, locator, CASES.indexOf(chosen));
    report.figure(engine + chosen, millis[1], "ms");
    report.atMost(
        "  100,000 draws against 10,000", millis[1] / millis[0], "times the time", MOST_GROWTH);
  }

  private static double millis(String locator, Case chosen, int draws) throws SQLException {
    try (Connection rowhold = DriverManager.getConnection("jdbc:rowhold:" + locator, portable())) {
      prepare(rowhold, chosen, draws);
      double millis;
      if (chosen.way().bypassesRowhold()) {
        try (Connection pgjdbc = DriverManager.getConnection("jdbc:" + locator)) {
          millis = timed(pgjdbc, chosen, draws);
        }
      } else {
        millis = timed(rowhold, chosen, draws);
      }
      rowhold.setAutoCommit(true);
      try (Statement statement = rowhold.createStatement();
          ResultSet problems = statement.executeQuery("CHECK COUNTER numbers")) {
        if (problems.next()) {
          throw new IllegalStateException(chosen + " left the problem " + problems.getString(1));
        }
      }
      execute(
          rowhold,
          "DROP COUNTER numbers",
          "DROP TABLE child",
          "DROP TABLE parent",
          "DROP TABLE source");
      return millis;
    }
  }

  private static double timed(Connection connection, Case chosen, int draws) throws SQLException {
    connection.setAutoCommit(false);
    long startNanos = System.nanoTime();
    try (PreparedStatement insert = connection.prepareStatement(chosen.way().insert)) {
      int markers = insert.getParameterMetaData().getParameterCount();
      for (int id = 0; id < (markers == 0 ? 1 : draws); id++) {
        for (int marker = 1; marker <= markers; marker++) {
          insert.setInt(marker, marker == 1 ? id : id % chosen.series());
        }
        if (chosen.way() == Way.WITH_ROLLBACKS && id % 10 == 0) {
          Savepoint before = connection.setSavepoint();
          insert.executeUpdate();
          connection.rollback(before);
          connection.releaseSavepoint(before);
        }
        insert.executeUpdate();
      }
    }
    connection.commit();
    return (System.nanoTime() - startNanos) / 1e6;
  }

  private static void prepare(Connection rowhold, Case chosen, int draws) throws SQLException {
    execute(
        rowhold,
        "CREATE TABLE parent (id INTEGER PRIMARY KEY, last_no INTEGER)",
        "CREATE TABLE child (id INTEGER PRIMARY KEY, owner INTEGER NOT NULL"
            + chosen.home().key
            + ", num INTEGER)",
        "CREATE TABLE source (id INTEGER PRIMARY KEY, owner INTEGER)",
        "CREATE COUNTER numbers FOR child (num) PER (owner) USING "
            + chosen.home().method
            + chosen.way().assign);
    fill(rowhold, "INSERT INTO parent VALUES (?, ?)", chosen.series(), 1);
    fill(
        rowhold,
        "INSERT INTO source VALUES (?, ?)",
        chosen.way().insert.endsWith("source") ? draws : 0,
        chosen.series());
  }

  private static void fill(Connection rowhold, String sql, int rows, int modulus)
      throws SQLException {
    try (PreparedStatement insert = rowhold.prepareStatement(sql)) {
      for (int id = 0; id < rows; id++) {
        insert.setInt(1, id);
        insert.setInt(2, id % modulus);
        insert.addBatch();
        if (id % 5_000 == 0 || id == rows - 1) {
          insert.executeBatch();
        }
      }
    }
  }

  private static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private static Properties portable() {
    Properties options = new Properties();
    options.setProperty("dialect", "portable");
    return options;
  }
}
