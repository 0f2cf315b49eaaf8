package io.rowhold.benchmark;

import io.rowhold.Session;
import io.rowhold.internal.runtime.environment.Upkeep;
import io.rowhold.testing.postgres.TestPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** CHECK COUNTERS on a sealed table and on one ten times its size, in a small heap. */
final class AuditGrowth {
  private static final int ROWS = 1_000_000;
  private static final String ROWS_FROM =
      """
      INSERT INTO invoice SELECT i, DATE '2031-01-01' + CAST(i / 10000 AS INTEGER), i * 0.01, 'INV-2031-' || LPAD(CAST(i AS VARCHAR(9)), 7, '0')
      FROM generate_series(%d, %d) AS numbers (i)""";
  private static final int ROWS_PER_COMMIT = 50_000;

  private AuditGrowth() {}

  static void measure(TestPostgres postgres, Report report) throws Exception {
    String database = postgres.createDatabase();
    try {
      measure("PostgreSQL", postgres.locator(database), report);
    } finally {
      postgres.dropDatabase(database);
    }
    Path folder = Files.createTempDirectory("rowhold-audit").resolve("books");
    try (Session session = Session.open()) {
      session.execute("START DBE '" + folder + "' NEW");
    }
    try {
      measure("embedded", folder.toString(), report);
    } finally {
      Upkeep.drop(folder.toString());
      Files.delete(folder.getParent());
    }
  }

  /** Prints the milliseconds of the second of two audits. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = connect(arguments[0]);
        Statement statement = connection.createStatement()) {
      long start = 0;
      for (int round = 0; round < 2; round++) {
        start = System.nanoTime();
        try (ResultSet problems = statement.executeQuery("CHECK COUNTERS")) {
          if (problems.next()) {
            throw new IllegalStateException(
                problems.getString("problem") + " " + problems.getString("first"));
          }
        }
      }
      System.out.println((System.nanoTime() - start) / 1e6);
    }
  }

  private static void measure(String engine, String locator, Report report) throws Exception {
    double small = audit(locator, ROWS / 10);
    double large = audit(locator, ROWS);
    report.figure(engine + ": an audit of 1,000,000 sealed rows, in 96 MB", large, "ms");
    report.atMost("  against 100,000", large / small, "times the time", 13);
  }

  private static double audit(String locator, int rows) throws Exception {
    try (Connection connection = connect(locator);
        Statement statement = connection.createStatement()) {
      statement.execute("DROP TABLE IF EXISTS invoice");
      statement.execute(
          "CREATE TABLE invoice (id INTEGER NOT NULL PRIMARY KEY, issued DATE NOT NULL, total DECIMAL(12,2), code VARCHAR(20))");
      for (int first = 1; first <= rows; first += ROWS_PER_COMMIT) {
        statement.execute(ROWS_FROM.formatted(first, first + ROWS_PER_COMMIT - 1));
      }
      statement.execute(
          "CREATE COUNTER invoices FOR invoice (code) FORMAT 'INV-{YYYY}-{N:7}' RESET YEARLY BY issued ASSIGN ON COMMIT SEALED (issued, total)");
    }
    return SmallHeap.run(AuditGrowth.class, 1, locator)[0];
  }

  private static Connection connect(String locator) throws SQLException {
    Properties options = new Properties();
    options.setProperty("dialect", "portable");
    return DriverManager.getConnection("jdbc:rowhold:" + locator, options);
  }
}
