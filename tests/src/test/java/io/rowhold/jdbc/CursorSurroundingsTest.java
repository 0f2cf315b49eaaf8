package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** A cursor's loop gets through under the settings and grants that serve it with pgjdbc. */
class CursorSurroundingsTest {
  private static final List<String> DIALECTS = List.of("native", "portable");
  private static final String RAISED = "SELECT count(*) FROM account WHERE balance = 101";

  private Server server;

  @OnPostgres
  void aWriteUnderAutoCommitOutlastsAnAbort(Environments environments) throws Exception {
    for (String dialect : DIALECTS) {
      Connection connection = connect(environments, accounts(environments, 10), dialect);
      connection.setAutoCommit(true);
      raise(open(connection), 6, 0);
      connection.abort(Runnable::run);

      assertThat(rows(server.administrator(), RAISED)).containsExactly("6");
    }
  }

  @OnPostgres
  void whatTheFunctionOfADefaultDoesIsKept(Environments environments) throws Exception {
    for (String dialect : DIALECTS) {
      Connection connection =
          connect(
              environments,
              accounts(
                  environments,
                  40,
                  "CREATE FUNCTION charge() RETURNS integer LANGUAGE sql AS 'UPDATE account SET balance = balance - 30 WHERE id = 25 RETURNING 30'",
                  "CREATE TABLE letter (id integer PRIMARY KEY, fee integer DEFAULT charge())",
                  "CREATE DOMAIN fee AS integer DEFAULT charge()",
                  "CREATE TABLE parcel (id integer PRIMARY KEY, fee fee)"),
              dialect);
      ResultSet accounts = open(connection);
      raise(accounts, 20, 0);
      execute(connection, "INSERT INTO letter (id) VALUES (1)");
      raise(accounts, 4, 0);
      execute(connection, "INSERT INTO parcel (id) VALUES (1)");
      raise(accounts, 16, 0);

      assertThat(rows(connection, "SELECT balance FROM account WHERE id = 25"))
          .containsExactly("41");
    }
  }

  @OnPostgres
  void floatsAreExactHoweverTheSessionPrintsThem(Environments environments) throws Exception {
    for (String dialect : DIALECTS) {
      Connection connection =
          connect(
              environments,
              accounts(
                  environments,
                  200,
                  "ALTER TABLE account ALTER id TYPE float8 USING id / 3::float8, ADD copy float8"),
              dialect);
      execute(connection, "SET extra_float_digits = 0");
      Statement query = connection.createStatement();
      query.setCursorName("c");
      ResultSet accounts = query.executeQuery("SELECT balance FROM account FOR UPDATE");
      while (accounts.next()) {
        execute(connection, "UPDATE account SET copy = id WHERE CURRENT OF c");
      }

      assertThat(
              rows(
                  connection,
                  "SELECT count(*), current_setting('extra_float_digits') FROM account WHERE copy = id"))
          .containsExactly("200|0");
    }
  }

  @OnPostgres
  void settingsThatAFunctionChangesAreHeededAndKept(Environments environments) throws Exception {
    for (String dialect : DIALECTS) {
      Connection connection =
          connect(
              environments,
              accounts(
                  environments,
                  40,
                  "ALTER TABLE account ALTER id TYPE float8 USING id / 3::float8",
                  """
                  CREATE FUNCTION tune() RETURNS text LANGUAGE sql AS $$ SELECT
                    set_config('extra_float_digits', '0', false) || set_config('statement_timeout', '77s', false) $$"""),
              dialect);
      execute(connection, "SET statement_timeout = '55s'");
      assertThat(rows(AccountTable.updatable(connection, AccountTable.ALL))).hasSize(40);
      execute(connection, "SELECT tune()");
      assertThat(rows(AccountTable.updatable(connection, AccountTable.ALL))).hasSize(40);
      assertThat(rows(connection, "SELECT current_setting('statement_timeout')"))
          .containsExactly("77s");
    }
  }

  @OnPostgres
  void aSlowLoopIsNotTakenForIdle(Environments environments) throws Exception {
    Connection connection = connect(environments, accounts(environments, 260), "portable");
    execute(connection, "SET idle_in_transaction_session_timeout = '1s'");
    raise(open(connection), 260, 9);

    Statement query = connection.createStatement();
    query.setFetchSize(5);
    for (ResultSet plain = query.executeQuery("SELECT id FROM account WHERE id < 150");
        plain.next(); ) {
      Thread.sleep(9);
    }

    assertThat(rows(connection, RAISED)).containsExactly("260");
  }

  @OnPostgres
  void aBlockOfWritesHasTheTimeoutOfEach(Environments environments) throws Exception {
    Connection connection =
        connect(
            environments,
            accounts(
                environments,
                260,
                "CREATE FUNCTION costly(n integer) RETURNS integer IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN n; END'",
                "CREATE INDEX ON account (costly(id))",
                "CREATE INDEX ON account (balance)",
                "CREATE OR REPLACE FUNCTION costly(n integer) RETURNS integer IMMUTABLE LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.008); RETURN n; END'"),
            "portable");
    execute(connection, "SET statement_timeout = '700ms'");
    raise(open(connection), 260, 0);

    assertThat(rows(connection, RAISED)).containsExactly("260");
    assertThat(rows(connection, "SELECT current_setting('statement_timeout')"))
        .containsExactly("700ms");
  }

  @OnPostgres
  void grantsOnColumnsAreEnough(Environments environments) throws Exception {
    for (String dialect : DIALECTS) {
      for (String reading : List.of("SELECT", "SELECT (id, balance)")) {
        accounts(environments, 100);
        Server.Role clerk = server.role();
        execute(
            server.administrator(),
            "GRANT " + reading + ", UPDATE (balance) ON account TO " + clerk);
        Connection connection = connect(environments, clerk.locator(), dialect);
        raise(open(connection), 100, 0);
        connection.commit();

        assertThat(rows(server.administrator(), RAISED)).containsExactly("100");
      }
    }
  }

  @OnPostgres
  void aRoleThatMayOnlyDeleteSparesARowThatHasChanged(Environments environments) throws Exception {
    accounts(environments, 3);
    Server.Role clerk = server.role();
    execute(server.administrator(), "GRANT SELECT, DELETE ON account TO " + clerk);
    Connection connection = connect(environments, clerk.locator(), "portable");
    ResultSet accounts = open(connection);
    accounts.next();
    accounts.deleteRow();
    accounts.next();
    execute(server.administrator(), "UPDATE account SET balance = 0 WHERE id = 2");

    assertFails("24T01", accounts::deleteRow);
    accounts.refreshRow();
    accounts.deleteRow();
    assertThat(rows(connection, "SELECT id FROM account")).containsExactly("3");
  }

  private String accounts(Environments environments, int count, String... more)
      throws SQLException {
    server = new Server(environments);
    execute(
        server.administrator(),
        "CREATE TABLE account (id integer PRIMARY KEY, balance integer NOT NULL)",
        "INSERT INTO account SELECT n, 100 FROM generate_series(1, " + count + ") n");
    execute(server.administrator(), more);
    return server.locator();
  }

  private static Connection connect(Environments environments, String locator, String dialect)
      throws SQLException {
    Connection connection =
        environments.connect(locator, Map.of("dialect", dialect, "isolation", "RC"));
    connection.setAutoCommit(false);
    return connection;
  }

  private static ResultSet open(Connection connection) throws SQLException {
    return connection
        .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
        .executeQuery("SELECT id, balance FROM account ORDER BY id");
  }

  private static void raise(ResultSet accounts, int rows, int pauseMillis)
      throws SQLException, InterruptedException {
    for (int i = 0; i < rows && accounts.next(); i++) {
      accounts.updateInt(2, accounts.getInt(2) + 1);
      accounts.updateRow();
      Thread.sleep(pauseMillis);
    }
  }
}
