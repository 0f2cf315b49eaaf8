package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeOutlineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INSERT INTO s.log (a, b) VALUES (?, now())                 | true  | false
          INSERT INTO log SELECT a FROM t WHERE b IN (1, 2)          | true  | false
          DELETE FROM t WHERE a = 'f(1); DROP TABLE t'               | true  | false
          UPDATE t SET a = 1; DELETE FROM t                          | true  | false
          INSERT INTO log VALUES (f(1))                              | false | false
          INSERT INTO log VALUES (mine.now())                        | false | false
          INSERT INTO log VALUES ("now"())                           | false | false
          SELECT * FROM f (1)                                        | false | false
          CALL p(1)                                                  | false | false
          DO $$ BEGIN DELETE FROM t; END $$                          | false | false
          EXECUTE p                                                  | false | false
          DELETE FROM t; COMMIT                                      | false | true
          TRUNCATE t                                                 | false | true
          SELECT 'never closed                                       | false | true
          """)
  void inDoubtATextMayDoMoreThanItNames(String text, boolean namesAllWrites, boolean mayRedefine) {
    NativeOutline outline = NativeOutline.of(text);
    assertThat(outline.namesAllWrites()).isEqualTo(namesAllWrites);
    assertThat(outline.mayRedefine()).isEqualTo(mayRedefine);
  }

  @Test
  void anUpsertBothInsertsAndSearches() {
    assertThat(
            NativeOutline.of("INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET b = 2")
                .writes())
        .containsExactly(
            new NativeWrite(
                new QualifiedName(null, Name.unquoted("t")),
                true,
                true,
                List.of(Name.unquoted("b"))));
  }
}
