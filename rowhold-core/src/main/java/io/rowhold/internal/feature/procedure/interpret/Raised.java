package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ConditionStatement.Category;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A condition on its way to a handler. Thrown, it is one that no handler of the running procedure
 * took. A program gets it only as {@link #report}.
 */
@SuppressWarnings("serial")
public final class Raised extends SQLException {
  private SQLException error;
  private final ConditionStatement.@Nullable DeclareCondition declared;
  private final Map<ConditionStatement.Item, String> items =
      new EnumMap<>(ConditionStatement.Item.class);
  private final List<String> calls = new ArrayList<>();
  private @Nullable Raised earlier;
  private @Nullable Raised whileHandling;
  private @Nullable Position position;

  /** The declaration is that of the name that was signalled, if one was. */
  Raised(SQLException error, ConditionStatement.@Nullable DeclareCondition declared) {
    this.error = error;
    this.declared = declared;
    this.position = Position.of(error).orElse(null);
  }

  public static Raised of(SQLException error) {
    return error instanceof Raised raised ? raised : new Raised(error, null);
  }

  /** Only the error's own stack is of interest, and a loop may raise "no data" at each turn. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  public SQLException error() {
    return error;
  }

  public String state() {
    return Objects.requireNonNullElse(error.getSQLState(), Condition.ENGINE_ERROR.sqlState());
  }

  public Category category() {
    return Category.of(state());
  }

  public ConditionStatement.@Nullable DeclareCondition declared() {
    return declared;
  }

  /** The condition that a RESIGNAL of another one put behind this. */
  @Nullable Raised earlier() {
    return earlier;
  }

  public boolean isError() {
    return category() == Category.SQLEXCEPTION;
  }

  /** The same error, in words that say what more was undone for it. */
  void replaceError(SQLException reworded) {
    error = reworded;
  }

  /**
   * Notes the error whose handler raised this one. A bare RESIGNAL raises the handled one itself.
   */
  public void ariseWhileHandling(@Nullable Raised handled) {
    Raised first = this;
    while (first.whileHandling != null && !first.equals(handled)) {
      first = first.whileHandling;
    }
    if (handled != null && handled.isError() && !first.equals(handled)) {
      first.whileHandling = handled;
    }
  }

  void follow(Raised handled) {
    earlier = handled;
  }

  /** What SIGNAL and RESIGNAL have set. */
  public Map<ConditionStatement.Item, String> items() {
    return items;
  }

  public String text() {
    return items.getOrDefault(
        ConditionStatement.Item.MESSAGE_TEXT, String.valueOf(error.getMessage()));
  }

  public void placeAt(Position step) {
    position = position == null ? step : position;
  }

  /** For a condition from text whose lines are not those of the running procedure. */
  Raised unplaced() {
    position = null;
    return this;
  }

  public Raised leaving(QualifiedName procedure) {
    calls.add(procedure + (position == null ? "" : " at line " + position.line()));
    return unplaced();
  }

  /** The error for the program, which names the procedure and line of each call. */
  SQLException report() {
    SQLException report =
        whileHandling == null
            ? Condition.reworded(Position.remove(error), text() + trace())
            : withCause(whileHandling);
    return position == null ? report : position.mark(report);
  }

  private SQLException withCause(Raised handled) {
    String place = handled.position == null ? "" : " at line " + handled.position.line();
    SQLException cause = handled.report();
    String message =
        text()
            + trace()
            + " It arose while handling "
            + handled.state()
            + place
            + ": "
            + cause.getMessage();
    return Condition.causedBy(Position.remove(error), message, cause);
  }

  private String trace() {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= calls.size(); i++) {
      if (i == calls.size() || !calls.get(i).equals(calls.get(start))) {
        parts.add(calls.get(start) + (i - start > 1 ? " " + (i - start) + " times" : ""));
        start = i;
      }
    }
    return parts.isEmpty() ? "" : " (In procedure " + String.join(", called from ", parts) + ".)";
  }
}
