package io.rowhold.counter;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.CommandRun.rowholdReading;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import io.rowhold.testing.postgres.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;

/**
 * On PostgreSQL a counter also serves the clients, roles and tools that know nothing of Rowhold.
 */
class OtherClientsTest {
  private static final String TABLES =
      """
      CREATE TABLE branch (code CHAR(5) PRIMARY KEY, last_no INTEGER);
      INSERT INTO branch VALUES ('a,\\.', NULL);
      CREATE TABLE doc (
        branch CHAR(5), issued TIMESTAMPTZ, by_row VARCHAR(30), by_column INTEGER, by_max VARCHAR(30),
        by_sequence BIGINT, by_itself BIGINT, at_commit INTEGER NOT NULL);
      INSERT INTO doc VALUES ('a,\\.', '2031-06-01', 'a,\\./2031-010', 20, '(a,\\.)31.06+30', 40, 50, 60);
      """;

  private static final String COUNTERS =
      """
      CREATE COUNTER r FOR doc (by_row) PER (branch) FORMAT '{branch}/{YYYY}-{N:3}'
        RESET YEARLY BY issued AT TIME ZONE 'Europe/Oslo' ASSIGN ON INSERT;
      CREATE COUNTER c FOR doc (by_column) PER (branch) USING COLUMN branch (last_no) ASSIGN ON INSERT;
      CREATE COUNTER m FOR doc (by_max) PER (branch) USING MAX FORMAT '({branch}){YY}.{MM}+{N}'
        RESET YEARLY BY issued ASSIGN ON INSERT;
      CREATE COUNTER s FOR doc (by_sequence) USING SEQUENCE ASSIGN ON INSERT;
      CREATE COUNTER a FOR doc (by_itself) USING AUTONOMOUS ASSIGN ON INSERT;
      CREATE COUNTER late FOR doc (at_commit) PER (branch) RESET YEARLY BY issued ASSIGN ON COMMIT;
      """;

  private static final String INSERT =
      "INSERT INTO doc (branch, issued) VALUES ('a,\\.', '2031-07-01 12:00:00+00:00')";

  /** Only Rowhold can draw by AUTONOMOUS, so another client must bring that number. */
  private static final String INSERT_AROUND_AUTONOMOUS =
      "INSERT INTO doc (branch, issued, by_itself) VALUES ('a,\\.', '2031-07-01 12:00:00+00:00', 7)";

  private static final String NUMBERS =
      "SELECT by_row, by_column, by_max, by_sequence, by_itself, at_commit FROM doc WHERE at_commit > 60 ORDER BY at_commit";

  @TempDir Path folder;

  @OnPostgres
  void triggersAndRowholdShareEachSeries(Environments environments) throws SQLException {
    assertBothDraw(environments, defined(environments));
  }

  @OnPostgres
  void thePrintedScriptsMakeTheSameCounters(Environments environments) throws SQLException {
    String locator = environments.locator();
    execute(
        plain(environments, locator),
        rowhold("ddl").succeeded(),
        TABLES,
        rowholdReading("COMMIT;" + COUNTERS, "ddl", "-").succeeded());
    assertBothDraw(environments, locator);
  }

  @OnPostgres
  void aDumpRestoresEveryCounter(Environments environments) throws Exception {
    String copy = environments.locator();
    Path dump = folder.resolve("dump");
    Server.run("pg_dump", "--format=custom", "--file=" + dump, defined(environments));
    Server.run("pg_restore", "--exit-on-error", "--dbname=" + copy, dump.toString());
    assertBothDraw(environments, copy);
  }

  @OnPostgres
  void aRoleThatMayInsertNeedsNoGrantForAnyMethod(Environments environments) throws SQLException {
    String locator = defined(environments);
    String role = TestPostgres.shared().unusedName();
    Connection owner = plain(environments, locator);
    execute(owner, "CREATE ROLE " + role + " LOGIN PASSWORD 'drawer'");
    environments.closeLater(() -> execute(owner, "DROP OWNED BY " + role, "DROP ROLE " + role));
    execute(
        owner,
        "GRANT SELECT, INSERT ON doc TO " + role,
        "GRANT SELECT ON rowhold_counter_late, rowhold_voids_late TO " + role);
    assertBothDraw(
        environments,
        locator + (locator.contains("?") ? "&" : "?") + "user=" + role + "&password=drawer");
  }

  @OnPostgres
  void anyLanguageDrawsWithAFunction(Environments environments) throws SQLException {
    String locator = defined(environments);
    Connection plain = plain(environments, locator);
    assertThat(
            rows(
                plain,
                "SELECT rowhold.next_value('R', 'a,\\. ', '2030-12-31 23:30:00Z'), rowhold.next_value('public.s')"))
        .containsExactly("a,\\./2031-011|41");
    assertFails("42704", () -> rows(plain, "SELECT rowhold.next_value('nothing')"));
    assertFails("42601", () -> rows(plain, "SELECT rowhold.next_value('r')"));
    assertFails("0A000", () -> rows(plain, "SELECT rowhold.next_value('a')"));
  }

  @OnPostgres
  void aRowIsFollowedIntoAnotherPartitionBeforeItIsNumbered(Environments environments)
      throws SQLException {
    String locator = environments.locator();
    Connection plain = plain(environments, locator);
    execute(
        plain,
        "CREATE TABLE part (side INTEGER, num BIGINT) PARTITION BY LIST (side)",
        "CREATE TABLE part_1 PARTITION OF part FOR VALUES IN (1)",
        "CREATE TABLE part_2 PARTITION OF part FOR VALUES IN (2)");
    Connection rowhold = environments.connect(locator);
    execute(rowhold, "CREATE COUNTER n FOR part (num) ASSIGN ON COMMIT");
    execute(
        plain,
        "BEGIN; INSERT INTO part (side) VALUES (1), (2); UPDATE part SET side = 2; COMMIT",
        "UPDATE part SET num = NULL");
    assertThat(rows(plain, "SELECT num FROM part_2 ORDER BY num")).containsExactly("1", "2");
    assertThat(rows(rowhold, "CHECK COUNTER n")).isEmpty();
    execute(rowhold, "DROP COUNTER n");
    assertThat(rows(plain, "SELECT tgname FROM pg_trigger WHERE tgname <> 'keep_values'"))
        .isEmpty();
  }

  @OnPostgres
  void aStoredLocatorLosesItsPassword(Environments environments) throws SQLException {
    String store = environments.locator();
    Connection connection = environments.connect(environments.locator());
    execute(
        connection,
        "CREATE COUNTER n USING AUTONOMOUS IN '"
            + store
            + (store.contains("?") ? "&" : "?")
            + "password=secret'");
    assertThat(rows(connection, "SELECT locator, n.NEXTVAL FROM rowhold.counters"))
        .singleElement()
        .asString()
        .endsWith("|1")
        .doesNotContain("password");
  }

  private static void assertBothDraw(Environments environments, String locator)
      throws SQLException {
    try (Connection rowhold = environments.connect(locator);
        Connection plain = plain(environments, locator)) {
      execute(plain, INSERT_AROUND_AUTONOMOUS);
      execute(rowhold, INSERT);
      execute(plain, INSERT_AROUND_AUTONOMOUS);
      assertThat(rows(plain, NUMBERS))
          .containsExactly(
              "a,\\./2031-011|21|(a,\\.)31.07+31|41|7|61",
              "a,\\./2031-012|22|(a,\\.)31.07+32|42|51|62",
              "a,\\./2031-013|23|(a,\\.)31.07+33|43|7|63");
      assertThat(rows(rowhold, "SELECT late.CURRVAL, s.CURRVAL")).containsExactly("62|42");
      assertThat(rows(rowhold, "CHECK COUNTER late")).containsExactly("gap|a\\,\\\\.|2031|1|59");
    }
  }

  private static String defined(Environments environments) throws SQLException {
    String locator = environments.locator();
    execute(plain(environments, locator), TABLES);
    execute(environments.connect(locator), COUNTERS.strip().split(";"));
    return locator;
  }

  private static Connection plain(Environments environments, String locator) throws SQLException {
    return environments.closeLater(DriverManager.getConnection("jdbc:" + locator));
  }
}
