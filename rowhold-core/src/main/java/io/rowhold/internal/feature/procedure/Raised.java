package io.rowhold.internal.feature.procedure;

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
 * took. It never leaves this package but as {@link #report}.
 */
@SuppressWarnings("serial")
final class Raised extends SQLException {
  private final SQLException error;
  private final ConditionStatement.@Nullable DeclareCondition declared;
  private final Map<ConditionStatement.Item, String> items =
      new EnumMap<>(ConditionStatement.Item.class);
  private final List<String> calls = new ArrayList<>();
  private @Nullable Raised earlier;
  private @Nullable Position position;

  /** The declaration is that of the name that was signalled, if one was. */
  Raised(SQLException error, ConditionStatement.@Nullable DeclareCondition declared) {
    this.error = error;
    this.declared = declared;
    this.position = Position.of(error).orElse(null);
  }

  static Raised of(SQLException error) {
    return error instanceof Raised raised ? raised : new Raised(error, null);
  }

  /** Only the error's own stack is of interest, and a loop may raise "no data" at each turn. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  SQLException error() {
    return error;
  }

  String state() {
    return Objects.requireNonNullElse(error.getSQLState(), Condition.ENGINE_ERROR.sqlState());
  }

  Category category() {
    return Category.of(state());
  }

  ConditionStatement.@Nullable DeclareCondition declared() {
    return declared;
  }

  /** The condition that a RESIGNAL of another one put behind this. */
  @Nullable Raised earlier() {
    return earlier;
  }

  void follow(Raised handled) {
    earlier = handled;
  }

  /** What SIGNAL and RESIGNAL have set. */
  Map<ConditionStatement.Item, String> items() {
    return items;
  }

  String text() {
    return items.getOrDefault(
        ConditionStatement.Item.MESSAGE_TEXT, String.valueOf(error.getMessage()));
  }

  void placeAt(Position step) {
    position = position == null ? step : position;
  }

  /** For a condition from text whose lines are not those of the running procedure. */
  Raised unplaced() {
    position = null;
    return this;
  }

  Raised leaving(QualifiedName procedure) {
    calls.add(procedure + (position == null ? "" : " at line " + position.line()));
    return unplaced();
  }

  /** The error for the program, which names the procedure and line of each call. */
  SQLException report() {
    SQLException report = Condition.reworded(Position.remove(error), text() + trace());
    return position == null ? report : position.mark(report);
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
