package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import io.rowhold.testing.postgres.TestPostgres;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Reading needs no right to write, and who has none can't. */
class ReadOnlyTest {
  private static final String[] ACCOUNTS = {
    "CREATE TABLE account (id INTEGER NOT NULL PRIMARY KEY, balance INTEGER)",
    "INSERT INTO account VALUES (1, 100), (2, 100)"
  };

  @OnBothEngines
  void setReadOnlyIsEnforced(Environments environments) throws SQLException {
    Connection connection = Parts.in(environments).connection();
    connection.setReadOnly(true);
    assertThat(rows(connection, "SELECT price FROM parts WHERE id = 1")).containsExactly("10");
    assertFails("25006", () -> execute(connection, "DELETE FROM parts WHERE id = 1"));
    assertFails("25006", () -> execute(connection, "TRUNCATE TABLE parts"));
    PreparedStatement batch =
        connection.prepareStatement("INSERT INTO parts (id, price) VALUES (?, 1)");
    for (int id = 7; id < 9; id++) {
      batch.setInt(1, id);
      batch.addBatch();
    }
    assertFails("25006", batch::executeBatch);
    connection.setReadOnly(false);
    execute(connection, "DELETE FROM parts WHERE id = 1");
    assertThat(rows(connection, "SELECT id FROM parts")).hasSize(2);
  }

  @OnBothEngines
  void aCursorPutsOffNoWriteOnceItsTransactionIsReadOnly(Environments environments)
      throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(connection, ACCOUNTS);
    connection.setAutoCommit(false);
    ResultSet accounts = AccountTable.updatable(connection, AccountTable.ALL);
    AccountTable.raise(accounts, 1);
    accounts.next();
    execute(connection, "SET TRANSACTION READ ONLY");
    accounts.updateInt("balance", 0);
    assertFails("25006", accounts::updateRow);
    connection.commit();
    assertThat(rows(connection, AccountTable.ALL)).containsExactly("1|101", "2|100");
  }

  @OnPostgres
  void theServersOwnReadOnlyOutlastsRowholdsSavepoints(Environments environments)
      throws SQLException {
    Connection connection = new AccountTable(environments, 1).transaction("native");
    for (String set : List.of("SET TRANSACTION READ ONLY", "SET transaction_read_only = on")) {
      String own = "LOCKING TABLE account FOR ACCESS SELECT id FROM account";
      execute(connection, own, own, set, own);
      assertFails("25006", () -> execute(connection, "DELETE FROM account"));
      connection.rollback();
    }
  }

  @OnPostgres
  void aFunctionCantWriteEither(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(connection, ACCOUNTS);
    execute(
        connection, "CREATE FUNCTION purge() RETURNS void LANGUAGE sql AS 'DELETE FROM account'");
    connection.setReadOnly(true);
    assertFails("25006", () -> rows(connection, "SELECT purge()"));
    connection.setAutoCommit(false);
    for (int statement = 0; statement < 3; statement++) {
      assertFails("25006", () -> rows(connection, "SELECT purge()"));
      assertThat(rows(connection, "SELECT id FROM account")).hasSize(2);
    }
  }

  @OnPostgres
  void aRoleThatMayOnlyReadGetsOneSnapshot(Environments environments) throws Exception {
    Server server = new Server(environments);
    Server.Role reader = server.role();
    Connection writer = server.administrator();
    execute(writer, ACCOUNTS);
    execute(writer, "GRANT SELECT ON account TO " + reader);
    assertSnapshots(environments.connect(reader.locator()), writer, () -> {});

    Connection switched = environments.connect(server.locator(), Map.of("isolation", "RR"));
    execute(switched, "BEGIN WORK", "SELECT id FROM account", "COMMIT", "SET ROLE " + reader);
    assertSnapshots(switched, writer, () -> {});
  }

  @OnPostgres
  void soDoesASessionThatIsReadOnlyByDefault(Environments environments) throws Exception {
    Server server = new Server(environments);
    execute(server.administrator(), ACCOUNTS);
    Connection reader =
        environments.connect(
            server.locator(), Map.of("options", "-c default_transaction_read_only=on"));
    assertSnapshots(reader, server.administrator(), () -> {});
    assertFails("25006", () -> execute(reader, "DELETE FROM account"));
    execute(reader, "ROLLBACK", "SET TRANSACTION READ WRITE", "DELETE FROM account", "COMMIT");
    assertThat(rows(server.administrator(), "SELECT id FROM account")).isEmpty();
  }

  @OnPostgres
  void soDoesAHotStandby(Environments environments) throws Exception {
    TestPostgres primary = environments.closeLater(TestPostgres.startThrowaway("fsync=off"));
    Connection writer = environments.connect(primary.locator("postgres"));
    execute(writer, ACCOUNTS);
    execute(writer, "CREATE COUNTER numbers FOR account (id) START WITH 3");
    TestPostgres standby = environments.closeLater(primary.startStandby());
    Connection observer = environments.closeLater(standby.connect());
    Connection reader = environments.connect(standby.locator("postgres"));
    String balances = "SELECT balance FROM account ORDER BY id";
    reader.beginRequest();
    assertSnapshots(
        reader,
        writer,
        () -> {
          while (!rows(observer, balances).equals(rows(writer, balances))) {
            Thread.sleep(5);
          }
        });
    assertFails("25006", () -> rows(reader, "SELECT NEXT VALUE FOR numbers"));
    assertThat(rows(reader, "SHOW COUNTERS")).hasSize(1);
    assertThat(rows(reader, "CHECK COUNTER numbers")).isEmpty();
    reader.endRequest();
  }

  private interface Replication {
    void await() throws Exception;
  }

  /** Money moves between two reads. Only under RC may the second see that. */
  private static void assertSnapshots(Connection reader, Connection writer, Replication replication)
      throws Exception {
    reader.setAutoCommit(false);
    for (String level : List.of("RC", "RR", "SERIALIZABLE")) {
      execute(reader, "SET TRANSACTION ISOLATION LEVEL " + level);
      int first = Integer.parseInt(rows(reader, "SELECT balance FROM account WHERE id = 1").get(0));
      execute(writer, "UPDATE account SET balance = balance + CASE id WHEN 1 THEN -1 ELSE 1 END");
      replication.await();
      execute(
          reader,
          """
          BEGIN
            DECLARE n INTEGER DEFAULT 0;
            WHILE n < 100 DO SET n = n + (SELECT COUNT(*) FROM account WHERE id = 1); END WHILE;
          END
          """);
      int second =
          Integer.parseInt(rows(reader, "SELECT balance FROM account WHERE id > 1").get(0));
      assertThat(first + second).as(level).isEqualTo(level.equals("RC") ? 201 : 200);
      reader.commit();
    }
  }
}
