package io.rowhold.internal.sql.tree;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement after NATIVE, or one that the grammar doesn't cover. It goes to the engine as
 * written, but for its variables: {@code text[0] inputs[0] text[1] ... text[n]}.
 *
 * @param query whether it starts as a query does
 * @param problem Rowhold's syntax error, for when the engine can't read it either
 * @param unread null if it is sent on purpose
 */
public record NativeStatement(
    List<String> text,
    List<Expression> inputs,
    boolean query,
    String problem,
    Position problemPosition,
    @Nullable Unread unread)
    implements Statement {
  public SQLException syntaxError(SQLException engineError) {
    return problemPosition.mark(Condition.SYNTAX_ERROR.error(problem, engineError));
  }

  /** The words of the rule follow "it would lose". */
  public SQLException refusal(String lostRule) {
    String construct = unread == null ? null : unread.construct();
    String reason =
        " If it went to the engine as typed it would lose "
            + lostRule
            + ". Rewrite it, or put NATIVE before it.";
    return problemPosition.mark(
        construct == null
            ? Condition.SYNTAX_ERROR.error(problem + reason)
            : Condition.NOT_SUPPORTED.error(
                "Not supported at " + problemPosition + ": " + construct + "." + reason));
  }
}
