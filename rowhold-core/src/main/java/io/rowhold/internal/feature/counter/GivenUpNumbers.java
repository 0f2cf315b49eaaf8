package io.rowhold.internal.feature.counter;

import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.NumberedRow;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.definition.Sight;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.method.CounterMethod;
import io.rowhold.internal.feature.counter.method.MaxMethod;
import io.rowhold.internal.feature.counter.record.Voids;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** VOID VALUE and ALTER COUNTER ... RESTART, which put numbers on record that no row will hold. */
final class GivenUpNumbers {
  private final CounterDefinition counter;
  private final CounterMethod method;
  private final Connection connection;
  private final Voids voids;

  GivenUpNumbers(CounterDefinition counter, CounterMethod method, Connection connection) {
    this.counter = counter;
    this.method = method;
    this.connection = connection;
    this.voids = new Voids(counter, connection);
  }

  void restart(@Nullable Object[] arguments, long next) throws SQLException {
    Series series = DrawArguments.of(counter, connection, arguments).series();
    long step = method.increment().orElse(counter.increment());
    long last = method.lock(series);
    if (next < counter.start() || next - step < last) {
      throw refusal(
          "has come to "
              + last
              + " in that series, and RESTART only goes upwards. Give a number above that.");
    } else if (next > counter.maximum()) {
      throw counter.exhausted();
    } else if (next - step > last) {
      if (next - step < counter.start()) {
        throw refusal(
            "can't go on from less than one INCREMENT above its start. Give a higher number.");
      }
      method.raise(series, next - step);
      voids.add(series, last + step, next - step, Voids.RESTART, null);
    }
  }

  void makeVoid(@Nullable Object value, @Nullable Object[] arguments, @Nullable Object reason)
      throws SQLException {
    if (reason == null || reason.toString().isBlank()) {
      throw Condition.INVALID_VALUE.error("VOID needs a reason. Give one after BECAUSE.");
    }
    Sight.requireAllRows(counter, connection);
    NumberedRow meant = meaningOf(value, DrawArguments.of(counter, connection, arguments));
    Series series = meant.series();
    long number = meant.number();
    // The lock waits for the transaction that drew the number, so its row is seen. MAX has
    // forgotten a last number whose row is gone.
    long last = method.lock(series) + (method instanceof MaxMethod ? counter.increment() : 0);
    if (number < counter.start() || number > last) {
      throw refusal(
          "has not given out the number "
              + number
              + " in that scope and period. Check the value, and give its date if it has a period.");
    } else if (StoredNumbers.holds(counter, connection, series, number)) {
      throw refusal(
          "has given the number "
              + number
              + " to a row of "
              + counter.table()
              + " that still holds it. Only a number with no row can be void.");
    } else if (voids.cover(series, number)) {
      throw refusal(
          "has the number " + number + " on record as given up already. SHOW VOIDS lists it.");
    }
    voids.add(series, number, number, Voids.VOID, ValueText.print(reason));
  }

  /** A value that fits the FORMAT tells its own period. Any other is a bare number. */
  private NumberedRow meaningOf(@Nullable Object value, DrawArguments place) throws SQLException {
    if (value != null && counter.format() != null) {
      List<@Nullable String> texts =
          new ArrayList<>(List.of(ValueText.print(value).stripTrailing()));
      texts.addAll(place.scope());
      texts.add(place.day().toString());
      NumberedRow row = NumberedRow.read(counter, connection, texts);
      if (row != null) {
        return row;
      }
    }
    if (value == null || (counter.format() != null && value instanceof String)) {
      throw refusal(
          "never gives the value "
              + (value == null ? "NULL" : ValueText.quote(value))
              + " in that scope. Give it as it was printed.");
    }
    return new NumberedRow(
        place.series(), (Long) Conversions.convert(value, DataType.BIGINT), null, List.of());
  }

  private SQLException refusal(String reason) {
    return Condition.NOT_THE_LAST_VALUE.error("The counter " + counter.name() + " " + reason);
  }
}
