package io.rowhold.stored;

import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The schema rowhold of format version 1 is upgraded whole, by a role that may, and beside other
 * clients.
 */
class UpgradeTest {
  private static final String VERSION = "SELECT format_version FROM rowhold.environment";

  private Server server;
  private Connection administrator;

  @OnPostgres
  void anotherRoleIsToldTheCommandAndKeepsItsGrants(Environments environments) throws Exception {
    restore(environments);
    Server.Role clerk = server.role();
    execute(
        administrator,
        "GRANT ALL ON ALL TABLES IN SCHEMA public TO " + clerk,
        "GRANT SELECT, INSERT, UPDATE ON rowhold.counter_values TO " + clerk,
        "GRANT USAGE, SELECT ON ALL SEQUENCES IN SCHEMA public, rowhold TO " + clerk,
        "ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC");

    assertThat(assertFails("08001", () -> environments.connect(clerk.locator())).getMessage())
        .contains("rowhold ddl --upgrade");
    assertThat(rows(administrator, VERSION)).containsExactly("1");

    execute(administrator, rowhold("ddl", "--upgrade").succeeded());
    StoredFormatsTest.assertWhole(environments, clerk.locator());
    assertFails(
        "42501",
        () ->
            execute(
                server.plain(clerk.locator()),
                "UPDATE rowhold_counter_invoices SET last_value = 0"));
    assertThat(
            assertFails(
                    "55000", () -> execute(administrator, rowhold("ddl", "--upgrade").succeeded()))
                .getMessage())
        .contains("needs no upgrade");
  }

  @OnPostgres
  void writersGoOnMeanwhileAndNoneFails(Environments environments) throws Exception {
    restore(environments);
    Connection writer = server.plain(server.locator());
    AtomicBoolean upgraded = new AtomicBoolean();
    CompletableFuture<Integer> written =
        CompletableFuture.supplyAsync(() -> write(writer, upgraded));

    Connection shop = environments.connect(server.locator());
    upgraded.set(true);

    assertThat(
            rows(
                shop,
                "SELECT COUNT(DISTINCT code) FROM invoice WHERE id >= 100 AND "
                    + written.get()
                    + " > 0"))
        .containsExactly(written.get().toString());
    assertThat(rows(shop, "CHECK COUNTERS")).isEmpty();
  }

  @OnPostgres
  void itJoinsSpellingsFollowsRenamesAndKeepsWhatHasNoTableOrSchema(Environments environments)
      throws Exception {
    restore(environments);
    execute(
        administrator,
        """
        CREATE TABLE public.note (id integer PRIMARY KEY, branch varchar(4), num integer);
        COMMENT ON COLUMN public.note.branch IS 'Rowhold: NOT_CASESPECIFIC';
        INSERT INTO rowhold.counters (id, schema_name, name, table_schema, table_name, column_name, scopes, method,
          cache_size, start_with, increment_by, max_value, time_zone, assign_on)
        VALUES (7, 'public', 'notes', 'public', 'note', 'num', 'branch', 'ROW', 1, 1, 1, 99, 'UTC', 'ON_INSERT'),
          (8, 'nowhere', 'left', 'public', 'dropped', 'num', '', 'ROW', 1, 1, 1, 99, 'UTC', 'ON_INSERT');
        INSERT INTO rowhold.counter_values VALUES (8, '', '', 41), (0, 'lib,a', '', 5);
        INSERT INTO rowhold.procedures VALUES ('p', 'nowhere', 'CREATE PROCEDURE p (OUT t VARCHAR(9)) SET t = ''$source$''');
        SELECT rowhold.install_counter_triggers(7);
        INSERT INTO public.note (id, branch) VALUES (1, 'n'), (2, 'n'), (3, 'N');
        ALTER TABLE public.receipt RENAME TO slip;
        ALTER TABLE public.slip RENAME num TO slip_no
        """);

    Connection shop = environments.connect(server.locator());

    execute(
        administrator,
        "INSERT INTO public.note (id, branch) VALUES (1, 'N'), (4, 'N') ON CONFLICT DO NOTHING",
        "INSERT INTO public.slip (id) VALUES (2)");
    assertThat(rows(shop, "SELECT num FROM note ORDER BY id")).containsExactly("1", "2", "1", "3");
    assertThat(rows(shop, "SELECT slip_no FROM slip ORDER BY id")).containsExactly("100", "110");
    assertThat(rows(shop, "CHECK COUNTERS")).containsExactly("notes|duplicate|N|NULL|1|1");
    assertThat(rows(administrator, "SELECT rowhold.next_value('nowhere.left')"))
        .containsExactly("42");
    assertThat(rows(shop, "CALL nowhere.p(t)")).containsExactly("$source$");
    assertThat(rows(shop, "CALL NUMGEN('a', 1, 'lib', v)")).containsExactly("6");
  }

  @OnPostgres
  void aQueueKeepsItsOrderAndGainsTheSharedClockAndAReplicaIdentity(Environments environments)
      throws Exception {
    restore(environments);
    execute(
        administrator,
        "SET TIME ZONE 'Pacific/Auckland'",
        "INSERT INTO job (task) VALUES ('east')",
        "INSERT INTO job VALUES ('2999-01-01', 'last')",
        "CREATE PUBLICATION everything FOR ALL TABLES");
    Connection shop = environments.connect(server.locator());
    execute(shop, "SET TIME ZONE 'America/New_York'", "INSERT INTO job (task) VALUES ('west')");
    for (String task : List.of("print", "archive", "east", "west", "last")) {
      assertThat(rows(shop, "SELECT AND CONSUME TOP 1 task FROM job")).containsExactly(task);
    }
  }

  @OnPostgres
  void itLeavesTheFunctionsOfANewSchema(Environments environments) throws Exception {
    String functions =
        "SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'rowhold'::regnamespace ORDER BY 1";
    restore(environments);
    execute(administrator, rowhold("ddl", "--upgrade").succeeded());
    Connection fresh = new Server(environments).administrator();
    execute(fresh, rowhold("ddl").succeeded());

    assertThat(rows(administrator, functions)).isEqualTo(rows(fresh, functions));
  }

  private static int write(Connection writer, AtomicBoolean upgraded) {
    int rows = 0;
    try {
      for (int afterwards = 0; afterwards < 5; afterwards += upgraded.get() ? 1 : 0) {
        execute(
            writer,
            "BEGIN; INSERT INTO receipt (id) VALUES (%1$d); INSERT INTO invoice (id, issued) VALUES (%1$d, '2031-05-05'); COMMIT"
                .formatted(100 + rows++));
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return rows;
  }

  private void restore(Environments environments) throws IOException, SQLException {
    server = new Server(environments);
    administrator = server.administrator();
    execute(
        administrator,
        Files.readString(Path.of("src/test/resources/format-1/postgresql.sql")),
        "RESET search_path");
  }
}
