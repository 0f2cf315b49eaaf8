package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.postgres.TestPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.postgresql.core.BaseConnection;
import org.postgresql.xa.PGXAConnection;

/** What goes on around a program breaks neither its cursors, nor its queues, nor its counters. */
class SurroundingsTest {
  private static final String QUEUE =
      "CREATE TABLE job, QUEUE (queued TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6), id INTEGER)";
  private static final String CONSUME = "SELECT AND CONSUME TOP 1 id FROM job";

  @OnBothEngines
  void anInterruptIsTheProgramsOwnAffair(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    String numbers =
        environments.engine() == TestEngine.POSTGRESQL ? "generate_series" : "system_range";
    execute(
        connection,
        "CREATE TABLE account (id INTEGER NOT NULL PRIMARY KEY, balance INTEGER)",
        "INSERT INTO account SELECT n, 0 FROM " + numbers + "(1, 20000) AS numbers (n)");
    connection.setAutoCommit(false);
    ResultSet accounts =
        connection
            .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
            .executeQuery("SELECT balance FROM account");
    Thread.currentThread().interrupt();
    try {
      while (accounts.next()) {
        accounts.updateInt(1, 1);
        accounts.updateRow();
      }
      execute(
          connection,
          "COMMIT",
          QUEUE,
          "CREATE COUNTER tickets USING AUTONOMOUS",
          "COMMIT",
          "INSERT INTO job (id) VALUES (NEXT VALUE FOR tickets)");
      assertThat(rows(connection, CONSUME)).containsExactly("1");
      assertFails("57014", () -> rows(connection, CONSUME));
      assertThat(rows(connection, "SELECT balance FROM account")).hasSize(20_000).containsOnly("1");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @OnPostgres
  void sideConnectionsWorkInTheRoleThatSetRoleChose(Environments environments) throws SQLException {
    Server server = new Server(environments);
    Server.Role owner = server.role();
    Server.Role login = server.role();
    String database = rows(server.administrator(), "SELECT current_database()").get(0);
    execute(
        server.administrator(),
        "GRANT CREATE ON DATABASE " + database + " TO " + owner,
        "GRANT CREATE ON SCHEMA public TO " + owner,
        "ALTER ROLE " + login + " NOINHERIT",
        "GRANT " + owner + " TO " + login);
    Connection portable = environments.connect(login.locator());
    execute(
        portable,
        "SET ROLE " + owner,
        "CREATE COUNTER tickets USING AUTONOMOUS",
        QUEUE,
        "INSERT INTO job (id) VALUES (NEXT VALUE FOR tickets)");
    assertThat(rows(portable, CONSUME)).containsExactly("1");

    Connection other = environments.connect(login.locator(), Map.of("dialect", "native"));
    assertFails("42501", () -> rows(other, "SELECT NEXT VALUE FOR tickets"));
    execute(other, "SET ROLE " + owner);
    assertThat(rows(other, "SELECT NEXT VALUE FOR tickets")).containsExactly("2");
    execute(other, "SET default_transaction_read_only = on");
    assertFails("25006", () -> rows(other, "SELECT NEXT VALUE FOR tickets"));
  }

  @OnPostgres
  void aPublicationOfAllTablesRefusesNoWrite(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(
        connection,
        "CREATE PUBLICATION everything FOR ALL TABLES",
        QUEUE,
        "CREATE TABLE note (n INTEGER, body VARCHAR(9))",
        "CREATE TABLE keyed (id INTEGER NOT NULL PRIMARY KEY)",
        "CREATE TABLE indexed (id INTEGER NOT NULL) UNIQUE PRIMARY INDEX (id)",
        "CREATE TABLE copied AS (SELECT n FROM note) WITH DATA",
        "CREATE COUNTER notes FOR note (n) ASSIGN ON COMMIT",
        "INSERT INTO note (body) VALUES ('a'), ('b')",
        "INSERT INTO job (id) VALUES (1)",
        "BEGIN FOR r AS c CURSOR FOR SELECT body FROM note DO UPDATE note SET body = 'c' WHERE CURRENT OF c; END FOR; END");
    assertThat(rows(connection, CONSUME)).containsExactly("1");
    assertThat(rows(connection, "SELECT n, body FROM note ORDER BY n"))
        .containsExactly("1|c", "2|c");
    assertThat(
            rows(
                connection,
                """
        SELECT relname FROM pg_class JOIN pg_publication_tables ON tablename = relname
        WHERE (relreplident = 'f') = EXISTS (SELECT 1 FROM pg_index WHERE indrelid = pg_class.oid AND indisprimary)
        """))
        .isEmpty();
  }

  @OnPostgres
  void aTransactionWithCursorsLoopsQueuesAndCountersCanBePrepared(Environments environments)
      throws Exception {
    String locator =
        environments
            .closeLater(TestPostgres.startThrowaway("fsync=off", "max_prepared_transactions=2"))
            .locator("postgres");
    Connection consumer = environments.connect(locator);
    execute(
        consumer,
        QUEUE,
        "CREATE TABLE invoice (id INTEGER NOT NULL PRIMARY KEY, num INTEGER, paid INTEGER)",
        "CREATE COUNTER invoices FOR invoice (num) ASSIGN ON COMMIT",
        "CREATE COUNTER ids",
        """
        CREATE PROCEDURE bill () BEGIN
          DECLARE i INTEGER DEFAULT 0;
          WHILE i < 5 DO
            SET i = i + 1;
            INSERT INTO invoice (id, paid) VALUES (NEXT VALUE FOR ids, 0);
            EXECUTE IMMEDIATE 'DELETE FROM invoice WHERE id = 0';
          END WHILE;
        END
        """);
    int rounds = 0;
    for (String dialect : List.of("portable", "native")) {
      for (boolean bySql : List.of(true, false)) {
        FutureTask<List<String>> consumed = new FutureTask<>(() -> rows(consumer, CONSUME));
        new Thread(consumed).start();
        Connection connection =
            environments.connect(locator, Map.of("dialect", dialect, "loops", "routine"));
        Xid xid = new Branch(++rounds);
        if (bySql) {
          connection.setAutoCommit(false);
          work(connection);
          execute(connection, "PREPARE TRANSACTION 'it''s'");
          assertThat(rows(connection, "SELECT id FROM job")).isEmpty();
          connection.setAutoCommit(true);
          execute(connection, "COMMIT PREPARED 'it''s'");
        } else {
          XAResource resource =
              new PGXAConnection(
                      connection instanceof BaseConnection own
                          ? own
                          : connection.unwrap(BaseConnection.class))
                  .getXAResource();
          connection.setAutoCommit(false);
          resource.start(xid, XAResource.TMNOFLAGS);
          work(connection);
          resource.end(xid, XAResource.TMSUCCESS);
          resource.prepare(xid);
          resource.commit(xid, false);
        }
        assertThat(consumed.get()).containsExactly("7");
        assertThat(rows(connection, "SELECT SUM(paid), MAX(num) FROM invoice"))
            .containsExactly(5 * rounds + "|" + 5 * rounds);
        connection.close();
      }
    }
  }

  @OnEmbedded
  void theEmbeddedEnginePreparesNoTransaction(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    assertFails("42T09", () -> execute(connection, "PREPARE TRANSACTION 'one'"));
  }

  private static void work(Connection connection) throws SQLException {
    execute(connection, "CALL bill()", "INSERT INTO job (id) VALUES (7)");
    ResultSet unpaid =
        connection
            .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
            .executeQuery("SELECT id, paid FROM invoice WHERE paid = 0");
    while (unpaid.next()) {
      unpaid.updateInt("paid", 1);
      unpaid.updateRow();
    }
  }

  private record Branch(int getFormatId) implements Xid {
    @Override
    public byte[] getGlobalTransactionId() {
      return new byte[] {1};
    }

    @Override
    public byte[] getBranchQualifier() {
      return new byte[] {2};
    }
  }
}
