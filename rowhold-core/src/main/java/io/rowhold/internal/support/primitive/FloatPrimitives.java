package io.rowhold.internal.support.primitive;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Primitive;
import java.sql.SQLException;

/**
 * The primitives that give a float. Where Java would give an infinity or NaN for numbers, they
 * fail.
 */
final class FloatPrimitives {
  private static final String BAD_LOGARITHM = "2201E";
  private static final String BAD_POWER = "2201F";

  private FloatPrimitives() {}

  static Object apply(Primitive primitive, Operands given) throws SQLException {
    double first = given.real(0);
    double second = given.has(1) ? given.real(1) : 1;
    requireDomain(primitive, first, second);
    double result = compute(primitive, first, second);
    boolean finite = Double.isFinite(first) && Double.isFinite(second);
    boolean vanishes =
        switch (primitive) {
          case FLOAT_MULTIPLY, FLOAT_DIVIDE, POWER, TO_REAL, EXP ->
              result == 0 && first != 0 && second != 0;
          default -> false;
        };
    if (finite
        && (vanishes
            || (!Double.isFinite(result)
                && primitive != Primitive.SINH
                && primitive != Primitive.COSH))) {
      throw Condition.NUMERIC_OVERFLOW.error(
          "A result that is computed from " + first + " is out of the range of a float.");
    }
    // Adding zero takes the sign off a negative zero, which only one engine has.
    return primitive == Primitive.TO_REAL ? (Object) ((float) result + 0f) : (Object) (result + 0);
  }

  private static double compute(Primitive primitive, double first, double second) {
    return switch (primitive) {
      case FLOAT_ADD -> first + second;
      case FLOAT_SUBTRACT -> first - second;
      case FLOAT_MULTIPLY -> first * second;
      case FLOAT_DIVIDE -> first / second;
      case TO_REAL -> (float) first;
      case ACOS -> Math.acos(first);
      case ASIN -> Math.asin(first);
      case ATAN -> Math.atan(first);
      case ATAN2 -> Math.atan2(first, second);
      case COS -> Math.cos(first);
      case COSH -> Math.cosh(first);
      case EXP -> Math.exp(first);
      case LN -> Math.log(first);
      case LOG10 -> Math.log10(first);
      case POWER -> Math.pow(first, second);
      case SIN -> Math.sin(first);
      case SINH -> Math.sinh(first);
      case SQRT -> Math.sqrt(first);
      case TAN -> Math.tan(first);
      case TANH -> Math.tanh(first);
      default -> throw new IllegalArgumentException(primitive.name());
    };
  }

  private static void requireDomain(Primitive primitive, double first, double second)
      throws SQLException {
    if (primitive == Primitive.FLOAT_DIVIDE && second == 0 && !Double.isNaN(first)) {
      throw Condition.DIVISION_BY_ZERO.error("Division by zero: " + first + " / 0.");
    } else if ((primitive == Primitive.LN || primitive == Primitive.LOG10) && first <= 0) {
      throw Primitives.error(BAD_LOGARITHM, first + " has no logarithm.");
    } else if (primitive == Primitive.SQRT && first < 0) {
      throw Primitives.error(BAD_POWER, first + " has no square root.");
    } else if (primitive == Primitive.POWER
        && ((first == 0 && second < 0) || (first < 0 && Math.floor(second) < second))) {
      throw Primitives.error(BAD_POWER, first + " can't be raised to the power " + second + ".");
    }
  }
}
