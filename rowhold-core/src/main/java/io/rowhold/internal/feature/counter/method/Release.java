package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.record.Voids;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** RELEASE VALUE: gives the last number of a series back to a gapless counter. */
public final class Release {
  private Release() {}

  public static void run(
      CounterDefinition counter,
      CounterMethod method,
      Connection connection,
      @Nullable Object value,
      @Nullable Object[] arguments)
      throws SQLException {
    DrawArguments place = DrawArguments.of(counter, connection, arguments);
    Long number = value == null ? null : numberOf(value, counter, place);
    if (number == null || number < counter.start() || !method.release(place.series(), number)) {
      throw Condition.NOT_THE_LAST_VALUE.error(
          (value == null ? "NULL" : ValueText.quote(value))
              + " is not the last value of the counter "
              + counter.name()
              + " in that scope and period. Only the last can be released.");
    }
    if (counter.target() != null && new Voids(counter, connection).cover(place.series(), number)) {
      throw Condition.NOT_THE_LAST_VALUE.error(
          "The number "
              + number
              + " of the counter "
              + counter.name()
              + " is on record as given up, and can't be drawn again.");
    }
    // The release has waited for the transaction that drew the number, so its row is seen.
    if (counter.target() != null
        && StoredNumbers.holds(counter, connection, place.series(), number)) {
      throw Condition.NOT_THE_LAST_VALUE.error(
          "The number "
              + number
              + " of the counter "
              + counter.name()
              + " is still stored in "
              + counter.target().table()
              + ", and would be repeated. Delete or renumber its row first.");
    }
  }

  /** A formatted counter takes back a bare number, or the very text that it would print for it. */
  private static @Nullable Long numberOf(
      Object value, CounterDefinition counter, DrawArguments place) throws SQLException {
    if (counter.format() == null || !(value instanceof String text)) {
      return (Long) Conversions.convert(value, DataType.BIGINT);
    }
    Long number = counter.format().numberIn(text.stripTrailing(), place.scope());
    return number != null && counter.valueOf(number, place).equals(text.stripTrailing())
        ? number
        : null;
  }
}
