package io.rowhold.benchmark;

import io.rowhold.Session;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * The ways to raise every balance. Those in plain JDBC run unchanged on Rowhold and on its peers.
 */
final class Passes {
  private static final BigDecimal RISE = new BigDecimal("0.30");
  private static final String QUERY = "SELECT id, balance FROM account FOR UPDATE";

  private Passes() {}

  static void setBased(Connection connection) throws SQLException {
    Accounts.execute(connection, "UPDATE account SET balance = balance + 0.30");
  }

  static void resultSet(Connection connection) throws SQLException {
    resultSet(connection, ResultSet.CLOSE_CURSORS_AT_COMMIT, Integer.MAX_VALUE);
  }

  static void keptResultSet(Connection connection) throws SQLException {
    resultSet(connection, ResultSet.HOLD_CURSORS_OVER_COMMIT, 10_000);
  }

  static void job(Connection connection) throws SQLException {
    connection
        .unwrap(Session.class)
        .job("rise")
        .over("SELECT id, balance FROM account")
        .by("id")
        .commitEvery(10_000)
        .run(
            (row, out) ->
                out.write(
                    "UPDATE account SET balance = ? WHERE id = :id",
                    RISE.add(row.getDecimal("balance"))));
  }

  static void fetchThroughRowhold(Connection connection) throws SQLException {
    Accounts.execute(connection, "DECLARE c CURSOR FOR " + QUERY, "OPEN c");
    fetchAndUpdate(connection);
  }

  /** PostgreSQL's DECLARE opens the cursor too. */
  static void fetchFromServer(Connection connection) throws SQLException {
    Accounts.execute(connection, "DECLARE c CURSOR FOR " + QUERY);
    fetchAndUpdate(connection);
  }

  static void forLoop(Connection connection) throws SQLException {
    forLoop(connection, "UPDATE account SET balance = a.balance + 0.30 WHERE CURRENT OF c;");
  }

  static void plpgsqlLoop(Connection connection) throws SQLException {
    Accounts.execute(
        connection,
        "DO $$ DECLARE c CURSOR FOR "
            + QUERY
            + "; BEGIN FOR a IN c LOOP UPDATE account SET balance = a.balance + 0.30 WHERE CURRENT"
            + " OF c; END LOOP; END $$");
  }

  private static void forLoop(Connection connection, String body) throws SQLException {
    Accounts.execute(
        connection, "BEGIN FOR a AS c CURSOR FOR " + QUERY + " DO " + body + " END FOR; END");
  }

  private static void resultSet(Connection connection, int holdability, int rowsPerCommit)
      throws SQLException {
    try (Statement statement =
            connection.createStatement(
                ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE, holdability);
        ResultSet accounts = statement.executeQuery(QUERY)) {
      for (long row = 1; accounts.next(); row++) {
        accounts.updateBigDecimal(2, accounts.getBigDecimal(2).add(RISE));
        accounts.updateRow();
        if (row % rowsPerCommit == 0) {
          connection.commit();
        }
      }
    }
  }

  private static void fetchAndUpdate(Connection connection) throws SQLException {
    try (PreparedStatement fetch = connection.prepareStatement("FETCH NEXT FROM c");
        PreparedStatement update =
            connection.prepareStatement("UPDATE account SET balance = ? WHERE CURRENT OF c")) {
      while (true) {
        try (ResultSet account = fetch.executeQuery()) {
          if (!account.next()) {
            return;
          }
          update.setBigDecimal(1, account.getBigDecimal(2).add(RISE));
        }
        update.executeUpdate();
      }
    }
  }
}
