package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ScriptSplitter.Piece;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptSplitterTest {
  private static List<Piece> split(String script) throws IOException, SQLException {
    ScriptSplitter splitter = new ScriptSplitter(new StringReader(script));
    List<Piece> pieces = new ArrayList<>();
    for (Piece piece = splitter.next(); piece != null; piece = splitter.next()) {
      pieces.add(piece);
    }
    return pieces;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';', \";\", E'\\';', $$;$$, $a$ $$; $a$ /* ; /* ; */ ; */ -- ;\n FROM t",
        "SELECT (1",
        "CREATE MACRO m (a INT) AS (SELECT (1); DELETE FROM t;)",
        "CREATE TRIGGER r AFTER INSERT ON t FOR EACH ROW BEGIN ATOMIC DELETE FROM u; DELETE FROM v; END",
        "CREATE OR ALTER PROC p AS BEGIN DELETE FROM u; DELETE FROM v; END",
        "CRAETE PROCEDURE p () BEGIN DELETE FROM u; DELETE FROM v; END",
        "REPLACE TRIGGER r AFTER INSERT ON t FOR EACH ROW (DELETE FROM u; DELETE FROM v;)",
        "CREATE OR REPLACE RULE r AS ON INSERT TO t DO (DELETE FROM u; DELETE FROM v)",
        "SELECT begin, t.end, CASE WHEN a THEN if(b) END FROM t FOR UPDATE",
        "DROP TABLE IF EXISTS t",
        "BEGIN",
        "BEGIN WORK",
        "BEGIN TRANSACTION",
        "BEGIN ISOLATION LEVEL SERIALIZABLE",
        "END",
        "BEGIN END",
        "BEGIN BEGIN; BEGIN WORK; END TRANSACTION; BEGIN COMMIT; END; END",
        "a:BEGIN b : BEGIN SET :end = t.begin; END b; END a",
        "BEGIN SET a = CASE WHEN b THEN repeat('x', 2) ELSE CASE c WHEN 1 THEN 2 END END; END",
        "BEGIN FOR r AS SELECT CASE WHEN a THEN 1 END FOR UPDATE DO BEGIN END; END FOR; END",
        "BEGIN IF CASE WHEN a THEN b END THEN BEGIN COMMIT; END; ELSE BEGIN END; END IF; END",
        "BEGIN CASE a WHEN 1 THEN BEGIN COMMIT; END; ELSE ROLLBACK; END CASE; END",
        "BEGIN l: LOOP BEGIN END; END LOOP l; REPEAT BEGIN END; UNTIL a END REPEAT; END",
        "BEGIN DECLARE EXIT HANDLER FOR SQLSTATE '1', odd h: BEGIN ROLLBACK; END h; COMMIT; END",
        "BEGIN DECLARE CONTINUE HANDLER FOR NOT FOUND SET a = CASE WHEN b THEN 1 END; END",
        "BEGIN REQUEST COMMIT; END REQUEST",
        "BEGIN IF a THEN COMMIT; END",
        "BEGIN COMMIT END",
        "WHILE a DO COMMIT; END WHILE",
        "REPLACE PROCEDURE p (IN a INT) DYNAMIC RESULT SETS 1 main: BEGIN COMMIT; END main",
        "CREATE PROCEDURE p () IF a THEN IF b THEN COMMIT; END IF; END IF",
        "CREATE PROCEDURE p () SELECT a INTO b FROM t FOR UPDATE",
        "CREATE PROCEDURE p () DROP TABLE IF EXISTS t",
        "CREATE OR REPLACE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; END",
        "CREATE FUNCTION f() RETURNS int RETURN CASE WHEN a THEN 1 END"
      })
  void aStatementEndsAtItsOwnSemicolon(String statement) throws Exception {
    assertThat(split(statement + ";\nCOMMIT;"))
        .extracting(Piece::text)
        .containsExactly(statement, "COMMIT");
  }

  @Test
  void marksCommentsAndEmptyStatementsAreSkippedAndPlacesKept() throws Exception {
    assertThat(split("\uFEFFOPEN c;;\r\n-- note\r\n ; CLOSE\r\n c /* x */; COMMIT -- end"))
        .containsExactly(
            new Piece("OPEN c", new Position(1, 1), false),
            new Piece("CLOSE\r\n c", new Position(3, 4), false),
            new Piece("COMMIT", new Position(4, 13), false));
  }

  @Test
  void aQuoteThatIsNeverClosedTakesTheRest() throws Exception {
    assertThat(split("COMMIT; SELECT 'a; COMMIT;"))
        .extracting(Piece::text)
        .containsExactly("COMMIT", "SELECT 'a; COMMIT;");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1;", "SELECT 'a' ;", "BEGIN;", "BEGIN COMMIT; END;"})
  void nothingIsReadPastTheSemicolon(String statement) throws Exception {
    Reader script = new StringReader(statement + "!");
    assertThat(new ScriptSplitter(script).next().text())
        .isEqualTo(statement.substring(0, statement.length() - 1).strip());
    assertThat(script.read()).isEqualTo('!');
  }

  @Test
  void aReadersFailureIsPassedOn() {
    StringReader closed = new StringReader("COMMIT");
    closed.close();
    assertThatThrownBy(new ScriptSplitter(closed)::next).isInstanceOf(IOException.class);
  }

  @Test
  void eachStatementOfARequestCountsItsOwnPlaceholders() throws SQLException {
    List<ParsedStatement> request = Parser.request("SELECT ?, ?; /* hint */ SELECT ? -- note\n;;");
    assertThat(request)
        .extracting(ParsedStatement::text)
        .containsExactly("SELECT ?, ?", "/* hint */ SELECT ?");
    assertThat(request).extracting(ParsedStatement::placeholderCount).containsExactly(2, 1);
    assertThat(Parser.request(" ; -- nothing")).isEmpty();
  }

  @Test
  void anErrorInARequestIsPlacedInTheWholeText() {
    SQLException error =
        catchThrowableOfType(SQLException.class, () -> Parser.request("COMMIT;\nCOMMIT; OPEN 1"));
    assertThat(Position.of(error)).contains(new Position(2, 14));
  }
}
