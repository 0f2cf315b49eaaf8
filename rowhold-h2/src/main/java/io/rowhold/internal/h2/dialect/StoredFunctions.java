package io.rowhold.internal.h2.dialect;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.support.primitive.Primitives;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.h2.value.ValueToObjectConverter;
import org.jspecify.annotations.Nullable;

/**
 * What H2 calls for a primitive. Each environment stores the names of this class and its methods,
 * so they never change.
 */
public final class StoredFunctions {
  /** No program's schema, so that no tool lists or drops them. */
  static final String NAME_START = "pg_catalog.rowhold_";

  private StoredFunctions() {}

  /** The statements that make them known to a database. */
  public static List<String> definitions() {
    return Stream.of("value", "decimal", "fixed")
        .map(
            method ->
                "CREATE ALIAS IF NOT EXISTS "
                    + NAME_START
                    + method
                    + " DETERMINISTIC FOR '"
                    + StoredFunctions.class.getName()
                    + "."
                    + method
                    + "'")
        .toList();
  }

  /** H2 learns the type from a cast around the call. */
  public static Value value(String primitive, Value... operands) throws SQLException {
    return ValueToObjectConverter.objectToValue(null, compute(primitive, operands), Value.UNKNOWN);
  }

  /** This needs no cast, which would fix the scale. */
  public static @Nullable BigDecimal decimal(String primitive, Value... operands)
      throws SQLException {
    return (BigDecimal) compute(primitive, operands);
  }

  /** Text for a cast to CHAR, which in H2 would cut by UTF-16 units. */
  public static @Nullable String fixed(@Nullable String text, int length) throws SQLException {
    if (text == null || text.length() <= length) {
      return text;
    }
    Object cut = requireNonNull(Primitives.apply(Primitive.LEFT, text, length));
    String kept = String.valueOf(Primitives.apply(Primitive.RTRIM, cut));
    if (kept.length() > length) {
      throw Condition.NOT_SUPPORTED.error(
          "On the embedded engine a character outside the Basic Multilingual Plane takes two places of a CHAR("
              + length
              + "). Use a longer CHAR, or a VARCHAR.");
    }
    return kept;
  }

  private static @Nullable Object compute(String primitive, Value[] operands) throws SQLException {
    Object[] values = new Object[operands.length];
    for (int i = 0; i < values.length; i++) {
      if (operands[i] instanceof ValueNull) {
        return null;
      }
      values[i] = of(operands[i]);
    }
    return Primitives.apply(Primitive.valueOf(primitive), values);
  }

  private static Object of(Value value) {
    return switch (value.getValueType()) {
      case Value.TINYINT, Value.SMALLINT, Value.INTEGER -> value.getInt();
      case Value.BINARY, Value.VARBINARY, Value.BLOB -> value.getBytes();
      case Value.BOOLEAN,
          Value.BIGINT,
          Value.NUMERIC,
          Value.DECFLOAT,
          Value.REAL,
          Value.DOUBLE,
          Value.DATE,
          Value.TIME,
          Value.TIMESTAMP,
          Value.TIMESTAMP_TZ ->
          ValueToObjectConverter.valueToDefaultObject(value, null, false);
      default -> value.getString();
    };
  }
}
