package io.rowhold.jdbc;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Server;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A database on PostgreSQL with a table of accounts, each with a balance of 100. */
final class AccountTable {
  static final String ALL = "SELECT id, balance FROM account ORDER BY id";
  static final List<String> DIALECTS = List.of("native", "portable");

  private final Environments environments;
  private final Server server;

  AccountTable(Environments environments, int count) throws SQLException {
    this.environments = environments;
    this.server = new Server(environments);
    run(
        "CREATE TABLE account (id integer PRIMARY KEY, balance integer NOT NULL);"
            + ("INSERT INTO account SELECT generate_series(1, " + count + "), 100"));
  }

  static ResultSet updatable(Connection connection, String query) throws SQLException {
    return connection
        .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
        .executeQuery(query);
  }

  /** Adds 1 to the balance of the next rows, and tells how many there were. */
  static int raise(ResultSet rows, int most) throws SQLException {
    int count = 0;
    for (; count < most && rows.next(); count++) {
      rows.updateInt("balance", rows.getInt("balance") + 1);
      rows.updateRow();
    }
    return count;
  }

  Server server() {
    return server;
  }

  String locator() {
    return server.locator();
  }

  Connection connect(String dialect) throws SQLException {
    return connect(locator(), dialect);
  }

  Connection connect(String locator, String dialect) throws SQLException {
    return environments.connect(locator, Map.of("dialect", dialect));
  }

  Connection transaction(String dialect) throws SQLException {
    Connection connection = connect(dialect);
    connection.setAutoCommit(false);
    return connection;
  }

  /** Through the server's own driver, on another connection. */
  void run(String sql) throws SQLException {
    Jdbc.execute(server.administrator(), sql);
  }

  String ask(String query) throws SQLException {
    return String.join(" ", Jdbc.rows(server.administrator(), query));
  }
}
