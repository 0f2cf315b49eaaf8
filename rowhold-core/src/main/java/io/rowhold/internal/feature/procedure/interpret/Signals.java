package io.rowhold.internal.feature.procedure.interpret;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.NoData;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Makes the conditions that a program raises by itself. */
public final class Signals {
  private Signals() {}

  /** What a SIGNAL or RESIGNAL raises. */
  static Raised condition(
      Instruction.Signal signal, @Nullable Raised handled, Activation run, Variables variables)
      throws SQLException {
    ConditionStatement.Signal statement = signal.statement();
    if (statement.again() && handled == null) {
      throw Condition.NOTHING_TO_RESIGNAL.error("RESIGNAL ran outside a handler. Use SIGNAL here.");
    }
    Raised condition = statement.condition() == null ? requireNonNull(handled) : named(signal);
    if (statement.again() && statement.condition() != null) {
      condition.follow(requireNonNull(handled));
    }
    for (ConditionStatement.Setting setting : statement.settings()) {
      Object value = run.formula(setting.value(), variables).compute();
      if (value != null) {
        condition.items().put(setting.item(), ValueText.print(value));
      }
    }
    return condition;
  }

  /** The condition that a SIGNAL names, with nothing set. */
  public static Raised named(Instruction.Signal signal) {
    ConditionStatement.DeclareCondition declared = signal.declared();
    String state =
        declared == null
            ? ((ConditionStatement.State) requireNonNull(signal.statement().condition())).sqlState()
            : requireNonNullElse(declared.sqlState(), Condition.SIGNALLED.sqlState());
    String subject = declared == null ? "SQLSTATE " + state : "The condition " + declared.name();
    return new Raised(
        Condition.SIGNALLED.errorWithState(state, subject + " was signalled.", null), declared);
  }

  public static Raised noData() {
    return Raised.of(Condition.NO_DATA.warning(NoData.MESSAGE));
  }

  public static Raised caseNotFound() {
    return Raised.of(
        Condition.CASE_NOT_FOUND.error("No WHEN of this CASE statement matches. Give it an ELSE."));
  }

  /** Whether SIGNAL or a CASE has raised it, so that no work has failed. */
  static boolean isOwn(Raised condition) {
    Condition kind = Condition.of(condition.error());
    return kind == Condition.SIGNALLED || kind == Condition.CASE_NOT_FOUND;
  }
}
