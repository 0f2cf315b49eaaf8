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
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** On PostgreSQL, neither who writes a row nor how the session is set up changes its number. */
class SessionsAndRolesTest {
  private static final String NUMBERS = "SELECT num FROM invoice ORDER BY id";

  private String role;
  private Connection owner;
  private Connection rowhold;

  @OnPostgres
  void whatGoesByTheHighestNumberIsRefusedBehindARowPolicy(Environments environments)
      throws SQLException {
    String clerk = open(environments);
    execute(rowhold, "CREATE COUNTER n FOR invoice (num) USING MAX ASSIGN ON INSERT");
    execute(
        owner,
        "INSERT INTO invoice (id) VALUES (1), (2)",
        "GRANT CREATE ON SCHEMA public TO " + role,
        "ALTER TABLE invoice OWNER TO "
            + role
            + ", ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
        "CREATE POLICY own_rows ON invoice USING (author = current_user)");
    Connection plain = plain(environments, clerk);
    Connection hidden = environments.connect(clerk);

    assertFails("42501", () -> execute(plain, "INSERT INTO invoice (id) VALUES (3)"));
    for (String statement :
        List.of(
            "INSERT INTO invoice (id, num) VALUES (4, NEXT VALUE FOR n)",
            "CREATE COUNTER m FOR invoice (id)",
            "ALTER COUNTER n USING ROW",
            "RESYNC COUNTER n",
            "CHECK COUNTER n")) {
      assertThat(assertFails("42501", () -> execute(hidden, statement)).getMessage())
          .contains("row policy");
    }
    assertThat(rows(owner, NUMBERS)).containsExactly("1", "2");
  }

  @OnPostgres
  void aPrintedScriptSpellsEachSeriesAsADrawDoes(Environments environments) throws SQLException {
    open(environments);
    execute(
        rowhold,
        "CREATE TABLE visit (seen DATE, branch VARCHAR(4) NOT CASESPECIFIC, num INTEGER)",
        "INSERT INTO visit VALUES ('2020-03-01', 'N', 1), ('2020-03-01', 'n', 2)");
    String script =
        rowholdReading(
                "CREATE COUNTER n FOR visit (num) PER (seen, branch) ASSIGN ON INSERT;", "ddl", "-")
            .succeeded();

    // The driver puts up with another style only between two of its round trips.
    execute(
        owner,
        rowhold("ddl").succeeded(),
        "DO $script$ BEGIN SET datestyle = 'German, DMY'; EXECUTE $text$"
            + script
            + "$text$; INSERT INTO visit VALUES ('2020-03-01', 'n '); RESET datestyle; END $script$");
    execute(rowhold, "INSERT INTO visit (seen, branch) VALUES ('2020-03-01', 'n')");

    assertThat(rows(owner, "SELECT num FROM visit ORDER BY num"))
        .containsExactly("1", "2", "3", "4");
    assertThat(rows(owner, "SELECT count(*) FROM pg_indexes WHERE tablename = 'visit'"))
        .containsExactly("1");
  }

  @OnPostgres
  void aRowOfASecurityDefinerFunctionIsNumberedAtCommit(Environments environments)
      throws SQLException {
    String clerk = open(environments);
    execute(rowhold, "CREATE COUNTER n FOR invoice (num) ASSIGN ON COMMIT");
    execute(
        owner,
        "CREATE FUNCTION add_invoice(integer) RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path = public AS 'INSERT INTO invoice (id) VALUES ($1)'");

    execute(
        plain(environments, clerk),
        "SET search_path = ''",
        "SELECT public.add_invoice(1), public.add_invoice(2)");

    assertThat(rows(owner, NUMBERS)).containsExactly("1", "2");
  }

  @OnPostgres
  void aRoleThatMayOnlyInsertStillDraws(Environments environments) throws SQLException {
    String clerk = open(environments);
    execute(rowhold, "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT");
    execute(owner, "GRANT INSERT ON invoice TO " + role);

    execute(
        plain(environments, clerk),
        "INSERT INTO invoice (id) VALUES (1), (1) ON CONFLICT DO NOTHING");
    execute(environments.connect(clerk), "INSERT INTO invoice (id) VALUES (2)");

    assertThat(rows(owner, NUMBERS)).containsExactly("1", "2");
  }

  @OnPostgres
  void aRowThatPassedTheTriggersIsReported(Environments environments) throws SQLException {
    open(environments);
    execute(rowhold, "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT");

    execute(owner, "SET session_replication_role = replica", "INSERT INTO invoice (id) VALUES (1)");

    assertThat(rows(rowhold, "CHECK COUNTER n")).containsExactly("unnumbered|NULL|NULL|1|NULL");
  }

  @OnPostgres
  void anotherClientsDrawIsRefusedAStoredNumberAndLeavesNoSetting(Environments environments)
      throws SQLException {
    open(environments);
    execute(rowhold, "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT");
    execute(
        owner,
        "INSERT INTO invoice (id) VALUES (1)",
        "INSERT INTO invoice (id, num) VALUES (2, 2)");

    assertThat(
            rows(
                owner,
                "SELECT current_setting('rowhold.drawn_' || CAST(home AS oid)) || current_setting('rowhold.offer_' || id) FROM rowhold.counters"))
        .containsExactly("");
    for (String draw :
        List.of("INSERT INTO invoice (id) VALUES (3)", "SELECT rowhold.next_value('n')")) {
      assertThat(assertFails("23505", () -> execute(owner, draw)).getMessage()).contains("RESYNC");
    }
  }

  @OnPostgres
  void aRowThatIsTooBigToBePrintedIsNumbered(Environments environments) throws SQLException {
    open(environments);
    execute(owner, "ALTER TABLE invoice ADD scan bytea");
    execute(rowhold, "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT");

    execute(
        owner,
        "INSERT INTO invoice (id, scan) VALUES (1, convert_to(repeat(repeat('x', 1000), 135000), 'UTF8'))");

    assertThat(rows(owner, NUMBERS)).containsExactly("1");
  }

  @OnPostgres
  void aNativeInsertThatIsRefusedUnderAutoCommitLeavesItsConnection(Environments environments)
      throws SQLException {
    Server server = new Server(environments);
    Connection connection = environments.connect(server.locator(), Map.of("dialect", "native"));
    execute(
        connection,
        "CREATE TABLE invoice (id integer, num integer)",
        "CREATE COUNTER n FOR invoice (num) ASSIGN ON INSERT",
        "ALTER TABLE invoice DISABLE TRIGGER USER");

    assertFails("55000", () -> execute(connection, "INSERT INTO invoice (id) VALUES (1)"));

    execute(
        connection, "RESYNC COUNTER n", "BEGIN", "INSERT INTO invoice (id) VALUES (1)", "COMMIT");
    assertThat(rows(connection, NUMBERS)).containsExactly("1");
  }

  @OnPostgres
  void anotherClientGoesOnAfterASchemaIsRenamedOrAColumnWidened(Environments environments)
      throws SQLException {
    open(environments);
    for (String counter :
        List.of(
            "shop.n FOR shop.t (num) ASSIGN ON INSERT",
            "shop.n FOR shop.t (num) ASSIGN ON COMMIT",
            "apart.n FOR shop.t (num) ASSIGN ON INSERT")) {
      execute(
          owner,
          "CREATE SCHEMA shop",
          "CREATE SCHEMA apart",
          "CREATE TABLE shop.t (total integer, num integer)");
      execute(rowhold, "CREATE COUNTER " + counter + " SEALED (total)");

      execute(
          owner,
          "INSERT INTO shop.t VALUES (1), (2)",
          "ALTER TABLE shop.t ALTER total TYPE bigint",
          "INSERT INTO shop.t VALUES (3), (4)",
          "ALTER SCHEMA apart RENAME TO aside",
          "INSERT INTO shop.t VALUES (5)",
          "ALTER SCHEMA shop RENAME TO store",
          "INSERT INTO store.t VALUES (6)");

      assertThat(rows(owner, "SELECT count(*) FROM store.t WHERE num = total"))
          .containsExactly("6");
      assertThat(rows(rowhold, "CHECK COUNTERS")).isEmpty();
      execute(owner, "DROP SCHEMA store, aside CASCADE");
    }
  }

  /** Makes the table and a role with no rights, and gives that role's locator. */
  private String open(Environments environments) throws SQLException {
    String locator = environments.locator();
    role = TestPostgres.shared().unusedName();
    owner = plain(environments, locator);
    execute(
        owner,
        "CREATE TABLE invoice (id integer PRIMARY KEY, num integer, author text DEFAULT current_user)",
        "CREATE ROLE " + role + " LOGIN PASSWORD 'clerk'");
    environments.closeLater(() -> execute(owner, "DROP OWNED BY " + role, "DROP ROLE " + role));
    rowhold = environments.connect(locator);
    return locator + (locator.contains("?") ? "&" : "?") + "user=" + role + "&password=clerk";
  }

  private static Connection plain(Environments environments, String locator) throws SQLException {
    return environments.closeLater(DriverManager.getConnection("jdbc:" + locator));
  }
}
