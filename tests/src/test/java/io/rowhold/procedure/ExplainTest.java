package io.rowhold.procedure;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.OnPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

class ExplainTest {
  private static final String JOB =
      """
      CREATE PROCEDURE job (IN least_id INTEGER)
      BEGIN
        INSERT INTO note VALUES (stamps.NEXTVAL, 0);
        FOR i AS SELECT id, qty FROM item WHERE id >= least_id DO
          INSERT INTO note VALUES (i.id, i.qty);
        END FOR;
        CALL count_down(3);
        COMMIT;
      END""";

  private static final String COUNT_DOWN =
      """
      CREATE PROCEDURE count_down (IN n INTEGER)
      BEGIN
        WHILE n > 0 DO
          SET n = n - 1;
        END WHILE;
      END""";

  @OnPostgres
  void itGivesARowForEachLoopAndThoseOfCalledProcedures(Environments environments)
      throws SQLException {
    assertThat(rows(connect(environments, Map.of()), "EXPLAIN CALL job(1)"))
        .containsExactly(
            "job|4|FOR|blocks|NULL",
            "count_down|3|WHILE|interpreter|it needs nothing of the engine");
  }

  @OnEmbedded
  void theEmbeddedEngineNeedsOnlyTheInterpreter(Environments environments) throws SQLException {
    assertThat(rows(connect(environments, Map.of()), "EXPLAIN CALL job(1)"))
        .hasSize(2)
        .allSatisfy(row -> assertThat(row).contains("|interpreter|", "runs in this process"));
  }

  @OnBothEngines
  void itRunsNothingAndLeavesTheTransactionAlone(Environments environments) throws SQLException {
    Connection session = connect(environments, Map.of());
    session.setAutoCommit(false);
    execute(
        session,
        "INSERT INTO note VALUES (9, 9)",
        "EXPLAIN CALL job(stamps.NEXTVAL)",
        "EXPLAIN BEGIN DELETE FROM item; LOOP INSERT INTO nowhere VALUES (stamps.NEXTVAL); END LOOP; END");
    assertThat(rows(session, "SELECT id FROM note")).containsExactly("9");
    assertThat(rows(session, "SELECT COUNT(*) FROM item")).containsExactly("2");
    assertThat(rows(session, "SELECT stamps.NEXTVAL")).containsExactly("1");
    session.rollback();
    assertThat(rows(session, "SELECT id FROM note")).isEmpty();
  }

  @OnBothEngines
  void itNamesAProcedureThatIsMissing(Environments environments) throws SQLException {
    Connection session = connect(environments, Map.of());
    assertThat(assertFails("42883", () -> execute(session, "EXPLAIN CALL nobody()")).getMessage())
        .contains("nobody");
  }

  @OnPostgres
  void itNamesTheOptionThatForcesAWay(Environments environments) throws SQLException {
    for (String way : List.of("interpreter", "routine")) {
      assertThat(rows(connect(environments, Map.of("loops", way)), "EXPLAIN CALL job(1)"))
          .first()
          .isEqualTo("job|4|FOR|" + way + "|the option loops says so");
    }
  }

  @OnPostgres
  void itNamesTheLineThatKeepsALoopFromAQuickerWay(Environments environments) throws SQLException {
    Connection session = connect(environments, Map.of());
    assertThat(explain(session, "SELECT COUNT(*) INTO n FROM note; INSERT INTO note VALUES (n, 0)"))
        .startsWith("routine|line 4 reads public.note");
    assertThat(explain(session, "EXECUTE IMMEDIATE 'DELETE FROM note'"))
        .isEqualTo("interpreter|line 4 runs dynamic SQL");
    assertThat(explain(session, "INSERT INTO nowhere VALUES (1)"))
        .startsWith("interpreter|line 4 can't be prepared now")
        .contains("nowhere");
    assertThat(explain(session, "INSERT INTO note VALUES (1, 1); IF i.id = 9 THEN COMMIT; END IF"))
        .endsWith("line 4 begins or ends a transaction, which the interpreter does");
  }

  @OnPostgres
  void ordinaryStatementsNeedNoInterpreter(Environments environments) throws SQLException {
    Connection session = connect(environments, Map.of());
    for (String statement :
        List.of(
            "FOR s AS SELECT SUM(qty * 0.5) AS half FROM note DO INSERT INTO note VALUES (COALESCE(s.half, 0), 0); END FOR",
            "SET word = TRIM(i.id); SET n = word; INSERT INTO note VALUES (n, 0)",
            "INSERT INTO item VALUES (i.id, stamps.NEXTVAL) ON CONFLICT (id) DO UPDATE SET qty = 0",
            "FOR j AS c CURSOR FOR SELECT n.qty FROM item t JOIN note n ON n.id = t.id FOR UPDATE OF t DO UPDATE item SET qty = j.qty WHERE CURRENT OF c; END FOR",
            "FOR j AS c CURSOR FOR SELECT id, qty FROM item DO INSERT INTO note VALUES (j.id, j.qty); DELETE FROM item WHERE CURRENT OF c; END FOR")) {
      assertThat(explain(session, statement)).as(statement).doesNotContain("interpreter");
    }
  }

  /** The way and the reason of a FOR loop whose body is on line 4. */
  private static String explain(Connection session, String body) throws SQLException {
    String block =
        """
        EXPLAIN BEGIN
          DECLARE n INTEGER; DECLARE word VARCHAR(9) UPPERCASE;
          FOR i AS SELECT id FROM item DO
            %s;
          END FOR;
        END""";
    return rows(session, block.formatted(body)).get(0).replace("NULL|3|FOR|", "");
  }

  private static Connection connect(Environments environments, Map<String, String> options)
      throws SQLException {
    Connection session = environments.connect(environments.locator(), options);
    execute(
        session,
        "CREATE TABLE item (id INTEGER NOT NULL PRIMARY KEY, qty INTEGER)",
        "CREATE TABLE note (id INTEGER, qty INTEGER)",
        "CREATE COUNTER stamps USING SEQUENCE",
        "INSERT INTO item VALUES (1, 1), (2, 2)",
        COUNT_DOWN,
        JOB);
    return session;
  }
}
