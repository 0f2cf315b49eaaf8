package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression.
 *
 * @param kind of its values; UNKNOWN if it is always NULL
 */
public record Computation(DataType.Kind kind, Code code) {
  private static final int USUAL_SCALE = 1_000;

  static final Computation NULL = new Computation(DataType.Kind.UNKNOWN, (row, parameters) -> null);

  /** The work of one node. */
  @FunctionalInterface
  public interface Code {
    @Nullable Object run(@Nullable Object[] row, @Nullable Object[] parameters) throws SQLException;
  }

  public @Nullable Object compute(@Nullable Object[] row, @Nullable Object[] parameters)
      throws SQLException {
    return code.run(row, parameters);
  }

  /** A value of the row that the expression is computed for. */
  public static Computation column(int index, DataType type) {
    return checked(type.kind(), (row, parameters) -> row[index]);
  }

  /** A decimal from an engine may be no number at all, as PostgreSQL's NaN is. */
  static Computation checked(DataType.Kind kind, Code source) {
    return new Computation(
        kind,
        kind != DataType.Kind.DECIMAL
            ? source
            : (row, parameters) -> {
              Object value = source.run(row, parameters);
              return value instanceof BigDecimal number
                      && number.scale() >= 0
                      && number.scale() <= USUAL_SCALE
                  ? value
                  : Conversions.assign(value, DataType.DECIMAL);
            });
  }

  boolean isExactNumber() {
    return DataType.of(kind).isExactNumber();
  }

  boolean isAlwaysNull() {
    return kind == DataType.Kind.UNKNOWN;
  }

  /** Applies a function to the value, unless it is NULL. */
  Computation map(DataType.Kind resultKind, Unary function) {
    return new Computation(
        resultKind,
        (row, parameters) -> {
          Object value = code.run(row, parameters);
          return value == null ? null : function.apply(value);
        });
  }

  /** Applies a function to two values, unless one is NULL. */
  Computation combine(Computation other, DataType.Kind resultKind, Binary function) {
    return new Computation(
        resultKind,
        (row, parameters) -> {
          Object left = code.run(row, parameters);
          Object right = other.code.run(row, parameters);
          return left == null || right == null ? null : function.apply(left, right);
        });
  }

  interface Unary {
    Object apply(Object value) throws SQLException;
  }

  interface Binary {
    Object apply(Object left, Object right) throws SQLException;
  }
}
