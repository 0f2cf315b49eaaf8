package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.NativeStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeStatementTest {
  @Table(
      """
      INSERT INTO t VALUES (?, :a.b) ON CONFLICT ON CONSTRAINT k DO NOTHING;
        [INSERT INTO t VALUES (, , , ) ON CONFLICT ON CONSTRAINT k DO NOTHING] [?, :a.b]
      SELECT a[lo:hi], b::int, c ?? 'k' FROM t WHERE d=:from
        query [SELECT a[lo:hi], b::int, c ?? 'k' FROM t WHERE d=, ] [:from]
      DO $x$ ? :a; COMMIT; $x$
        [DO $x$ ? :a; COMMIT; $x$] []
      /* hint */ EXPLAIN VERBOSE SELECT E'\\'?', "?" /* /* ? */ :a */, ? -- :b
        [/* hint */ EXPLAIN VERBOSE SELECT E'\\'?', "?" /* /* ? */ :a */, , ] [?]
      SELECT pg_catalog.nextval('s') FOR SHARE
        query [SELECT pg_catalog.nextval('s') FOR SHARE] []
      """)
  void variablesAreSplitOutAndAllElseIsAsWritten(String sql, String expected) throws SQLException {
    var nativeSql = (NativeStatement) Trees.parse(sql);
    assertThat(
            (nativeSql.query() ? "query " : "")
                + nativeSql.text()
                + " "
                + Trees.outline(nativeSql.inputs()))
        .isEqualTo(expected);
  }

  @Table(
      """
      SELECT a FROM ONLY t
      SELECT a FROM t FOR SHARE SKIP LOCKED
      SELECT a FROM t FOR UPDATE SKIP LOCKED LIMIT 1
      DELETE FROM t WHERE a = (SELECT a FROM t LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING a
      UPDATE t SET a = u.a FROM u WHERE u.b = t.b RETURNING u.a
      INSERT INTO t VALUES (1) ON CONFLICT (a) WHERE a > 0 DO NOTHING
      INSERT INTO t VALUES (1) ON CONFLICT (lower(a)) DO NOTHING
      SELECT f(a => 1)
      SELECT 0x1F, 1
      SELECT B'101'
      UPDATE t SET point.x = 1
      CREATE INDEX CONCURRENTLY ON t (a)
      CREATE TABLE t (a INT) PARTITION BY LIST (a)
      CREATE PROCEDURE p() LANGUAGE plpgsql AS $$ BEGIN COMMIT; END $$
      CREATE FUNCTION f() RETURNS int SET search_path = s BEGIN ATOMIC SELECT 1; END
      LOCK TABLE t IN SHARE UPDATE EXCLUSIVE MODE
      SET SESSION search_path = s
      SHOW search_path
      CALL p(a => 1)
      """)
  void whatTheTreeCannotHoldIsNotMisread(String sql, String expected) throws SQLException {
    assertThat(Trees.parse(sql)).isInstanceOf(NativeStatement.class);
    assertThat(Trees.render(Trees.parse(sql))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "END",
        "end work",
        "ABORT AND CHAIN",
        "/* first */ COMMIT AND CHAIN",
        "COMMIT PREPARED",
        "ROLLBACK PREPARED",
        "PREPARE TRANSACTION x",
        "PREPARE COMMIT x",
        "START TRANSACTION DEFERRABLE",
        "BEGIN DEFERRABLE",
        "SET AUTOCOMMIT TRUE",
        "SET TRANSACTION SNAPSHOT 'x'",
        "SET LOCAL transaction_isolation = 'serializable'",
        "SET SESSION CHARACTERISTICS AS TRANSACTION DEFERRABLE",
        "VACUUM; COMMIT",
        "SELECT begin atomic; COMMIT; END",
        "SELECT 1 FROM ONLY t WHERE (; COMMIT",
        "DELETE FROM t WHERE CURRENT OF c RETURNING f(a => 1)",
        "INSERT INTO t VALUES (NEXT VALUE FOR n) RETURNING f(a => 1)",
        "INSERT INTO t VALUES (n.NEXTVAL) RETURNING f(a => 1)",
        "LOCKING t FOR ACCESS SELECT a FROM ONLY t",
        "CREATE VIEW v AS LOCKING ROW FOR WRITE SELECT a FROM ONLY t",
        "DECLARE c CURSOR FOR LOCKING t FOR CHECKSUM SELECT a FROM ONLY t",
        "DECLARE c CURSOR FOR COMMIT",
        "FETCH 5 FROM c",
        "CLOSE ALL",
        "BEGIN VACUUM; END"
      })
  void whatRowholdMustSeeNeverGoesToTheEngine(String sql) {
    assertThat(Trees.refusal(sql).getSQLState()).isIn("42601", "42T09");
  }

  @Test
  void aCursorMayHaveANativeQuery() throws SQLException {
    var declare =
        (CursorStatement.Declare)
            Trees.parse("DECLARE c CURSOR WITH HOLD FOR TABLE ONLY t LIMIT ?");
    assertThat(declare.hold()).isTrue();
    assertThat(((NativeStatement) declare.query()).text())
        .containsExactly("TABLE ONLY t LIMIT ", "");
  }

  @Test
  void theSyntaxErrorIsKeptForWhenTheEngineFailsToo() throws SQLException {
    var nativeSql =
        (NativeStatement) Parser.statement("SELECT a,\n FROM t", new Position(4, 9)).statement();
    SQLException error = nativeSql.syntaxError(new SQLException());
    assertThat(error.getMessage())
        .isEqualTo("Syntax error at line 5, column 2: found \"FROM\", expected an expression.");
    assertThat(Position.of(error)).contains(new Position(5, 2));
  }
}
