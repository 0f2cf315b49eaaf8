package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of a block that name, handle, raise and describe conditions. */
public sealed interface ConditionStatement extends ControlStatement {
  record DeclareCondition(Name name, @Nullable String sqlState) implements ConditionStatement {}

  /**
   * Where a handler goes on: after the statement, after its block, or there with the block undone.
   */
  enum HandlerKind {
    CONTINUE,
    EXIT,
    UNDO
  }

  record DeclareHandler(HandlerKind kind, List<Trigger> triggers, ControlStatement.Step action)
      implements ConditionStatement {}

  /** SIGNAL or RESIGNAL. Only RESIGNAL may lack a condition, which is a State or a Named. */
  record Signal(boolean again, @Nullable Trigger condition, List<Setting> settings)
      implements ConditionStatement {}

  /** The number of a condition is null where the items are about the statement. */
  record GetDiagnostics(@Nullable Expression number, List<Reading> readings)
      implements ConditionStatement {}

  record Setting(Item item, Expression value) {}

  record Reading(Expression target, Item item) {}

  /** What a handler is for. */
  sealed interface Trigger {}

  record State(String sqlState) implements Trigger {}

  record Named(Name name) implements Trigger {}

  /** Each SQLSTATE but that of success is in one of these. */
  enum Category implements Trigger {
    SQLEXCEPTION,
    SQLWARNING,
    NOT_FOUND;

    public static Category of(String sqlState) {
      if (sqlState.startsWith("01")) {
        return SQLWARNING;
      }
      return sqlState.startsWith("02") ? NOT_FOUND : SQLEXCEPTION;
    }
  }

  /** An entry of the diagnostics area: those of the statement, then those of a condition. */
  enum Item {
    NUMBER,
    MORE,
    ROW_COUNT,
    TRANSACTION_ACTIVE,
    CONDITION_IDENTIFIER,
    CONDITION_NUMBER,
    RETURNED_SQLSTATE,
    MESSAGE_LENGTH,
    MESSAGE_TEXT,
    CLASS_ORIGIN,
    SUBCLASS_ORIGIN;

    public boolean describesCondition() {
      return compareTo(CONDITION_IDENTIFIER) >= 0;
    }

    public boolean canBeSignalled() {
      return compareTo(MESSAGE_TEXT) >= 0;
    }
  }
}
