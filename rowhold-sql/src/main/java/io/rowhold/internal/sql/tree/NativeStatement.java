package io.rowhold.internal.sql.tree;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import java.sql.SQLException;
import java.util.List;

/**
 * A statement that the grammar doesn't cover. It goes to the engine as written, but for its
 * variables: {@code text[0] inputs[0] text[1] ... text[n]}.
 *
 * @param query whether it starts as a query does
 * @param problem Rowhold's syntax error, for when the engine can't read it either
 */
public record NativeStatement(
    List<String> text,
    List<Expression> inputs,
    boolean query,
    String problem,
    Position problemPosition)
    implements Statement {
  public SQLException syntaxError(SQLException engineError) {
    return problemPosition.mark(Condition.SYNTAX_ERROR.error(problem, engineError));
  }
}
