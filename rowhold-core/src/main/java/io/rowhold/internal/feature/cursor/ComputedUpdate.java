package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.support.value.Conversions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An update whose new values Rowhold works out, and tests as the engine would. */
final class ComputedUpdate {
  private static final int MOST_DIGITS = 1_000;
  private static final int LAST_YEAR = 9_999;

  /**
   * One assignment.
   *
   * @param clock in place of a value: a time that the engine keeps fixed for a transaction
   */
  record Setter(
      Table.Column column, int slot, @Nullable Computation value, @Nullable Expression clock) {}

  private final List<Setter> setters;
  private final List<Computation> checks;
  private final List<Table.Column> columns;
  private final @Nullable Object[] clockValues;

  ComputedUpdate(List<Setter> setters, List<Computation> checks) {
    this.setters = setters;
    this.checks = checks;
    this.columns = setters.stream().map(Setter::column).toList();
    this.clockValues = new Object[setters.size()];
  }

  List<Table.Column> columns() {
    return columns;
  }

  /** Asks the engine for the times of this transaction. */
  void readClocks(Inputs inputs) throws SQLException {
    for (int i = 0; i < clockValues.length; i++) {
      Expression clock = setters.get(i).clock();
      if (clock != null) {
        clockValues[i] = inputs.evaluate(List.of(clock), new Object[0])[0];
      }
    }
  }

  /** The row after the update, or null if the engine must run it, if only to give its own error. */
  @Nullable Object @Nullable [] apply(@Nullable Object[] row, @Nullable Object[] parameters) {
    @Nullable Object[] updated = row.clone();
    try {
      for (int i = 0; i < clockValues.length; i++) {
        Setter setter = setters.get(i);
        Object value =
            setter.value() == null ? clockValues[i] : setter.value().compute(row, parameters);
        Object fitted = Conversions.assign(value, setter.column().type());
        if (value == null ? setter.column().notNull() : !isPlain(value, requireNonNull(fitted))) {
          return null;
        }
        updated[setter.slot()] = fitted;
      }
      for (Computation check : checks) {
        if (Boolean.FALSE.equals(check.compute(updated, parameters))) {
          return null;
        }
      }
      return updated;
    } catch (SQLException e) {
      return null;
    }
  }

  /** Whether both engines are sure to take the value, and to store it as it was fitted. */
  private static boolean isPlain(Object value, Object fitted) {
    if (fitted instanceof BigDecimal number) {
      return number.precision() <= MOST_DIGITS && number.scale() <= MOST_DIGITS;
    }
    if (value instanceof String text) {
      return text.length() <= fitted.toString().length()
          && text.chars().noneMatch(c -> c == 0 || Character.isSurrogate((char) c));
    }
    if (value instanceof TemporalAccessor time) {
      int year = time.isSupported(ChronoField.YEAR) ? time.get(ChronoField.YEAR) : 1;
      return year >= 1 && year <= LAST_YEAR && value.equals(fitted);
    }
    return true;
  }
}
