package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A pool's next borrower finds what the pool has set up, and nothing of the last borrower's. */
class PoolTest {
  @OnBothEngines
  void namesNumbersAndTemporaryRowsAreForgotten(Environments environments) throws SQLException {
    Connection connection = Parts.in(environments).connection();
    execute(
        connection,
        "CREATE TABLE south.parts (id INTEGER)",
        "CREATE TABLE invoice (id INTEGER NOT NULL PRIMARY KEY, num INTEGER)",
        "CREATE COUNTER tags",
        "CREATE COUNTER invoices FOR invoice (num) ASSIGN ON INSERT",
        "CREATE GLOBAL TEMPORARY TABLE basket (item INTEGER) ON COMMIT PRESERVE ROWS");
    for (int borrower = 1; borrower <= 3; borrower++) {
      connection.beginRequest();
      assertThat(rows(connection, "SELECT id FROM parts")).hasSize(3);
      assertThat(rows(connection, "SELECT item FROM basket")).isEmpty();
      assertFails("42000", () -> rows(connection, "SELECT n FROM scratch"));
      assertFails("55000", () -> rows(connection, "SELECT tags.CURRVAL"));
      assertFails("55000", () -> rows(connection, "SELECT invoices.CURRVAL"));
      execute(
          connection,
          "INSERT INTO basket VALUES (NEXT VALUE FOR tags)",
          "INSERT INTO invoice (id) VALUES (" + borrower + ")",
          "CREATE VOLATILE TABLE scratch (n INTEGER) ON COMMIT PRESERVE ROWS");
      if (borrower == 1) {
        execute(connection, "DATABASE south");
      } else {
        assertThat(rows(connection, "SELECT invoices.CURRVAL")).containsExactly("" + borrower);
        connection.setSchema("south");
      }
      assertThat(rows(connection, "SELECT id FROM parts")).isEmpty();
      connection.endRequest();
    }
  }

  @OnBothEngines
  void aNumberThatATriggerDrewIsForgottenAlsoIfNoRequestWasBegun(Environments environments)
      throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(
        connection,
        "CREATE TABLE invoice (id INTEGER NOT NULL PRIMARY KEY, num INTEGER)",
        "CREATE COUNTER invoices FOR invoice (num) ASSIGN ON COMMIT",
        "INSERT INTO invoice (id) VALUES (1)");
    connection.endRequest();
    assertFails("55000", () -> rows(connection, "SELECT invoices.CURRVAL"));
  }

  @OnBothEngines
  void whatThePoolHasSetStaysAndWhatTheBorrowerHasSetGoes(Environments environments)
      throws SQLException {
    Connection connection = Parts.in(environments).connection();
    execute(connection, "CREATE TABLE south.parts (id INTEGER)", "SET TIME ZONE 'Asia/Tokyo'");
    connection.setSchema("south");
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    connection.setAutoCommit(false);
    String clock = "SELECT CAST(TIMESTAMP '2030-01-01 00:00:00+00:00' AS TIMESTAMP)";
    List<String> inTokyo = rows(connection, clock);
    connection.commit();

    connection.beginRequest();
    connection.setAutoCommit(true);
    connection.setSchema("public");
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    connection.setHoldability(ResultSet.HOLD_CURSORS_OVER_COMMIT);
    connection.setClientInfo("unknown", "warns");
    execute(connection, "SET TIME ZONE 'America/New_York'", "SET SESSION MODE TERADATA");
    assertThat(rows(connection, clock)).isNotEqualTo(inTokyo);
    connection.setReadOnly(true);
    PreparedStatement kept = connection.prepareStatement("SELECT id FROM parts");
    ResultSet left = kept.executeQuery();
    connection.endRequest();

    connection.beginRequest();
    assertThat(left.isClosed()).isTrue();
    assertThat(rows(kept.executeQuery())).isEmpty();
    assertThat(rows(connection, clock)).isEqualTo(inTokyo);
    assertThat((Throwable) connection.getWarnings()).isNull();
    assertThat(connection.getAutoCommit()).isFalse();
    assertThat(connection.getHoldability()).isEqualTo(ResultSet.CLOSE_CURSORS_AT_COMMIT);
    assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
    execute(connection, "INSERT INTO parts VALUES (1)", "COMMIT");
  }

  @OnPostgres
  void theServersSessionIsAsThePoolLeftIt(Environments environments) throws SQLException {
    Server server = new Server(environments);
    Server.Role clerk = server.role();
    Connection connection = environments.connect(server.locator());
    execute(
        connection,
        "SET app.region = 'north'",
        "SELECT set_config('app.shop', '7', false)",
        "SET work_mem = '9MB'");
    String state =
        """
        SELECT current_user, current_setting('app.region'), current_setting('app.shop'),
          coalesce(current_setting('app.tenant', true), ''), current_setting('work_mem'), current_setting('application_name'),
          (SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
          (SELECT COUNT(*) FROM pg_prepared_statements WHERE from_sql), (SELECT COUNT(*) FROM pg_listening_channels())
        """;
    List<String> atFirst = rows(connection, state);
    for (String role : List.of("SET ROLE ", "SET SESSION AUTHORIZATION ")) {
      connection.beginRequest();
      execute(
          connection,
          "SET app.tenant = 'acme'",
          "SET app.region = 'south'",
          "RESET work_mem",
          "SELECT pg_advisory_lock(1)",
          "PREPARE one AS SELECT 1",
          "LISTEN news",
          role + clerk);
      connection.endRequest();
      assertThat(rows(connection, state)).isEqualTo(atFirst);
    }
  }

  @OnPostgres
  void theNativeDialectLeavesTheServersSessionToTheProgram(Environments environments)
      throws SQLException {
    Connection connection =
        environments.connect(environments.locator(), Map.of("dialect", "native"));
    connection.beginRequest();
    execute(connection, "SET work_mem = '9MB'");
    connection.endRequest();
    assertThat(rows(connection, "SHOW work_mem")).containsExactly("9MB");
  }
}
