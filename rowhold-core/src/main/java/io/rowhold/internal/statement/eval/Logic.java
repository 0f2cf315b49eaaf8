package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.support.value.Conversions;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Comparisons and three-valued logic. The order of text depends on a collation, so it is the
 * engine's.
 */
final class Logic {
  private Logic() {}

  static Computation compare(Operator operator, Computation left, Computation right)
      throws NotExact {
    IntPredicate holds =
        switch (operator) {
          case EQUAL -> order -> order == 0;
          case NOT_EQUAL -> order -> order != 0;
          case LESS -> order -> order < 0;
          case LESS_OR_EQUAL -> order -> order <= 0;
          case GREATER -> order -> order > 0;
          case GREATER_OR_EQUAL -> order -> order >= 0;
          default -> throw new NotExact();
        };
    Comparator<Object> order =
        order(left, right, operator == Operator.EQUAL || operator == Operator.NOT_EQUAL);
    return left.combine(right, Kind.BOOLEAN, (a, b) -> holds.test(order.compare(a, b)));
  }

  static Computation not(Computation operand) throws NotExact {
    return truth(operand).map(Kind.BOOLEAN, value -> !(Boolean) value);
  }

  static Computation and(List<Computation> operands) throws NotExact {
    return until(false, operands);
  }

  static Computation or(List<Computation> operands) throws NotExact {
    return until(true, operands);
  }

  static Computation truth(Computation operand) throws NotExact {
    NotExact.unless(operand.kind() == Kind.BOOLEAN || operand.isAlwaysNull());
    return operand;
  }

  private static Computation until(Boolean decisive, List<Computation> operands) throws NotExact {
    for (Computation operand : operands) {
      truth(operand);
    }
    return new Computation(
        Kind.BOOLEAN,
        (row, parameters) -> {
          boolean unknown = false;
          for (Computation operand : operands) {
            Object value = operand.compute(row, parameters);
            if (decisive.equals(value)) {
              return decisive;
            }
            unknown |= value == null;
          }
          return unknown ? null : !decisive;
        });
  }

  private static Comparator<Object> order(Computation left, Computation right, boolean equalityOnly)
      throws NotExact {
    if (left.isExactNumber() && right.isExactNumber()) {
      return Arithmetic.wider(left.kind(), right.kind()) == Kind.DECIMAL
          ? Comparator.comparing(value -> Conversions.decimal((Number) value))
          : Comparator.comparingLong(value -> ((Number) value).longValue());
    }
    if (left.isAlwaysNull() || right.isAlwaysNull()) {
      return Comparator.comparing(Object::toString); // Never asked, since one side is NULL.
    }
    NotExact.unless(left.kind() == right.kind());
    return switch (left.kind()) {
      case BOOLEAN -> Comparator.comparing(Boolean.class::cast);
      // Adding zero takes the sign off a negative zero.
      case DOUBLE -> Comparator.comparingDouble(value -> (Double) value + 0);
      case DATE -> Comparator.comparing(LocalDate.class::cast);
      case TIMESTAMP -> Comparator.comparing(LocalDateTime.class::cast);
      case VARCHAR -> {
        NotExact.unless(equalityOnly);
        yield Comparator.comparing(String.class::cast);
      }
      default -> throw new NotExact();
    };
  }
}
