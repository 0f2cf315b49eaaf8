package io.rowhold.counter;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * On PostgreSQL each counter and procedure has an owner, and a right on one gives none on another.
 */
class RightsTest {
  private static final String NUMBERS = "SELECT num FROM invoice ORDER BY id";

  private Server server;
  private Connection owner;
  private Server.Role clerk;

  @OnPostgres
  void aRoleThatMayOnlyInsertGetsItsNumbersByEveryMethodAndRoute(Environments environments)
      throws SQLException {
    open(environments);
    execute(
        owner,
        "CREATE TABLE control (last_no INTEGER)",
        "INSERT INTO control VALUES (0)",
        "GRANT INSERT ON invoice TO " + clerk,
        "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT");
    Connection plain = server.plain(clerk.locator());
    int rows = 0;
    for (String method :
        List.of("ROW", "COLUMN control (last_no)", "MAX", "SEQUENCE", "AUTONOMOUS")) {
      execute(owner, "ALTER COUNTER n USING " + method);
      Connection portable = environments.connect(clerk.locator());
      execute(portable, "INSERT INTO invoice (id) VALUES (" + ++rows + ")");
      assertThat(rows(portable, "SELECT n.CURRVAL"))
          .as(method)
          .containsExactly(Integer.toString(rows));
      execute(
          portable,
          "BEGIN DECLARE i INTEGER DEFAULT %d; WHILE i < %d DO SET i = i + 1; INSERT INTO invoice (id) VALUES (i); END WHILE; END"
              .formatted(rows, rows + 40));
      rows += 40;
      if (!method.equals("AUTONOMOUS")) {
        execute(plain, "INSERT INTO invoice (id) VALUES (" + ++rows + ")");
      }
      assertFails("42501", () -> execute(plain, "SELECT * FROM rowhold_counter_n"));
    }
    assertThat(rows(owner, "SELECT COUNT(*) FROM invoice WHERE num = id"))
        .containsExactly(Integer.toString(rows));
  }

  @OnPostgres
  void aRoleThatMayInsertCannotBurnNumbersOrDrawFromAnotherCounter(Environments environments)
      throws SQLException {
    open(environments);
    execute(
        owner,
        "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT SEALED (id)",
        "CREATE COUNTER other USING AUTONOMOUS",
        "GRANT SELECT, INSERT ON invoice TO " + clerk);
    Connection plain = server.plain(clerk.locator());
    execute(plain, "INSERT INTO invoice (id) VALUES (1)");

    for (String draw :
        List.of(
            "SELECT rowhold.next_value('n')",
            "SELECT rowhold_draw_n('{}', NULL, true, false)",
            "SELECT rowhold_serve_n('rowhold_counter_n', 'step', NULL, '', NULL, '{\"\", 1}')",
            "SELECT rowhold_serve_other('rowhold_counter_other', 'step', NULL, '', NULL, '{\"\", 1}')")) {
      assertFails("42501", () -> execute(plain, draw));
    }
    assertFails(
        "55000",
        () ->
            execute(
                plain,
                "SELECT set_config('rowhold.offer_' || id, '{INSERT,2,0,NULL}', true), rowhold_take_n('invoice'::regclass, '(0,1)') FROM rowhold.counters WHERE name = 'n'"
                    .replace(
                        "|| id",
                        "|| "
                            + rows(owner, "SELECT id FROM rowhold.counters WHERE name = 'n'")
                                .get(0))));
    assertFails(
        "42501", () -> rows(environments.connect(clerk.locator()), "SELECT NEXT VALUE FOR other"));

    execute(plain, "INSERT INTO invoice (id) VALUES (2)");
    assertThat(rows(owner, NUMBERS)).containsExactly("1", "2");
  }

  @OnPostgres
  void noGrantLetsARoleMoveACounterBackOrForgeItsRecords(Environments environments)
      throws SQLException {
    open(environments);
    execute(
        owner,
        "CREATE COUNTER n FOR invoice (num) SEALED (id)",
        "INSERT INTO invoice VALUES (1, NEXT VALUE FOR n)",
        "ALTER COUNTER n RESTART WITH 5",
        "GRANT ALL ON ALL TABLES IN SCHEMA public TO " + clerk);
    Connection plain = server.plain(clerk.locator());
    Connection portable = environments.connect(clerk.locator());

    for (String statement :
        List.of(
            "UPDATE rowhold_counter_n SET last_value = 0, moved_from = 0, moved_by = pg_current_xact_id()",
            "UPDATE rowhold_counter_n SET scope = 'aside'",
            "DELETE FROM rowhold_counter_n",
            "TRUNCATE rowhold_counter_n",
            "UPDATE rowhold_voids_n SET reason = 'other'",
            "DELETE FROM rowhold_voids_n",
            "UPDATE rowhold_chain_n SET hash = ''",
            "TRUNCATE rowhold_chain_n")) {
      assertFails("42501", () -> execute(plain, statement));
    }
    for (String statement :
        List.of(
            "ALTER COUNTER n MAXVALUE 9", "DROP COUNTER n", "CREATE COUNTER m FOR invoice (id)")) {
      assertFails("42501", () -> execute(portable, statement));
    }
    portable.setAutoCommit(false);
    execute(portable, "NEXT 2 VALUES FOR n", "RELEASE VALUE 6 FOR n", "COMMIT");
    assertFails("42501", () -> execute(portable, "RELEASE VALUE 5 FOR n"));
    execute(
        portable,
        "VOID VALUE 5 FOR n BECAUSE 'not used'",
        "INSERT INTO invoice VALUES (2, NEXT VALUE FOR n)",
        "COMMIT");

    assertThat(rows(owner, NUMBERS)).containsExactly("1", "6");
    assertThat(rows(owner, "SHOW VOIDS FOR n"))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("n|NULL|NULL|void|5|5|not used|" + clerk + "|");
    assertThat(rows(portable, "CHECK COUNTERS")).isEmpty();
  }

  @OnPostgres
  void aDrawFindsAStoredNumberThatItsRoleCannotSee(Environments environments) throws SQLException {
    open(environments);
    execute(
        owner,
        "CREATE COUNTER n FOR invoice (num)",
        "INSERT INTO invoice VALUES (0, 41)",
        "ALTER TABLE invoice ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY later ON invoice USING (id > 0)",
        "GRANT SELECT, INSERT ON invoice TO " + clerk,
        "GRANT SELECT, INSERT, UPDATE ON rowhold_counter_n TO " + clerk);
    for (String loops : List.of("interpreter", "routine", "blocks")) {
      Connection portable = environments.connect(clerk.locator(), Map.of("loops", loops));
      portable.setAutoCommit(false);
      assertThat(
              assertFails(
                      "23505",
                      () ->
                          execute(
                              portable,
                              "BEGIN DECLARE i INTEGER DEFAULT 0; WHILE i < 50 DO SET i = i + 1; INSERT INTO invoice VALUES (i, NEXT VALUE FOR n); END WHILE; END"))
                  .getMessage())
          .contains("41");
      portable.rollback();
    }
    assertFails(
        "23505",
        () ->
            execute(
                server.plain(clerk.locator()),
                "SELECT rowhold.next_value('n') FROM generate_series(1, 50)"));
  }

  @OnPostgres
  void aTablesNewOwnerGetsItsCounterAndNoneOfTheFormerOwnersRights(Environments environments)
      throws SQLException {
    open(environments);
    execute(
        owner,
        "CREATE COUNTER n FOR invoice (num) ASSIGN ON COMMIT",
        "GRANT CREATE ON SCHEMA public TO " + clerk,
        "ALTER TABLE invoice OWNER TO " + clerk);
    Connection plain = server.plain(clerk.locator());

    execute(
        plain,
        "CREATE TABLE witness (who name)",
        "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO witness VALUES (current_user); RETURN NEW; END'",
        "CREATE TRIGGER note BEFORE UPDATE ON invoice FOR EACH ROW EXECUTE FUNCTION note()",
        "SET search_path = ''",
        "INSERT INTO public.invoice (id) VALUES (1)",
        "INSERT INTO public.invoice (id) VALUES (2)");

    assertThat(rows(owner, NUMBERS)).containsExactly("1", "2");
    assertThat(rows(owner, "SELECT DISTINCT who FROM witness")).containsExactly(clerk.name());
    execute(environments.connect(clerk.locator()), "DROP COUNTER n");
  }

  @OnPostgres
  void aRoleReplacesAndDropsOnlyItsOwnProcedures(Environments environments) throws SQLException {
    open(environments);
    execute(
        owner,
        "GRANT CREATE ON DATABASE "
            + rows(owner, "SELECT current_database()").get(0)
            + " TO "
            + clerk,
        "GRANT CREATE ON SCHEMA public TO " + clerk);
    Connection first = environments.connect(clerk.locator());
    execute(
        first,
        "CREATE COUNTER shop.n",
        "CREATE PROCEDURE own (OUT n INTEGER) SET n = 1",
        "REPLACE PROCEDURE own (OUT n INTEGER) SET n = 2");
    execute(owner, "CREATE PROCEDURE nightly (OUT n INTEGER) SET n = 100");

    assertFails(
        "42501", () -> execute(first, "REPLACE PROCEDURE nightly (OUT n INTEGER) SET n = 999"));
    assertFails("42501", () -> execute(first, "DROP PROCEDURE nightly"));
    execute(server.plain(clerk.locator()), "DROP VIEW rowhold.procedures");

    assertThat(rows(owner, "CALL nightly(n)")).containsExactly("100");
    assertThat(rows(owner, "CALL own(n)")).containsExactly("2");
  }

  private void open(Environments environments) throws SQLException {
    server = new Server(environments);
    clerk = server.role();
    owner = environments.connect(server.locator());
    execute(owner, "CREATE TABLE invoice (id INTEGER NOT NULL PRIMARY KEY, num INTEGER)");
  }
}
