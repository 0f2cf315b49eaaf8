package io.rowhold.internal.support.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** The decimal that stands for a float. Java 17's own text of a float may have a digit too many. */
public final class FloatDigits {
  /** Any decimal with this many digits comes back from a float of normal size. */
  private static final int SURE_DIGITS_OF_DOUBLE = 15;

  private static final int SURE_DIGITS_OF_REAL = 6;

  private FloatDigits() {}

  /**
   * The one with the fewest digits that is nearer to this finite Float or Double than to any other.
   */
  public static BigDecimal of(Number value) {
    double size = Math.abs(value.doubleValue());
    if (size == 0) {
      return BigDecimal.ZERO;
    }
    boolean real = value instanceof Float;
    double above = real ? Math.ulp((float) size) : Math.ulp(size);
    double below = size - (real ? Math.nextDown((float) size) : Math.nextDown(size));
    boolean normal = size >= (real ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    BigDecimal exact = new BigDecimal(size);
    for (int digits = !normal ? 1 : real ? SURE_DIGITS_OF_REAL : SURE_DIGITS_OF_DOUBLE;
        ;
        digits++) {
      // Above a power of two the floats lie further apart, so the second best may be near enough.
      for (RoundingMode way : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
        BigDecimal candidate = exact.round(new MathContext(digits, way));
        BigDecimal miss = candidate.subtract(exact);
        if (miss.add(miss).abs().compareTo(new BigDecimal(miss.signum() < 0 ? below : above)) < 0) {
          return (value.doubleValue() < 0 ? candidate.negate() : candidate).stripTrailingZeros();
        }
      }
    }
  }
}
