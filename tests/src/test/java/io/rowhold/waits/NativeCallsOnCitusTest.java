package io.rowhold.waits;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.NeedsCitus;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A program's own calls to the driver, on a cluster. */
@NeedsCitus
class NativeCallsOnCitusTest {
  private static final String INSERT = "INSERT INTO invoice (tenant, id) VALUES (1, 2), (1, 3)";

  @Test
  void aTimeoutAndACancelEndTheWaitOfAssignOnCommit() throws SQLException {
    try (Environments environments = Environments.onCitus()) {
      String locator = environments.locator();
      Connection holder = withInvoices(environments, locator);
      Jdbc.execute(
          holder, "CREATE COUNTER invoices FOR invoice (num) PER (tenant) ASSIGN ON COMMIT");
      holder.setAutoCommit(false);
      Jdbc.execute(holder, "INSERT INTO invoice VALUES (1, 1, NEXT VALUE FOR invoices (1))");
      Connection program = environments.connect(locator, Map.of("dialect", "native"));

      try (Statement waiting = program.createStatement()) {
        waiting.setQueryTimeout(1);
        Jdbc.assertFails("57014", () -> waiting.execute(INSERT));
        Jdbc.assertFails(
            "57014", () -> waiting.execute("DO $$BEGIN " + INSERT + "; COMMIT; END$$"));
      }
      Jdbc.execute(program, "SET USER TIMEOUT 0.3");
      for (String write :
          List.of(INSERT, "DO $$BEGIN " + INSERT + "; END$$", "BEGIN; " + INSERT + "; COMMIT")) {
        Jdbc.assertFails("40T01", () -> Jdbc.execute(program, write));
      }
      program.setAutoCommit(false);
      Jdbc.execute(program, INSERT);
      Jdbc.assertFails("40T01", program::commit);

      holder.commit();
      assertThat(Jdbc.rows(holder, "SELECT id, num FROM invoice")).containsExactly("1|1");
    }
  }

  @Test
  void aForeignKeyThatCitusWouldNotEnforceIsRefused() throws SQLException {
    try (Environments environments = Environments.onCitus()) {
      String locator = environments.locator();
      Jdbc.execute(withInvoices(environments, locator), "INSERT INTO invoice VALUES (1, 1, 1)");
      Connection program = environments.connect(locator, Map.of("dialect", "native"));
      try (Connection other = DriverManager.getConnection("jdbc:" + locator)) {
        Jdbc.execute(
            other,
            "CREATE TABLE line (tenant integer, id integer, FOREIGN KEY (tenant, id) REFERENCES invoice)");
      }

      Jdbc.assertFails("42T09", () -> Jdbc.execute(program, "DELETE FROM invoice"));
      program.setAutoCommit(false);
      Jdbc.execute(program, "DELETE FROM invoice");
      Jdbc.assertFails("42T09", program::commit);

      assertThat(Jdbc.rows(program, "SELECT id FROM invoice")).containsExactly("1");
    }
  }

  @Test
  void whatMustComeFirstOrStandAloneStillCan() throws SQLException {
    try (Environments environments = Environments.onCitus()) {
      String locator = environments.locator();
      Connection program = environments.connect(locator, Map.of("dialect", "native"));
      Jdbc.execute(
          program,
          "CREATE TABLE memo (id integer PRIMARY KEY)",
          "SELECT create_distributed_table_concurrently('memo', 'id')");
      program.setAutoCommit(false);

      Jdbc.execute(
          program,
          "SET LOCAL app.clerk = 'Ada'",
          "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
          "INSERT INTO memo VALUES (1), (2)");
      program.commit();

      assertThat(Jdbc.rows(program, "SELECT count(*) FROM memo")).containsExactly("2");
    }
  }

  private static Connection withInvoices(Environments environments, String locator)
      throws SQLException {
    Connection connection = environments.connect(locator);
    Jdbc.execute(
        connection,
        "CREATE TABLE invoice (tenant INTEGER, id INTEGER, num INTEGER, PRIMARY KEY (tenant, id))",
        "NATIVE SELECT create_distributed_table('invoice', 'tenant')");
    return connection;
  }

  @Test
  void aMergeThatCitusCouldMisplaceIsRefused() throws SQLException {
    try (Environments environments = Environments.onCitus()) {
      String locator = environments.locator();
      withInvoices(environments, locator);
      Connection program = environments.connect(locator, Map.of("dialect", "native"));
      String merge =
          "MERGE INTO %s t USING invoice s ON t.tenant = s.id WHEN MATCHED THEN UPDATE SET num = 0";

      Jdbc.assertFails("42T09", () -> Jdbc.execute(program, merge.formatted("invoice")));

      Jdbc.execute(program, "CREATE TABLE own (id integer)");
      Jdbc.execute(
          program,
          "MERGE INTO own USING (SELECT 1 AS n) s ON id = n WHEN NOT MATCHED THEN INSERT VALUES (n)");
      assertThat(Jdbc.rows(program, "SELECT id FROM own")).containsExactly("1");
    }
  }
}
