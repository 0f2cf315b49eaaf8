package io.rowhold.stored;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Environments that each format version stored, from {@code made-by.sql}, open whole and go on. */
class StoredFormatsTest {
  private static final Path STORED = Path.of("src/test/resources");
  private static final List<String> FORMATS = List.of("format-1", "format-2");
  private static final String VERSION = "SELECT format_version FROM rowhold.environment";

  @TempDir Path scratch;

  @OnEmbedded
  void aFolderOfEachFormatOpens(Environments environments) throws IOException, SQLException {
    for (String format : FORMATS) {
      Path folder = Files.createDirectory(scratch.resolve(format));
      for (String file : List.of("environment.properties", "database.mv.db")) {
        Files.copy(STORED.resolve(format).resolve("embedded").resolve(file), folder.resolve(file));
      }
      assertWhole(environments, folder.toString());
      assertRecordsGoOn(environments, folder.toString(), format);
    }
  }

  @OnEmbedded
  void aBackupIsRestored(Environments environments) throws SQLException {
    Path folder = scratch.resolve("shop");
    rowhold("env", "restore", STORED.resolve("format-1/backup.zip"), folder).succeeded();

    assertWhole(environments, folder.toString());
  }

  @OnPostgres
  void aDumpOfEachFormatIsRestoredAndUpgraded(Environments environments)
      throws IOException, SQLException {
    for (String format : FORMATS) {
      Server server = new Server(environments);
      execute(
          server.administrator(),
          Files.readString(STORED.resolve(format).resolve("postgresql.sql")));

      assertWhole(environments, server.locator());
      assertRecordsGoOn(environments, server.locator(), format);
      assertThat(rows(server.administrator(), VERSION)).containsExactly("2");
    }
  }

  /** Version 1 had no records, and must be able to start them. */
  private static void assertRecordsGoOn(Environments environments, String locator, String format)
      throws SQLException {
    try (Connection shop = environments.connect(locator)) {
      execute(
          shop,
          "DELETE FROM invoice WHERE id = 2",
          "VOID VALUE 'INV-2031-0001' FOR invoices BECAUSE 'withdrawn'");
      if (!format.equals("format-1")) {
        execute(shop, "UPDATE voucher SET status = 'posted'");
        assertThat(rows(shop, "SELECT code FROM voucher ORDER BY id"))
            .containsExactly("V2030-1", "2030-31/050", "2030-31/051");
        assertFails("23514", () -> execute(shop, "UPDATE voucher SET total = 0 WHERE id = 1"));
        assertThat(rows(shop, "SELECT code, third, amount, '' || sold FROM shown_price"))
            .containsExactly("AB|0.50|1.50|01/02/2031");
        assertFails("23514", () -> execute(shop, "UPDATE price SET code = 'a'"));
        execute(shop, "EXEC enter_price(2, 4)");
        assertThat(rows(shop, "SELECT id, doubled FROM price_change")).containsExactly("2|8");
        assertThat(rows(shop, "SELECT sent FROM reminder ORDER BY id"))
            .containsExactly("1", "0", "0");
        assertThat(StoppedJob.goOn(shop.unwrap(Session.class)).done()).isEqualTo(3);
        assertThat(rows(shop, "SELECT sent FROM reminder")).containsExactly("1", "1", "1");
      }
      assertThat(rows(shop, "CHECK COUNTERS")).isEmpty();
    }
  }

  static void assertWhole(Environments environments, String locator) throws SQLException {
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
