package io.rowhold.execsql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.precompiler.Precompiler;
import io.rowhold.internal.precompiler.Transact;
import io.rowhold.internal.precompiler.Translation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrecompilerTest {
  private static final String VARIABLES =
      "int i = 0; final int fixed = 1; String s = null; List<String> list = null; Pair[] pairs = null;\n";
  private static final String CLEAN =
      """
      package shop;
      class A {
        String block = \"""
            EXEC SQL COMMIT; "" \\\"""
            \""";
        /* EXEC SQL COMMIT; */
        EXEC SQL DECLARE c CURSOR FOR SELECT 'é */ \\u000a' FROM t;
        void größe(int maß) throws Exception {
      \tEXEC SQL
      \t  UPDATE t SET a = 'two
        lines' WHERE b = :maß
      \t; int after;
          exec sql open c;
        }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      SELEC a FROM t                                  | 2:10: error: Syntax error
      SELECT a INTO :i FROM t WHERE                   | 2:39: error: Syntax error
      SELECT a INTO :I FROM t                         | 2:24: error: There is no Java variable I here.
      SELECT a INTO i FROM t                          | 2:24: error: A host variable needs its colon.
      SELECT a INTO :fixed FROM t                     | 2:24: error: :fixed can't be assigned
      SELECT a INTO :list FROM t                      | 2:24: error: :list has the type List<String>.
      SELECT a INTO :i :s FROM t                      | 2:24: error: :s has the type String. An indicator
      SELECT a, b INTO :i FROM t                      | 2:1: error: INTO has 1 target for 2 columns.
      SELECT a FROM t                                 | 2:1: error: This query has nowhere to put its rows.
      DELETE FROM t RETURNING a                       | 2:1: error: RETURNING has nowhere to put its values.
      DELETE FROM t RETURNING a, b INTO :i            | 2:1: error: INTO has 1 target for 2 columns.
      DELETE FROM t RETURNING a INTO :fixed           | error: :fixed can't be assigned
      BULK INSERT INTO t VALUES (:pairs) RETURNING a  | BULK INSERT takes no RETURNING
      BULK FETCH PRIOR c INTO :pairs                  | BULK FETCH reads forwards
      DELETE FROM t WHERE a = ?                       | 2:1: error: Nothing gives a value
      DELETE FROM t WHERE a = 'open                   | 2:1: error: This EXEC SQL never ends.
      FETCH c INTO :i                                 | 2:16: error: There is no cursor c in this file.
      EXECUTE p USING :i                              | 2:18: error: There is no prepared statement p in this file.
      DECLARE c CURSOR FOR p                          | 2:31: error: There is no prepared statement p
      PREPARE p FROM :i                               | 2:25: error: :i has the type int. This statement takes a String.
      BULK SELECT a INTO :i FROM t                    | 2:29: error: :i has the type int. BULK takes an array
      BULK SELECT a INTO :pairs FROM t                | 2:1: error: An element of the array has 2 values for 1 column.
      BULK INSERT INTO t (a, b, c) VALUES (:pairs)    | 2:1: error: An element of the array has 2 values for 3 columns.
      BULK SELECT a INTO :pairs, :pairs FROM t        | 2:1: error: The arrays have 4 values for 1 column.
      BULK SELECT a INTO :pairs, :i, :pairs FROM t    | BULK takes its arrays first
      BULK SELECT a INTO :pairs, :s FROM t            | :s has the type String. After its first array
      BULK SELECT a, b INTO :pairs :i FROM t          | The indicator of an array is an array
      DECLARE c CURSOR FOR :i; EXEC SQL OPEN c        | 2:31: error: :i has the type int. This statement takes a String.
      AT :i COMMIT                                    | 2:13: error: :i has the type int.
      AT db DISCONNECT ALL                            | column 16: this statement doesn't run on a connection
      AT db DELETE FROM t WHERE a = :gone             | 2:40: error: There is no Java variable gone
      AT 5 COMMIT                                     | expected the name of a connection
      COMMIT; int j = ;  int k                        | 2:26: error: This is not valid in Java
      BULK DELETE FROM t                              | 2:10: error: Syntax error at line 2, column 10: BULK goes before
      WHENEVER SQLERROR RETRY                         | 2:28: error: Syntax error at line 2, column 28: expected CONTINUE
      WHENEVER SQLERROR BREAK; EXEC SQL COMMIT        | 2:35: error: The WHENEVER of line 2 still holds here
      WHENEVER SQLERROR GOTO out; EXEC SQL COMMIT     | is in no block labelled out
      CONTEXT USE :s; EXEC SQL COMMIT                 | 2:22: error: CONTEXT USE takes a Session
      BEGIN LEAVE nowhere; END                        | 2:22: error:
      LOCKING ROW FOR CHECKSUM SELECT a INTO :i FROM t | Only a cursor's query can lock for CHECKSUM.
      DECLARE c CURSOR FOR LOCKING TABLE u FOR CHECKSUM SELECT a FROM t | A CHECKSUM lock must be on
      DECLARE c CURSOR FOR SELECT FROM; EXEC SQL OPEN c                 | 2:38: error: Syntax error
      DECLARE c CURSOR FOR SELECT a, b FROM t; EXEC SQL FETCH c INTO :i | INTO has 1 target for 2 columns.
      DECLARE c CURSOR FOR SELECT :gone; EXEC SQL OPEN c                | There is no Java variable gone on line 2, where OPEN reads it.
      DECLARE c CURSOR FOR SELECT 1; if (i > 0) { EXEC SQL DECLARE c CURSOR FOR SELECT 2; } EXEC SQL OPEN c | it is unclear which this opens
      OPTION TRANSACT(ANSI); EXEC SQL OPTION TRANSACT(BTET)             | has chosen ANSI already
      """)
  void aMistakeIsReportedOnceAtItsPlace(String sql, String expected) {
    Translation translation = translate(sql);

    assertThat(lines(translation)).singleElement().asString().contains(expected);
    assertThat(translation.java()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT a FROM t, u          | a join
      SELECT MAX(a) FROM t        | an aggregate
      SELECT a FROM t ORDER BY a  | ORDER BY, which the STRICT rules forbid
      """)
  void aWriteThroughAQueryThatIsNotUpdatableIsOnlyAWarning(String query, String rule) {
    Translation translation =
        translate("DECLARE c CURSOR FOR " + query + ";\nEXEC SQL DELETE FROM t WHERE CURRENT OF c");

    assertThat(lines(translation))
        .singleElement()
        .asString()
        .startsWith("P.jsql:3:1: warning:")
        .contains(rule);
    assertThat(translation.java()).isNotNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    COMMIT WORK             | i++;
    COMMIT WORK             | if (s.equals("it's")) { i = 1; }
    DELETE FROM t           | return;
    GRANT SELECT ON t TO me | System.out.println(i);
    ALTER TABLE t ADD a INT | EXEC SQL COMMIT;
    """)
  void aMissingSemicolonSwallowsNothing(String sql, String next) {
    assertThat(
            lines(
                Programs.translate(
                    VARIABLES + "EXEC SQL " + sql + "\n" + next + "\n", "record Pair() {}")))
        .singleElement()
        .asString()
        .startsWith("P.jsql:2:" + (10 + sql.length()) + ": error: A semicolon is missing here.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GRANT SELECT ON t\nTO me",
        "DELETE FROM t\nWHERE (a = 1)",
        "ALTER TABLE t SET\n  a = 1\n",
        "DO $$\nf();\n$$",
        "\u00a0COMMIT"
      })
  void aLineOfSqlIsNotTakenForJava(String sql) {
    assertThat(lines(translate(sql))).isEmpty();
  }

  @Test
  void allMistakesAreReportedInTheOrderOfTheFile() {
    assertThat(
            lines(
                Programs.translate(
                    "\nEXEC SQL CLOSE c;\nEXEC SQL COMMIT NOW;\n{ int i; } EXEC SQL SELECT 1 INTO :i;\n",
                    "EXEC SQL COMMIT;")))
        .map(line -> line.substring(0, line.indexOf(": ")))
        .containsExactly("P.jsql:2:16", "P.jsql:3:17", "P.jsql:4:35", "P.jsql:6:1");
  }

  @Test
  void linesKeepTheirNumbersAndStringsTheirText() {
    List<String> java =
        Precompiler.translate("A.jsql", CLEAN, Transact.ANSI).java().lines().toList();

    assertThat(java).hasSameSizeAs(CLEAN.lines().toList());
    assertThat(java.subList(1, 6)).isEqualTo(CLEAN.lines().toList().subList(1, 6));
    assertThat(java.get(10)).endsWith("+ \"  lines' WHERE b = :maß\\n\"");
    assertThat(java.get(11)).endsWith("int after;");
    assertThat(java.get(12)).contains("SELECT 'é */ \\\\u000a' FROM t");
  }

  @Test
  void aByteOrderMarkAndOtherLineEndsChangeNothing(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("A.jsql"), "\uFEFF" + CLEAN.replace("\n", "\r\n"));

    assertThat(Precompiler.translate(file, Transact.ANSI))
        .isEqualTo(Precompiler.translate("A.jsql", CLEAN, Transact.ANSI));
  }

  @Test
  void anotherEncodingIsRefusedWhereItShows(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("A.jsql"), CLEAN, StandardCharsets.ISO_8859_1);

    assertThat(lines(Precompiler.translate(file, Transact.ANSI)))
        .containsExactly("P.jsql:7:41: error: The file is not UTF-8 here. Save it as UTF-8.");
  }

  private static Translation translate(String sql) {
    return Programs.translate(
        VARIABLES + "EXEC SQL " + sql + ";\n", "record Pair(int a, int b) {}");
  }

  private static List<String> lines(Translation translation) {
    return translation.findings().stream().map(finding -> finding.in(Path.of("P.jsql"))).toList();
  }
}
