package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * An updatable result set in the native dialect, whose loop also inserts. Ten times the rows should
 * take ten times as long. Each size runs in a JVM of its own with a small heap.
 */
public final class InsertingLoops {
  private static final int FEW_ROWS = 10_000;
  private static final int MANY_ROWS = 100_000;
  private static final double MOST_GROWTH = 12;

  /** What the loop runs for each row besides its update. Each statement gets the row's key. */
  private enum Body {
    JOURNAL("inserts into another table", "INSERT INTO journal VALUES (?, 0.30)"),
    SAME_TABLE("inserts into its own table", copy()),
    REPLACING("deletes and inserts", "DELETE FROM account WHERE id = ? + 999999", copy());

    final String what;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> statements;

    Body(String what, String... statements) {
      this.what = what;
      this.statements = List.of(statements);
    }

    private static String copy() {
      return "INSERT INTO account SELECT id + 1000000, name, balance FROM account WHERE id = ?";
    }
  }

  private InsertingLoops() {}

  /** Takes a URL, a body and a number of rows, and prints the milliseconds of the loop. */
  public static void main(String[] arguments) throws SQLException {
    Body body = Body.valueOf(arguments[1]);
    millis(arguments[0], body, FEW_ROWS); // So that Java has compiled what it uses.
    System.out.println(millis(arguments[0], body, Integer.parseInt(arguments[2])));
  }

  /** Reports each loop's time, or briefly the first's, at both sizes, and judges their ratio. */
  static void measure(TestPostgres postgres, Report report, boolean briefly) throws Exception {
    String database = postgres.createDatabase();
    try {
      String url = "jdbc:rowhold:" + postgres.locator(database) + "&dialect=native";
      for (Body body : briefly ? List.of(Body.JOURNAL) : List.of(Body.values())) {
        String what = "a result set that " + body.what;
        double few = SmallHeap.run(InsertingLoops.class, 1, url, body.name(), FEW_ROWS)[0];
        double many = SmallHeap.run(InsertingLoops.class, 1, url, body.name(), MANY_ROWS)[0];
        report.figure(what + ", 10,000 rows", few, "ms");
        report.figure(what + ", 100,000 rows", many, "ms");
        report.atMost(what + ", ten times the rows", many / few, "times the time", MOST_GROWTH);
      }
    } finally {
      postgres.dropDatabase(database);
    }
  }

  private static double millis(String url, Body body, int rows) throws SQLException {
    int added =
        switch (body) {
          case JOURNAL -> 0;
          case SAME_TABLE -> rows;
          case REPLACING -> 1; // Each copy but the last is deleted again.
        };
    return Accounts.millis(url, rows, rows + added, connection -> loop(connection, body));
  }

  private static void loop(Connection connection, Body body) throws SQLException {
    BigDecimal raise = new BigDecimal("0.30");
    try (Statement query =
            connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
        ResultSet rows = query.executeQuery("SELECT id, balance FROM account ORDER BY id")) {
      while (rows.next()) {
        int id = rows.getInt(1);
        rows.updateBigDecimal(2, rows.getBigDecimal(2).add(raise));
        rows.updateRow();
        for (String sql : body.statements) {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setInt(1, id);
            statement.executeUpdate();
          }
        }
      }
    }
  }
}
