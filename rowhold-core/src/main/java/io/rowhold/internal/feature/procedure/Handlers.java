package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ConditionStatement.Category;
import io.rowhold.internal.sql.tree.ConditionStatement.DeclareCondition;
import io.rowhold.internal.sql.tree.ConditionStatement.Trigger;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The handlers of one block, in front of those outside it. */
final class Handlers {
  private static final String TERADATA_NO_SUCH_COLUMN = "52003";

  private record Handler(boolean exits, Action action) {}

  private final @Nullable Handlers outer;
  private final Activation run;

  /** By SQLSTATE and by category. */
  private final Map<Object, Handler> byTrigger = new HashMap<>();

  private final IdentityHashMap<DeclareCondition, Handler> byCondition = new IdentityHashMap<>();

  Handlers(@Nullable Handlers outer, Activation run) {
    this.outer = outer;
    this.run = run;
  }

  /** Those that an error in one of these handlers may reach. */
  Handlers beyond() {
    return new Handlers(outer, run);
  }

  void add(ConditionStatement.DeclareHandler declare, Frame frame, Action action) {
    Handler handler = new Handler(declare.exits(), action);
    for (Trigger trigger : declare.triggers()) {
      if (trigger instanceof ConditionStatement.Named named) {
        DeclareCondition condition = frame.condition(named.name());
        if (condition.sqlState() == null) {
          byCondition.put(condition, handler);
        } else {
          byTrigger.put(condition.sqlState(), handler);
        }
      } else {
        byTrigger.put(
            trigger instanceof ConditionStatement.State state ? state.sqlState() : trigger,
            handler);
      }
    }
  }

  /**
   * Runs the nearest handler for a condition. With none, an error is thrown and anything else is
   * passed over.
   */
  Action.@Nullable Jump raise(Raised condition, long rows) throws SQLException {
    run.status().raised(condition, rows);
    for (Handlers block = this; block != null; block = block.outer) {
      Handler handler = block.find(condition);
      if (handler != null) {
        Action.Jump jump = run.status().handle(condition, handler.action());
        return jump == null && handler.exits() ? new Action.Jump(block, false) : jump;
      }
    }
    if (condition.category() == Category.SQLEXCEPTION) {
      throw new Unhandled(condition);
    }
    if (condition.category() == Category.SQLWARNING
        && Condition.of(condition.error()) == Condition.SIGNALLED) {
      run.caller()
          .warn(new SQLWarning(condition.text(), condition.state(), Condition.SIGNALLED.number()));
    }
    return null;
  }

  private @Nullable Handler find(Raised condition) {
    if (byTrigger.isEmpty() && byCondition.isEmpty()) {
      return null;
    }
    // Teradata gives an error with no SQLSTATE of its own a T and its number.
    String numbered =
        Condition.NO_SUCH_COLUMN.is(condition.error())
            ? TERADATA_NO_SUCH_COLUMN
            : String.format(Locale.ROOT, "T%04d", condition.error().getErrorCode());
    return Stream.of(
            byCondition.get(condition.declared()),
            byTrigger.get(condition.state()),
            byTrigger.get(numbered),
            byTrigger.get(condition.category()))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Carries an error past the enclosing statements, whose handlers have been asked already. */
  @SuppressWarnings("serial")
  static final class Unhandled extends SQLException {
    final Raised condition;

    Unhandled(Raised condition) {
      this.condition = condition;
    }
  }
}
