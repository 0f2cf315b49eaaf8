package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** No statement acts on what another client, or a function, has changed just before it. */
class StaleKnowledgeTest {
  private static final String BALANCES =
      "SELECT (SELECT balance FROM north.account), (SELECT balance FROM south.account)";

  private Server server;
  private Connection other;

  @OnPostgres
  void aCursorWritesTheTenantThatWasChosenLast(Environments environments) throws SQLException {
    for (String dialect : List.of("native", "portable")) {
      for (String choice :
          List.of(
              "SET search_path = %s",
              "SELECT public.enter('%s')", "INSERT INTO public.visit VALUES ('%s')")) {
        Connection connection = tenants(environments, Map.of("dialect", dialect));
        connection.setAutoCommit(false);
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT id, balance FROM account",
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_UPDATABLE);
        for (int turn = 0; turn < 6; turn++) {
          execute(connection, choice.formatted(turn % 2 == 0 ? "north" : "south"));
          try (ResultSet row = query.executeQuery()) {
            row.next();
            row.updateInt(2, row.getInt(2) - 1);
            row.updateRow();
          }
          if (turn == 2) {
            connection.commit();
          }
        }
        connection.commit();
        assertThat(rows(other, BALANCES)).as("%s, %s", dialect, choice).containsExactly("97|97");
      }
    }
  }

  @OnPostgres
  void tablesCountersAndProceduresFollowAPathThatATriggerSets(Environments environments)
      throws SQLException {
    Connection connection = tenants(environments, Map.of());
    execute(
        connection,
        "CREATE COUNTER north.n USING SEQUENCE CACHE 10",
        "CREATE COUNTER south.n USING SEQUENCE CACHE 10 START WITH 500",
        "CREATE PROCEDURE north.place (OUT word VARCHAR(5)) SET word = 'north'",
        "CREATE PROCEDURE south.place (OUT word VARCHAR(5)) SET word = 'south'");
    List<String> seen = new ArrayList<>();
    for (String tenant : List.of("north", "south", "north")) {
      for (String statement :
          List.of(
              "SELECT n.NEXTVAL / 100",
              "CALL place(word)",
              "UPDATE account SET balance = balance - 1 WHERE id = 1 RETURNING balance")) {
        execute(
            connection,
            "INSERT INTO public.visit VALUES ('"
                + (tenant.equals("north") ? "south" : "north")
                + "')");
        rows(connection, statement.replace("- 1", "- 0"));
        execute(connection, "INSERT INTO public.visit VALUES ('" + tenant + "')");
        seen.addAll(rows(connection, statement));
      }
    }
    assertThat(seen).containsExactly("0", "north", "99", "5", "south", "99", "0", "north", "98");
  }

  @OnPostgres
  void aLoopFollowsThePathThatItsOwnFunctionSets(Environments environments) throws SQLException {
    for (String way : List.of("interpreter", "routine", "blocks")) {
      execute(
          tenants(environments, Map.of("loops", way)),
          "SET search_path = north",
          """
          BEGIN
            DECLARE i INTEGER DEFAULT 0;
            DECLARE path VARCHAR(20);
            WHILE i < 9 DO
              SET i = i + 1;
              SELECT public.enter(CASE WHEN MOD(i, 3) = 0 THEN 'south' ELSE 'north' END) INTO path;
              UPDATE account SET balance = balance - 1 WHERE id = 1;
            END WHILE;
          END""");
      assertThat(rows(other, BALANCES)).as(way).containsExactly("94|97");
    }
  }

  @OnPostgres
  void aPathThatARollbackTakesBackIsGone(Environments environments) throws SQLException {
    Connection connection = tenants(environments, Map.of());
    execute(
        connection,
        "SET search_path = north",
        "BEGIN WORK",
        "SELECT public.enter('south')",
        "SELECT balance FROM account",
        "ROLLBACK",
        "UPDATE account SET balance = 1 WHERE id = 1");

    assertThat(rows(other, BALANCES)).containsExactly("1|100");
  }

  @OnPostgres
  void aValueIsStoredInTheTypeThatItsColumnHasNow(Environments environments) throws SQLException {
    Connection connection = tenants(environments, Map.of());
    for (String value : List.of("007", "bond")) {
      for (String write :
          List.of(
              "INSERT INTO agent VALUES ((SELECT MAX(id) + 1 FROM agent), ?)",
              "UPDATE agent SET code = ? WHERE id = 1")) {
        execute(
            other,
            "DROP TABLE IF EXISTS agent",
            "CREATE TABLE agent (id integer PRIMARY KEY, code integer)",
            "INSERT INTO agent VALUES (1, NULL)");
        try (PreparedStatement statement = connection.prepareStatement(write)) {
          // By then the server has prepared the check, which no longer reads the catalog.
          statement.setString(1, "0");
          for (int run = 0; run < 30; run++) {
            statement.executeUpdate();
          }
          execute(other, "ALTER TABLE agent ALTER code TYPE text");
          statement.setString(1, value);
          statement.executeUpdate();
        }
        assertThat(rows(other, "SELECT max(code) FROM agent")).as(write).containsExactly(value);
      }
    }
  }

  @OnPostgres
  void aPreparedWriteRoundsToTheScaleThatItsColumnHasNow(Environments environments)
      throws SQLException {
    Connection connection = tenants(environments, Map.of());
    execute(
        other,
        "CREATE TABLE fee (id integer PRIMARY KEY, amount numeric(9,1))",
        "INSERT INTO fee VALUES (1, 0)");
    PreparedStatement update =
        connection.prepareStatement("UPDATE fee SET amount = ? WHERE id = 1");
    update.setString(1, "1.11111");
    for (int scale = 2; scale < 6; scale++) {
      connection.setAutoCommit(scale % 2 == 0);
      for (int run = 0; run < 31; run++) {
        if (run == 30) {
          execute(other, "ALTER TABLE fee ALTER amount TYPE numeric(9," + scale + ")");
        }
        update.executeUpdate();
        if (!connection.getAutoCommit()) {
          connection.commit();
        }
      }
      assertThat(rows(other, "SELECT amount FROM fee")).containsExactly("1." + "1".repeat(scale));
    }
  }

  @OnPostgres
  void aStatementThatWaitsForDdlSeesIt(Environments environments) throws Exception {
    Connection connection = tenants(environments, Map.of());
    execute(other, "CREATE TABLE agent (code integer)");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO agent VALUES (?)");
    insert.setString(1, "007");
    insert.executeUpdate();
    other.setAutoCommit(false);
    execute(other, "ALTER TABLE agent ALTER code TYPE text");
    FutureTask<Integer> waiting = new FutureTask<>(insert::executeUpdate);
    new Thread(waiting).start();
    while (rows(other, "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'agent'::regclass")
        .isEmpty()) {
      Thread.sleep(5);
    }
    other.commit();

    assertThat(waiting.get()).isOne();
    assertThat(rows(other, "SELECT code FROM agent ORDER BY 1")).containsExactly("007", "7");
    other.setAutoCommit(true);
  }

  @OnPostgres
  void aProcedureThatAnotherProcessReplacesIsCalledAsItIsNow(Environments environments)
      throws SQLException {
    Connection connection = tenants(environments, Map.of());
    execute(connection, "CREATE PROCEDURE version (OUT n INTEGER) SET n = 1");
    connection.setAutoCommit(false);
    for (int version = 1; version < 4; version++) {
      rows(connection, "SELECT balance FROM north.account");
      assertThat(rows(connection, "CALL version(n)")).containsExactly("" + version);
      execute(
          other,
          "DO $$ BEGIN EXECUTE replace(pg_get_functiondef('rowhold_procedure_version'::regproc), 'n = %d', 'n = %d'); END $$"
              .formatted(version, version + 1));
    }
  }

  @OnPostgres
  void aTableThatComesEarlierOnThePathIsFoundAtOnce(Environments environments) throws SQLException {
    Connection connection = tenants(environments, Map.of());
    execute(connection, "SET search_path = public, south");
    assertThat(rows(connection, "SELECT balance FROM account WHERE id = 1")).containsExactly("100");

    execute(other, "CREATE TABLE public.account AS SELECT 1 AS id, 5 AS balance");

    assertThat(rows(connection, "SELECT balance FROM account WHERE id = 1")).containsExactly("5");
  }

  /** A new database with two tenants, and a function and a trigger that choose one. */
  private Connection tenants(Environments environments, Map<String, String> options)
      throws SQLException {
    server = new Server(environments);
    other = server.administrator();
    for (String tenant : List.of("north", "south")) {
      execute(
          other,
          "CREATE SCHEMA %1$s; CREATE TABLE %1$s.account (id integer PRIMARY KEY, balance integer); INSERT INTO %1$s.account VALUES (1, 100)"
              .formatted(tenant));
    }
    execute(
        other,
        "CREATE FUNCTION enter(name text) RETURNS text LANGUAGE sql AS $$ SELECT set_config('search_path', name, false) $$",
        "CREATE TABLE visit (tenant text)",
        "CREATE FUNCTION visited() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM public.enter(NEW.tenant); RETURN NEW; END'",
        "CREATE TRIGGER visited AFTER INSERT ON visit FOR EACH ROW EXECUTE FUNCTION visited()");
    return environments.connect(server.locator(), options);
  }
}
