package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Objects;

/** Runs SIGNAL and RESIGNAL. */
record Signals(Compiler compiler) {
  /** The condition that the statement raises. */
  Raised condition(ConditionStatement.Signal signal) throws SQLException {
    Raised handled = compiler.run().status().handled();
    if (signal.again() && handled == null) {
      throw Condition.NOTHING_TO_RESIGNAL.error("RESIGNAL ran outside a handler. Use SIGNAL here.");
    }
    Raised condition =
        signal.condition() == null ? Objects.requireNonNull(handled) : of(signal.condition());
    if (signal.again() && signal.condition() != null) {
      condition.follow(Objects.requireNonNull(handled));
    }
    for (ConditionStatement.Setting setting : signal.settings()) {
      Object value = compiler.formula(setting.value()).compute();
      if (value != null) {
        condition.items().put(setting.item(), ValueText.print(value));
      }
    }

    return condition;
  }

  private Raised of(ConditionStatement.Trigger trigger) {
    if (trigger instanceof ConditionStatement.State state) {
      return new Raised(error(state.sqlState(), "SQLSTATE " + state.sqlState()), null);
    }
    ConditionStatement.DeclareCondition declared =
        compiler.frame().condition(((ConditionStatement.Named) trigger).name());
    String state = Objects.requireNonNullElse(declared.sqlState(), Condition.SIGNALLED.sqlState());
    return new Raised(error(state, "The condition " + declared.name()), declared);
  }

  private static SQLException error(String state, String subject) {
    return Condition.SIGNALLED.errorWithState(state, subject + " was signalled.", null);
  }
}
