package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BadInputTest {
  private static void assertRefused(
      String sql, Condition condition, String heading, String expected) {
    SQLException error = Trees.refusal(sql);
    assertThat(error.getMessage()).isEqualTo(heading + " at line 1, column " + expected);
    assertThat(Condition.of(error)).isEqualTo(condition);
    assertThat(expected).startsWith(Position.of(error).orElseThrow().column() + ":");
  }

  @Table(
      """
      ;
        2: found the end of the statement, expected a statement.
      COMMIT; COMMIT
        7: found ";", expected the end of the statement.
      OPEN
        5: found the end of the statement, expected a name.
      UPDATE t SET a = WHERE CURRENT OF c
        18: found "WHERE", expected an expression.
      DECLARE c CURSOR SELECT 1
        18: found "SELECT", expected FOR, WITH or WITHOUT.
      DECLARE c CURSOR FOR DELETE FROM t
        22: found "DELETE", expected a query.
      LOCKING t FOR READING SELECT 1
        15: found "READING", expected ACCESS, CHECKSUM, EXCL, EXCLUSIVE, LOAD, READ, SHARE or WRITE.
      LOCKING t FOR WRITE DELETE FROM t WHERE CURRENT OF c
        35: a positioned write takes no locking modifier. Put it in the cursor's query.
      SET MULTITRANSACTION YES
        22: found "YES", expected OFF or ON.
      SET USER TIMEOUT 3 HOURS
        20: found "HOURS", expected the end of the statement.
      SET AUTOCOMMIT TRUE
        5: found "AUTOCOMMIT", expected CONNECTION, CURSOR, MULTITRANSACTION, QUERY_BAND, ROLE, SESSION, TIME, TRANSACTION or the like.
        Transaction control never goes to the engine as typed.
        Use BEGIN WORK, COMMIT, ROLLBACK and SET TRANSACTION.
      CREATE COUNTER n RESET HOURLY
        24: found "HOURLY", expected DAILY, MONTHLY, NEVER, QUARTERLY, WEEKLY or YEARLY.
      CREATE COUNTER n START WITH 1 START WITH 2
        31: this clause repeats an earlier one.
      CREATE COUNTER n MAXVALUE 1.5
        27: expected a whole number that fits a BIGINT.
      CREATE COUNTER n USING SEQUENCE CACHE 0
        39: CACHE takes a number from 1 to 2147483647.
      SELECT 'open
        8: this string is never closed.
      SELECT $$open$
        8: this string is never closed.
      SELECT "open
        8: this quoted name is never closed.
      SELECT 1 /* /* */
        10: this comment is never closed.
      IF a THEN COMMIT; END IF
        1: found "IF", expected a statement. Put it inside BEGIN ... END.
      BEGIN COMIT; END
        7: found "COMIT", expected a statement.
      BEGIN COMMIT; COMIT; END
        15: found "COMIT", expected END or a statement.
      BEGIN SET a = 1 END
        17: found "END", expected ";".
      BEGIN SET a = 1;
        17: found the end of the statement, expected END or a statement.
      BEGIN IF a THEN COMMIT; END; END
        28: found ";", expected IF.
      a: BEGIN END b
        14: the label b after END should be a.
      BEGIN SELECT (SELECT 1 INTO x); END
        24: INTO belongs only in a statement's first SELECT.
      BEGIN FOR r AS SELECT 1 INTO x DO END FOR; END
        25: a cursor's query has no INTO. Put it in FETCH.
      BEGIN SET a = ""; END
        15: a quoted name can't be empty. An empty string is written ''.
      """)
  void aSyntaxErrorSaysWhatWasFoundAndWhere(String sql, String expected) {
    assertRefused(sql, Condition.SYNTAX_ERROR, "Syntax error", expected);
  }

  @Table(
      """
      CONNECT TO 'x' USER 'u' 'secret'
        25: found a string, expected the end of the statement.
      CONNECT TO 'x' USER 'u' USING "secret"
        31: found a quoted name, expected a string or a variable.
      CONNECT TO 'x' USER 'u' USING secret
        31: found other text, expected a string or a variable.
      CONNECT TO 'x' USER 'u' USING 'it's secret'
        43: this string is never closed.
      """)
  void aSyntaxErrorNeverRepeatsAPassword(String sql, String expected) {
    assertRefused(sql, Condition.SYNTAX_ERROR, "Syntax error", expected);
  }

  @Table(
      """
      DECLARE c CURSOR FOR s
        22: a cursor over a prepared statement, outside a procedure or a block.
      BEGIN COMMIT; ALLOCATE c CURSOR FOR PROCEDURE p; END
        15: ALLOCATE ... CURSOR FOR PROCEDURE. Pass the rows in a table.
      REPLACE PROCEDURE p () LANGUAGE C NO SQL EXTERNAL
        33: external procedures.
      """)
  void aConstructThatRowholdDoesNotRunIsNamed(String sql, String expected) {
    assertRefused(sql, Condition.NOT_SUPPORTED, "Not supported", expected);
  }

  @Test
  void damagedStatementsGiveATreeOrAPlacedError() {
    List<String> words =
        List.of(
            """
            a: BEGIN DECLARE x DECIMAL ( 5 , 2 ) ; FOR r AS c CURSOR FOR LOCKING t FOR ACCESS
            SELECT TOP 1 f ( DISTINCT a ) OVER ( ) , TRIM ( 'x' FROM b ) , E'\\n' , t . * FROM t
            JOIN ( SELECT - 1 :: int [ ] ) u ON a IN ( ? , :v ) DO UPDATE t SET a = CASE WHEN b
            THEN n . NEXTVAL END WHERE CURRENT OF c ; END FOR ; END a
            """
                .split("\\s+"));
    Random random = new Random(20310131);
    for (int round = 0; round < 2000; round++) {
      List<String> damaged =
          new ArrayList<>(words.subList(random.nextBoolean() ? 0 : 20, words.size()));
      damaged.set(random.nextInt(damaged.size()), words.get(random.nextInt(words.size())));
      damaged.remove(random.nextInt(damaged.size()));
      String sql = String.join(" ", damaged);
      try {
        assertThat(Parser.request(sql)).as(sql).isNotEmpty();
      } catch (SQLException error) {
        assertThat(Position.of(error)).as(sql).isPresent();
      }
    }
  }
}
