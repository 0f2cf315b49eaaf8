package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Casts;
import io.rowhold.internal.statement.translation.Operators;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Teradata's rules convert a column before they compare it, which hides it from its index. These
 * are the looser tests of the bare column that follow from such a comparison.
 */
final class IndexedTests {
  private IndexedTests() {}

  static List<Expression> impliedBy(Operator operator, Typed column, Typed value, SessionMode mode)
      throws SQLException {
    if (mode != SessionMode.TERADATA || !(column.expression() instanceof Expression.Reference)) {
      return List.of();
    } else if (column.is(DataType.Kind.TIMESTAMP) || column.is(DataType.Kind.TIMESTAMP_WITH_ZONE)) {
      return value.is(DataType.Kind.DATE) && isFixed(value)
          ? aroundDay(operator, column, value)
          : List.of();
    } else if (operator != Operator.EQUAL || !value.type().isText()) {
      return List.of();
    }
    boolean parameter = value.expression() instanceof Expression.Parameter;
    if (column.type().isInteger() && parameter) {
      // The text is read as a decimal, which no index on an integer finds.
      return List.of(test(operator, column, Casts.cast(value, DataType.BIGINT, mode)));
    }
    return column.is(DataType.Kind.VARCHAR)
            && column.has(Traits.Trait.CASESPECIFIC)
            && (parameter || value.constant() != null)
        ? List.of(Cases.withPadding(column, value))
        : List.of();
  }

  /** With a day to spare at each end, since some zones skip or repeat midnight. */
  private static List<Expression> aroundDay(Operator operator, Typed column, Typed day)
      throws SQLException {
    List<Expression> bounds = new ArrayList<>();
    if (List.of(Operator.EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL).contains(operator)) {
      bounds.add(test(Operator.GREATER, column, midnight(day, -1, column)));
    }
    if (List.of(Operator.EQUAL, Operator.LESS, Operator.LESS_OR_EQUAL).contains(operator)) {
      bounds.add(test(Operator.LESS, column, midnight(day, 2, column)));
    }
    return bounds;
  }

  private static Typed midnight(Typed day, int daysLater, Typed column) throws SQLException {
    return Operators.arithmetic(Operator.ADD, day, Typed.of(daysLater), SessionMode.ANSI)
        .cast(DataType.of(column.type().kind()));
  }

  private static boolean isFixed(Typed value) {
    return Expressions.walk(value.expression())
        .allMatch(
            node ->
                KeyMatch.isConstantPart(node)
                    || node instanceof Expression.Interval
                    || node instanceof Expression.Now);
  }

  private static Expression test(Operator operator, Typed column, Typed value) {
    return new Expression.Binary(operator, column.expression(), value.expression());
  }
}
