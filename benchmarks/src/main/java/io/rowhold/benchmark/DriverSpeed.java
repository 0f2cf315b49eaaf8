package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;

/** Prepared reads and writes by key, through each dialect and through pgjdbc alone. */
final class DriverSpeed implements Suite {
  private static final int ROWS = 10_000;
  private static final int PAIRS = 400;
  private static final int PAIRS_PER_TRANSACTION = 10;
  private static final int WARMING_ROUNDS = 40;

  /**
   * Many short rounds, since the scheduler changes the cost of a round trip from moment to moment.
   */
  private static final int ROUNDS = 61;

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    String database = postgres.createDatabase();
    // A wait for the disk would hide the drivers' costs.
    String locator = postgres.locator(database) + "&options=-c%20synchronous_commit=off";
    try (Connection pgjdbc = DriverManager.getConnection("jdbc:" + locator);
        Connection autosave = DriverManager.getConnection("jdbc:" + locator + "&autosave=always");
        Connection inNative = DriverManager.getConnection("jdbc:rowhold:" + locator);
        Connection portable =
            DriverManager.getConnection("jdbc:rowhold:" + locator + "&dialect=portable")) {
      Accounts.execute(
          pgjdbc,
          "CREATE TABLE stock (id integer PRIMARY KEY, units integer NOT NULL) WITH (fillfactor = 50)");
      Accounts.execute(
          pgjdbc, "INSERT INTO stock SELECT generate_series(0, " + (ROWS - 1) + "), 0");
      for (boolean autoCommit : List.of(false, true)) {
        String way =
            autoCommit ? ", auto-commit" : ", transactions of " + 2 * PAIRS_PER_TRANSACTION;
        Race race = new Race();
        String plain = enter(race, "pgjdbc" + way, pgjdbc, autoCommit);
        String first = enter(race, "native" + way, inNative, autoCommit);
        String saving = enter(race, "pgjdbc with autosave" + way, autosave, autoCommit);
        String second = enter(race, "portable" + way, portable, autoCommit);
        race.warmUp(WARMING_ROUNDS);
        race.run(report);
        report.atMost(first + ", against pgjdbc", race.ratio(first, plain), "times the time", 1.08);
        report.atMost(
            second + ", against pgjdbc with autosave",
            race.ratio(second, saving),
            "times the time",
            1.25);
      }
    } finally {
      postgres.dropDatabase(database);
    }
  }

  private static String enter(Race race, String name, Connection connection, boolean autoCommit)
      throws SQLException {
    connection.setAutoCommit(autoCommit);
    Random keys = new Random(1);

    return race.enter(name, ROUNDS, () -> millis(connection, keys));
  }

  /** Each statement is prepared anew, as frameworks do. */
  private static double millis(Connection connection, Random keys) throws SQLException {
    long start = System.nanoTime();
    for (int pair = 1; pair <= PAIRS; pair++) {
      int key = keys.nextInt(ROWS);
      try (PreparedStatement read =
              connection.prepareStatement("SELECT units FROM stock WHERE id = ?");
          PreparedStatement write =
              connection.prepareStatement("UPDATE stock SET units = ? WHERE id = ?")) {
        read.setInt(1, key);
        ResultSet row = read.executeQuery();
        row.next();
        write.setInt(1, row.getInt(1) + 1);
        write.setInt(2, key);
        if (write.executeUpdate() != 1) {
          throw new IllegalStateException("Row " + key + " was not updated.");
        }
      }
      if (pair % PAIRS_PER_TRANSACTION == 0 && !connection.getAutoCommit()) {
        connection.commit();
      }
    }
    return (System.nanoTime() - start) / 1e6;
  }
}
