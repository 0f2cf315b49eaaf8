package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;

/** Passes over 5 million rows, each in a JVM of its own with a small heap. */
public final class CursorMemory implements Suite {
  private static final int ROWS = 5_000_000;
  private static final Map<String, Accounts.Pass> PASSES =
      Map.of("plain", Passes::resultSet, "kept", Passes::keptResultSet, "job", Passes::job);

  /** Takes a URL and the kind of pass, and prints the milliseconds of the pass. */
  public static void main(String[] arguments) throws SQLException {
    System.out.println(
        Accounts.millis(arguments[0], ROWS, Objects.requireNonNull(PASSES.get(arguments[1]))));
  }

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    String database = postgres.createDatabase();
    try {
      String url = "jdbc:rowhold:" + postgres.locator(database) + "&dialect=portable";
      pass("5 million rows in one transaction", url, "plain", report);
      pass("5 million rows, a kept cursor that commits every 10,000", url, "kept", report);
      pass("5 million rows, a job that commits every 10,000", url, "job", report);
    } finally {
      postgres.dropDatabase(database);
    }
  }

  private static void pass(String what, String url, String kind, Report report)
      throws IOException, InterruptedException {
    double millis = SmallHeap.run(CursorMemory.class, 1, url, kind)[0];
    report.judge(what, millis, "ms", !Double.isNaN(millis), SmallHeap.OPTION);
  }
}
