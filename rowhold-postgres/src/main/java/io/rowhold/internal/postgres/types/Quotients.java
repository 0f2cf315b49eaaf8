package io.rowhold.internal.postgres.types;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Divides decimals as the server does. It keeps them in digits of base 10,000, and gives a quotient
 * the scale at which it has at least 16 significant decimal digits, by an estimate from the first.
 */
public final class Quotients {
  private static final int GROUP = 4;
  private static final int SIGNIFICANT_DIGITS = 16;
  private static final int MOST_SCALE = 1_000;

  private Quotients() {}

  public static BigDecimal of(BigDecimal dividend, BigDecimal divisor) {
    int weight =
        weight(dividend) - weight(divisor) - (firstGroup(dividend) <= firstGroup(divisor) ? 1 : 0);
    int scale =
        Math.max(SIGNIFICANT_DIGITS - weight * GROUP, Math.max(dividend.scale(), divisor.scale()));
    return dividend.divide(divisor, Math.min(Math.max(scale, 0), MOST_SCALE), RoundingMode.HALF_UP);
  }

  /** The power of 10,000 of the first group that is not zero. */
  private static int weight(BigDecimal number) {
    return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, GROUP);
  }

  private static int firstGroup(BigDecimal number) {
    return number
        .abs()
        .scaleByPowerOfTen(-GROUP * weight(number))
        .setScale(0, RoundingMode.DOWN)
        .intValue();
  }
}
