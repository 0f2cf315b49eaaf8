package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ConditionStatement.Item;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs GET DIAGNOSTICS, which leaves the status as it is. */
record Diagnostics(Activation run, Variables variables) {
  void read(ConditionStatement.GetDiagnostics get, List<Raised> conditions) throws SQLException {
    int number = get.number() == null ? 0 : number(get.number(), conditions.size());
    for (ConditionStatement.Reading reading : get.readings()) {
      Object value =
          number == 0
              ? ofStatement(reading.item(), conditions.size())
              : ofCondition(reading.item(), conditions.get(number - 1), number);
      Variable target = variables.requireTarget(reading.target());
      target.set(target.fit(value instanceof String text ? cut(text, target.type()) : value));
    }
  }

  private int number(Expression written, int conditions) throws SQLException {
    int number = (Integer) variables.valueOf(written, DataType.INTEGER, "condition's number");
    if (number < 1 || number > conditions) {
      throw Condition.NO_SUCH_DIAGNOSTIC.error(
          "There is no condition "
              + number
              + ", since the last statement raised "
              + conditions
              + ". Read it in a handler, or test SQLCODE first.");
    }
    return number;
  }

  private @Nullable Object ofStatement(Item item, int conditions) {
    Connection connection = run.services().connections().currentIfAny();
    return switch (item) {
      case NUMBER -> conditions;
      case MORE -> "N";
      case TRANSACTION_ACTIVE -> connection != null && connection.transaction().isOpen() ? 1 : 0;
      default -> run.status().rowCount();
    };
  }

  private static @Nullable Object ofCondition(Item item, Raised condition, int number) {
    ConditionStatement.DeclareCondition declared = condition.declared();
    return switch (item) {
      case CONDITION_IDENTIFIER -> declared == null ? null : declared.name().text();
      case CONDITION_NUMBER -> number;
      case RETURNED_SQLSTATE -> condition.state();
      case MESSAGE_TEXT -> condition.text();
      case MESSAGE_LENGTH -> condition.text().codePointCount(0, condition.text().length());
      default -> condition.items().getOrDefault(item, origin(condition.state(), item));
    };
  }

  /** The standard keeps the classes and subclasses that start with 0 to 4 or A to H. */
  private static String origin(String state, Item item) {
    String standard = "01234ABCDEFGH";
    boolean isStandard =
        standard.indexOf(state.charAt(0)) >= 0
            && (item == Item.CLASS_ORIGIN || standard.indexOf(state.charAt(2)) >= 0);
    return isStandard ? "ISO 9075" : "Rowhold";
  }

  /** A handler must not fail because a message is longer than its author foresaw. */
  private static String cut(String text, DataType type) {
    boolean tooLong =
        type.isText() && type.isBounded() && text.codePointCount(0, text.length()) > type.size();
    return tooLong ? text.substring(0, text.offsetByCodePoints(0, type.size())) : text;
  }
}
