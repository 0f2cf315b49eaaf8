package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.postgres.types.PostgresValues;
import io.rowhold.internal.sql.tree.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one column of a block into an array to bind. All but integers travel as text. */
public final class Columns {
  private static final int LONG_DIGITS = 18;

  private final PostgresValues values;

  public Columns(PostgresValues values) {
    this.values = values;
  }

  public static String arrayType(DataType type) {
    return type.isInteger() ? "bigint[]" : "varchar[]";
  }

  public <T> Object array(DataType type, List<T> rows, Function<T, @Nullable Object> column) {
    if (!type.isInteger()) {
      return texts(rows, column);
    }
    return rows.stream()
        .map(column)
        .map(value -> value == null ? null : ((Number) value).longValue())
        .toArray(Long[]::new);
  }

  /**
   * Exact numbers as whole multiples of the column's last digit. Null unless all of them are such.
   */
  static <T> long @Nullable [] unscaled(
      DataType type, List<T> rows, Function<T, @Nullable Object> column) {
    if (!type.isInteger()
        && !(type.kind() == DataType.Kind.DECIMAL
            && type.isBounded()
            && type.size() <= LONG_DIGITS
            && type.scale() >= 0)) {
      return null;
    }
    long[] numbers = new long[rows.size()];
    for (int i = 0; i < numbers.length; i++) {
      if (!(column.apply(rows.get(i)) instanceof Number number)) {
        return null;
      }
      numbers[i] =
          number instanceof BigDecimal decimal
              ? decimal.scaleByPowerOfTen(type.scale()).longValueExact()
              : number.longValue();
    }
    return numbers;
  }

  <T> @Nullable String[] texts(List<T> rows, Function<T, @Nullable Object> column) {
    return rows.stream()
        .map(column)
        .map(value -> value == null ? null : values.text(value))
        .toArray(String[]::new);
  }
}
