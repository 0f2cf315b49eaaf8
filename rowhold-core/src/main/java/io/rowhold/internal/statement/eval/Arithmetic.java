package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.support.value.Conversions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.function.BinaryOperator;

/** Arithmetic on exact numbers. A decimal quotient is a primitive. */
final class Arithmetic {
  private static final Computation ZERO = new Computation(Kind.INTEGER, (row, parameters) -> 0);

  private Arithmetic() {}

  static Computation apply(Operator operator, Computation left, Computation right) throws NotExact {
    NotExact.unless(left.isExactNumber() && right.isExactNumber());
    Kind kind = wider(left.kind(), right.kind());
    NotExact.unless(kind != Kind.SMALLINT);
    if (kind == Kind.DECIMAL) {
      BinaryOperator<BigDecimal> function =
          switch (operator) {
            case ADD -> BigDecimal::add;
            case SUBTRACT -> BigDecimal::subtract;
            case MULTIPLY -> BigDecimal::multiply;
            default -> throw new NotExact();
          };
      return left.combine(
          right,
          kind,
          (a, b) ->
              function.apply(Conversions.decimal((Number) a), Conversions.decimal((Number) b)));
    }
    return left.combine(
        right,
        kind,
        (a, b) -> whole(operator, ((Number) a).longValue(), ((Number) b).longValue(), kind));
  }

  static Computation negate(Computation operand) throws NotExact {
    NotExact.unless(operand.kind() != Kind.SMALLINT);
    return apply(Operator.SUBTRACT, ZERO, operand);
  }

  static Computation abs(Computation operand) throws NotExact {
    NotExact.unless(operand.isExactNumber());
    DataType type = DataType.of(operand.kind());
    return operand.map(
        operand.kind(),
        value -> Conversions.convert(Conversions.decimal((Number) value).abs(), type));
  }

  static Kind wider(Kind left, Kind right) {
    return left.compareTo(right) > 0 ? left : right;
  }

  private static Object whole(Operator operator, long left, long right, Kind kind)
      throws SQLException {
    if (right == 0 && (operator == Operator.DIVIDE || operator == Operator.MODULO)) {
      throw Condition.DIVISION_BY_ZERO.error(
          "Division by zero: " + left + " " + operator.sql() + " 0.");
    }
    try {
      long result =
          switch (operator) {
            case ADD -> Math.addExact(left, right);
            case SUBTRACT -> Math.subtractExact(left, right);
            case MULTIPLY -> Math.multiplyExact(left, right);
            case DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
            default -> left % right;
          };
      return kind == Kind.BIGINT ? (Object) result : (Object) Math.toIntExact(result);
    } catch (ArithmeticException e) {
      throw Condition.NUMERIC_OVERFLOW.error(
          "The result of "
              + left
              + " "
              + operator.sql()
              + " "
              + right
              + " doesn't fit "
              + kind
              + ".",
          e);
    }
  }
}
