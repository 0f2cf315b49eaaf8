package io.rowhold.internal.statement.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Variable;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DynamicTextTest {
  private static final Name NAME = Name.unquoted("p");

  @Test
  void eachStatementGetsItsShareOfTheValues() throws SQLException {
    DynamicText text =
        DynamicText.parse(
            "INSERT INTO t VALUES (?, ?); DELETE FROM t WHERE a = ?", SessionMode.ANSI);
    text.requireExecutable(3);
    List<Variable> using = Stream.of(1, 2, 3).map(Variable::untyped).toList();
    assertThat(text.arguments(1, using).find(new Expression.Placeholder(0))).isSameAs(using.get(2));
    assertThatThrownBy(() -> text.requireExecutable(2))
        .hasMessageContaining("3 '?' and USING gives 2");
    assertThatThrownBy(text::only).hasMessageContaining("holds 2 statements");
  }

  @Test
  void aQueryNeedsACursorAndACursorAQuery() {
    assertThatThrownBy(() -> DynamicText.parse("SELECT 1", SessionMode.ANSI).requireExecutable(0))
        .hasMessageContaining("nowhere to put its rows");
    assertThatThrownBy(() -> DynamicText.parse("DELETE FROM t", SessionMode.ANSI).query(NAME))
        .hasMessageContaining("not one query");
  }

  @Test
  void aRefusedTextTakesTheNameFromTheEarlierOne() throws SQLException {
    PreparedTexts prepared = new PreparedTexts();
    prepared.prepare(NAME, () -> DynamicText.parse("DELETE FROM t", SessionMode.ANSI));
    assertThatThrownBy(
            () -> prepared.prepare(NAME, () -> DynamicText.parse(null, SessionMode.ANSI)))
        .hasMessageContaining("is NULL");
    assertThatThrownBy(() -> prepared.get(NAME)).hasMessageContaining("no prepared statement p");
  }
}
