package io.rowhold;

import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of one row. Columns are found by label, in any case, or by position from 1. A value
 * converts as it would in an assignment: a fraction is rounded to fit a whole number, and what
 * doesn't fit is an error.
 */
public abstract sealed class Row permits Cursor, Row.Stored {
  private final Columns columns;

  Row(Columns columns) {
    this.columns = columns;
  }

  abstract @Nullable Object value(int column) throws SQLException;

  /** Returns the labels of the columns, in order. */
  public final List<String> columns() {
    return columns.labels();
  }

  /**
   * Returns a value, or null for NULL.
   *
   * @param type a boxed number, {@code BigDecimal}, {@code String}, {@code Boolean}, {@code
   *     byte[]}, {@code UUID}, a date or time of {@code java.time}, or {@code Object} for the class
   *     that suits the column
   */
  public final <T> @Nullable T get(int column, Class<T> type) throws SQLException {
    Object value = value(column);
    return type == Object.class && value instanceof Temporal
        ? type.cast(value)
        : JavaValues.as(value, type);
  }

  /** As {@link #get(int, Class)}, by label. */
  public final <T> @Nullable T get(String column, Class<T> type) throws SQLException {
    return get(columns.find(column), type);
  }

  /** Returns whether the value is NULL, which the getters named after a type refuse with 22002. */
  public final boolean isNull(String column) throws SQLException {
    return value(columns.find(column)) == null;
  }

  /** Returns a value that is not NULL as text. */
  public final String getString(String column) throws SQLException {
    return require(column, String.class);
  }

  /** Returns a value that is not NULL as an int. */
  public final int getInt(String column) throws SQLException {
    return require(column, Integer.class);
  }

  /** Returns a value that is not NULL as a long. */
  public final long getLong(String column) throws SQLException {
    return require(column, Long.class);
  }

  /** Returns a value that is not NULL as an exact number. */
  public final BigDecimal getDecimal(String column) throws SQLException {
    return require(column, BigDecimal.class);
  }

  /** Returns a value that is not NULL as a date. */
  public final LocalDate getDate(String column) throws SQLException {
    return require(column, LocalDate.class);
  }

  private <T> T require(String column, Class<T> type) throws SQLException {
    T value = get(column, type);
    if (value == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "Column " + column + " is NULL. Ask isNull first, or read it with get(column, class).");
    }
    return value;
  }

  /** A row of a query's result. */
  static final class Stored extends Row {
    private final @Nullable Object[] values;

    Stored(Columns columns, @Nullable Object[] values) {
      super(columns);
      this.values = values;
    }

    @Override
    @Nullable Object value(int column) throws SQLException {
      return values[super.columns.offset(column)];
    }

    @Override
    public String toString() {
      return Arrays.stream(values)
          .map(value -> value == null ? "NULL" : ValueText.print(value))
          .collect(Collectors.joining(", ", "(", ")"));
    }
  }
}
