package io.rowhold.counter;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;

/** The dump of one schema carries its counters, their records and its procedures. */
class SchemaDumpTest {
  @TempDir Path folder;

  @OnPostgres
  void aSchemaIsRestoredInADatabaseThatHasNeverSeenRowhold(Environments environments)
      throws Exception {
    Server target = new Server(environments);
    restore(dumpOfTenant(environments, new Server(environments)), target);

    execute(
        target.administrator(), "INSERT INTO tenant_a.invoice (id, status) VALUES (3, 'posted')");

    assertGoesOn(environments.connect(target.locator()), "tenant_a");
  }

  @OnPostgres
  void aCloneCountsByItselfAlsoInOneTransactionWithItsOriginal(Environments environments)
      throws Exception {
    Server server = new Server(environments);
    restore(dumpOfTenant(environments, server).replace("tenant_a", "tenant_b"), server);
    Connection rowhold = environments.connect(server.locator());

    rowhold.setAutoCommit(false);
    execute(
        rowhold,
        "INSERT INTO tenant_a.invoice (id, status) VALUES (3, 'posted')",
        "INSERT INTO tenant_b.invoice (id, status) VALUES (3, 'posted')");
    assertThat(rows(rowhold, "NEXT 40 VALUES FOR tenant_a.free")).endsWith("40");
    assertThat(rows(rowhold, "NEXT 50 VALUES FOR tenant_b.free")).endsWith("50");
    rowhold.setAutoCommit(true);

    assertGoesOn(rowhold, "tenant_a");
    assertGoesOn(rowhold, "tenant_b");
  }

  @OnPostgres
  void aSchemaThatTakesTheNameOfAnotherKeepsItsOwnSeries(Environments environments)
      throws Exception {
    Server server = new Server(environments);
    String dump = dumpOfTenant(environments, server);
    execute(server.administrator(), "ALTER SCHEMA tenant_a RENAME TO tenant_b");
    restore(dump, server);

    execute(
        server.administrator(),
        "INSERT INTO tenant_b.invoice (id, status) VALUES (3, 'posted')",
        "INSERT INTO tenant_a.invoice (id, status) VALUES (3, 'posted')");

    assertGoesOn(environments.connect(server.locator()), "tenant_a");
    assertGoesOn(environments.connect(server.locator()), "tenant_b");
  }

  @OnPostgres
  void aCloneIsRefusedTheStoreOfItsOriginal(Environments environments) throws Exception {
    Server server = new Server(environments);
    Connection rowhold = environments.connect(server.locator());
    execute(
        rowhold, "CREATE COUNTER tenant_a.n USING AUTONOMOUS IN '" + environments.locator() + "'");
    restore(
        Server.run("pg_dump", "--schema=tenant_a", server.locator())
            .replace("tenant_a", "tenant_b"),
        server);

    assertFails("42T09", () -> rows(rowhold, "SELECT NEXT VALUE FOR tenant_b.n"));
    assertThat(rows(rowhold, "SELECT NEXT VALUE FOR tenant_a.n")).containsExactly("1");
  }

  private static void assertGoesOn(Connection rowhold, String schema) throws SQLException {
    execute(rowhold, "CALL " + schema + ".post(4)");
    assertThat(
            rows(rowhold, "SELECT code, highest, serial FROM " + schema + ".invoice ORDER BY id"))
        .containsExactly("R1|1|1", "R10|2|2", "R11|3|3", "R12|4|4");
    assertFails("23514", () -> execute(rowhold, "DELETE FROM " + schema + ".invoice"));
    assertThat(rows(rowhold, "CHECK COUNTERS")).isEmpty();
  }

  private static String dumpOfTenant(Environments environments, Server server) throws Exception {
    execute(
        environments.connect(server.locator()),
        "CREATE TABLE tenant_a.invoice (id INTEGER NOT NULL PRIMARY KEY, status VARCHAR(8), code VARCHAR(8), highest INTEGER, serial INTEGER)",
        "CREATE COUNTER tenant_a.n FOR tenant_a.invoice (code) FORMAT 'R{N}' ASSIGN ON COMMIT WHEN (status = 'posted') SEALED (id)",
        "CREATE COUNTER tenant_a.m FOR tenant_a.invoice (highest) USING MAX ASSIGN ON INSERT",
        "CREATE COUNTER tenant_a.s FOR tenant_a.invoice (serial) USING SEQUENCE ASSIGN ON INSERT",
        "CREATE COUNTER tenant_a.free",
        "CREATE PROCEDURE tenant_a.post (IN id INTEGER) BEGIN INSERT INTO invoice (id, status) VALUES (:id, 'posted'); END",
        "CALL tenant_a.post(1)",
        "ALTER COUNTER tenant_a.n RESTART WITH 10",
        "CALL tenant_a.post(2)");
    return Server.run(
        "pg_dump",
        "--schema=tenant_a",
        "--no-owner",
        "--no-privileges",
        "--no-comments",
        server.locator());
  }

  private void restore(String dump, Server into) throws Exception {
    Server.run(
        "psql",
        "--no-psqlrc",
        "--set=ON_ERROR_STOP=1",
        "--file=" + Files.writeString(folder.resolve("dump.sql"), dump),
        into.locator());
  }
}
