package io.rowhold.stored;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Environments that each format version stored, from {@code made-by.sql}, open whole and go on. */
class StoredFormatsTest {
  private static final Path STORED = Path.of("src/test/resources/format-1");
  private static final String VERSION = "SELECT format_version FROM rowhold.environment";

  @TempDir Path scratch;

  @OnEmbedded
  void aFolderOpens(Environments environments) throws IOException, SQLException {
    for (String file : List.of("environment.properties", "database.mv.db")) {
      Files.copy(STORED.resolve("embedded").resolve(file), scratch.resolve(file));
    }
    assertWhole(environments, scratch.toString());
  }

  @OnEmbedded
  void aBackupIsRestored(Environments environments) throws SQLException {
    Path folder = scratch.resolve("shop");
    rowhold("env", "restore", STORED.resolve("backup.zip"), folder).succeeded();
    assertWhole(environments, folder.toString());
  }

  @OnPostgres
  void aDumpOfEachFormatIsRestoredAndUpgraded(Environments environments)
      throws IOException, SQLException {
    for (String format : List.of("format-1", "format-2")) {
      String locator = environments.locator();
      Connection owner = restore(environments, locator, format);

      assertWhole(environments, locator);
      assertThat(rows(owner, VERSION)).containsExactly("2");
    }
  }

  @OnPostgres
  void aRoleThatMayNotUpgradeWorksBeforeAndAfterThePrintedUpgrade(Environments environments)
      throws IOException, SQLException {
    String locator = environments.locator();
    Connection owner = restore(environments, locator, "format-1");
    String role = TestPostgres.shared().unusedName();
    execute(owner, "CREATE ROLE " + role + " LOGIN PASSWORD 'clerk'");
    environments.closeLater(() -> execute(owner, "DROP OWNED BY " + role, "DROP ROLE " + role));
    execute(
        owner,
        "GRANT ALL ON ALL TABLES IN SCHEMA public, rowhold TO " + role,
        "GRANT ALL ON ALL SEQUENCES IN SCHEMA public, rowhold TO " + role,
        "ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC");
    String clerk =
        locator + (locator.contains("?") ? "&" : "?") + "user=" + role + "&password=clerk";

    assertWhole(environments, clerk);
    Connection shop = environments.connect(clerk);
    drawMany(shop, 100);
    assertThat(rows(owner, VERSION)).containsExactly("1");

    String upgrade = rowhold("ddl", "--upgrade").succeeded();
    execute(owner, upgrade, upgrade);
    drawMany(shop, 200);
    assertThat(rows(owner, VERSION)).containsExactly("2");
  }

  @OnPostgres
  void anUpgradeJoinsTheSeriesOfACaseBlindScopeAndRenewsTheTriggers(Environments environments)
      throws IOException, SQLException {
    String locator = environments.locator();
    Connection owner = restore(environments, locator, "format-1");
    execute(
        owner,
        """
        CREATE TABLE public.note (id integer PRIMARY KEY, branch varchar(4), num integer);
        COMMENT ON COLUMN public.note.branch IS 'Rowhold: NOT_CASESPECIFIC';
        INSERT INTO rowhold.counters (id, schema_name, name, table_schema, table_name, column_name, scopes, method,
          cache_size, start_with, increment_by, max_value, time_zone, assign_on)
        VALUES (7, 'public', 'notes', 'public', 'note', 'num', 'branch', 'ROW', 1, 1, 1, 99, 'UTC', 'ON_INSERT');
        SELECT rowhold.install_counter_triggers(7);
        INSERT INTO public.note (id, branch) VALUES (1, 'n'), (2, 'n'), (3, 'N');
        ALTER TABLE public.receipt RENAME TO slip
        """);

    Connection shop = environments.connect(locator);

    execute(
        owner,
        "INSERT INTO public.note (id, branch) VALUES (1, 'N'), (4, 'N') ON CONFLICT DO NOTHING",
        "INSERT INTO public.slip (id) VALUES (2)");
    assertThat(rows(shop, "SELECT num FROM note ORDER BY id")).containsExactly("1", "2", "1", "3");
    assertThat(rows(shop, "SELECT num FROM slip ORDER BY id")).containsExactly("100", "110");
    assertThat(rows(shop, "CHECK COUNTER notes")).containsExactly("duplicate|N|NULL|1|1");
  }

  @OnPostgres
  void anUpgradeLeavesTheFunctionsOfANewSchema(Environments environments)
      throws IOException, SQLException {
    String functions =
        "SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'rowhold'::regnamespace AND NOT starts_with(proname, 'number_as_owner_') ORDER BY 1";
    Connection upgraded = restore(environments, environments.locator(), "format-1");
    execute(upgraded, rowhold("ddl", "--upgrade").succeeded());
    Connection fresh =
        environments.closeLater(DriverManager.getConnection("jdbc:" + environments.locator()));
    execute(fresh, rowhold("ddl").succeeded());

    assertThat(rows(upgraded, functions)).isEqualTo(rows(fresh, functions));
  }

  private static Connection restore(Environments environments, String locator, String format)
      throws IOException, SQLException {
    Connection owner = environments.closeLater(DriverManager.getConnection("jdbc:" + locator));
    execute(owner, Files.readString(STORED.resolveSibling(format).resolve("postgresql.sql")));
    return owner;
  }

  private static void drawMany(Connection shop, int firstId) throws SQLException {
    shop.setAutoCommit(false);
    for (int id = firstId; id < firstId + 50; id++) {
      execute(
          shop,
          "INSERT INTO invoice (id, issued) VALUES (" + id + ", DATE '2031-06-01')",
          "INSERT INTO receipt (id) VALUES (" + id + ")",
          "INSERT INTO purchase VALUES (1, NEXT VALUE FOR purchases(1))");
    }
    shop.setAutoCommit(true);
    for (String counter : List.of("invoices", "receipts", "purchases")) {
      assertThat(rows(shop, "CHECK COUNTER " + counter)).as(counter).isEmpty();
    }
  }

  private static void assertWhole(Environments environments, String locator) throws SQLException {
    assertThat(rowhold("env", "show", locator, "--format", "csv").succeeded()).contains(",7,70,");
    try (Connection shop = environments.connect(locator)) {
      assertTablesKeepRowsAndRules(shop);
      assertCountersGoOn(shop);
      assertThat(rows(shop, "CALL grant_credit(0.01, granted)")).containsExactly("2");
      execute(shop, "INSERT INTO job (task) VALUES ('new')");
      for (String task : List.of("print", "archive", "new")) {
        assertThat(rows(shop, "SELECT AND CONSUME TOP 1 task FROM job")).containsExactly(task);
      }
    }
  }

  private static void assertTablesKeepRowsAndRules(Connection shop) throws SQLException {
    execute(shop, "INSERT INTO customer (name, code) VALUES ('Bo', 'cd34')");
    assertThat(rows(shop, "SELECT * FROM customer ORDER BY id"))
        .containsExactly("1|Ångström|AB12|1234567890.12|2030-02-28|1", "2|Bo|CD34|NULL|NULL|0");
    assertThat(rows(shop, "SELECT id FROM customer WHERE name = 'BO'")).containsExactly("2");
    assertThat(rows(shop, "SELECT name FROM solvent")).containsExactly("Ångström");
  }

  private static void assertCountersGoOn(Connection shop) throws SQLException {
    execute(
        shop,
        "INSERT INTO invoice (id, issued) VALUES (4, DATE '2030-06-01'), (5, DATE '2031-06-01')",
        "INSERT INTO receipt (id) VALUES (2)",
        "INSERT INTO purchase VALUES (1, NEXT VALUE FOR purchases(1))",
        """
        INSERT INTO ticket VALUES (NEXT VALUE FOR by_max, NEXT VALUE FOR by_sequence,
          NEXT VALUE FOR by_itself, NEXT VALUE FOR by_rule)
        """);
    assertThat(rows(shop, "SELECT code FROM invoice ORDER BY id"))
        .containsExactly(
            "INV-2030-0001", "INV-2031-0001", "INV-2031-0002", "INV-2030-0002", "INV-2031-0003");
    assertThat(rows(shop, "SELECT num FROM receipt ORDER BY id")).containsExactly("100", "110");
    assertThat(rows(shop, "SELECT num FROM purchase ORDER BY num")).containsExactly("1", "2");
    assertThat(rows(shop, "SELECT * FROM ticket ORDER BY highest"))
        .containsExactly("1|1|1|2", "2|2|2|4");
    for (String counter : List.of("invoices", "receipts", "purchases", "by_max", "by_sequence")) {
      assertThat(rows(shop, "CHECK COUNTER " + counter)).as(counter).isEmpty();
    }
  }
}
