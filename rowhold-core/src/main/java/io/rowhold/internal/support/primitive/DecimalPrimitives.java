package io.rowhold.internal.support.primitive;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;

/** The primitives that give a decimal. */
final class DecimalPrimitives {
  /** PostgreSQL rounds to no more places than this, on either side of the point. */
  private static final int MOST_PLACES = 16_383;

  private DecimalPrimitives() {}

  static BigDecimal apply(Primitive primitive, Operands given) throws SQLException {
    BigDecimal number = given.decimal(0);
    return switch (primitive) {
      case EXACT, FLOAT_DIGITS -> number;
      case CEILING -> scaled(number, 0, RoundingMode.CEILING);
      case FLOOR -> scaled(number, 0, RoundingMode.FLOOR);
      case HALF_EVEN -> scaled(number, given.count(1), RoundingMode.HALF_EVEN);
      case ROUND -> scaled(number, given.count(1), RoundingMode.HALF_UP);
      case TRUNC -> scaled(number, given.count(1), RoundingMode.DOWN);
      case QUOTIENT -> number.divide(divisor(given, "/"), given.count(2), RoundingMode.DOWN);
      case REMAINDER ->
          number.subtract(
              number.divide(divisor(given, "%"), 0, RoundingMode.DOWN).multiply(given.decimal(1)));
      case SIGN -> BigDecimal.valueOf(number.signum());
      case TRIM_SCALE ->
          scaled(number, number.stripTrailingZeros().scale(), RoundingMode.UNNECESSARY);
      default -> throw new IllegalArgumentException(primitive.name());
    };
  }

  private static BigDecimal scaled(BigDecimal number, int places, RoundingMode way) {
    BigDecimal rounded =
        number.setScale(Math.max(-MOST_PLACES, Math.min(places, MOST_PLACES)), way);
    return places < 0 ? rounded.setScale(0) : rounded;
  }

  private static BigDecimal divisor(Operands given, String operator) throws SQLException {
    BigDecimal divisor = given.decimal(1);
    if (divisor.signum() == 0) {
      throw Condition.DIVISION_BY_ZERO.error(
          "Division by zero: " + given.text(0) + " " + operator + " 0.");
    }
    return divisor;
  }
}
