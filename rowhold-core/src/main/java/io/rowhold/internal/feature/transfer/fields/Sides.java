package io.rowhold.internal.feature.transfer.fields;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Which sides of an account a column has marked. A card's statement marks only its credits, and
 * would load with its bare debits on the same side.
 */
final class Sides {
  private boolean hasNegative;
  private boolean hasMarkedPositive;
  private @Nullable String firstBare;
  private long firstBareLine;

  void see(int signum, boolean marked, String text, long line) {
    hasNegative |= signum < 0;
    hasMarkedPositive |= signum > 0 && marked;
    if (signum > 0 && !marked && firstBare == null) {
      firstBare = text;
      firstBareLine = line;
    }
  }

  void requireSettled(LongFunction<String> place, Notation notation) throws SQLException {
    if (firstBare != null && hasMarkedPositive && !hasNegative) {
      throw Condition.INVALID_VALUE.error(
          place.apply(firstBareLine)
              + ": "
              + ValueText.quote(firstBare)
              + " has no mark, and would get the same sign as the amounts that have one. Mark it, or make those negative with NEGATIVE '"
              + (notation.negative() == Notation.Negative.DEBIT ? "CR" : "DR")
              + "'.");
    }
  }
}
