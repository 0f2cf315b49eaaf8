package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.HostName;
import java.lang.reflect.Array;
import java.sql.SQLException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One array of a BULK statement, with its indicators if it has any. It holds one column, or a
 * record's.
 */
final class HostArray {
  private static final Set<Class<?>> INDICATORS =
      Set.of(
          short[].class,
          int[].class,
          long[].class,
          byte[].class,
          Short[].class,
          Integer[].class,
          Long[].class,
          Byte[].class);

  private final String name;
  private final Object array;
  private final @Nullable Object indicators;
  private final Class<?> element;
  private final RowShape shape;

  HostArray(HostName name, HostValues values) throws SQLException {
    this.name = ":" + name.variable();
    this.array = arrayIn(name.variable(), values);
    this.indicators = name.indicator() == null ? null : arrayIn(name.indicator(), values);
    this.element = array.getClass().getComponentType();
    this.shape = RowShape.of(element);
    if (indicators != null
        && (element.isRecord()
            || !INDICATORS.contains(indicators.getClass())
            || Array.getLength(indicators) < length())) {
      throw Condition.INVALID_VALUE.error(
          ":"
              + name.indicator()
              + " can't be the indicator of "
              + this.name
              + ". An array of single values takes one of short, int or long that is at least as long.");
    }
  }

  private static Object arrayIn(String variable, HostValues values) throws SQLException {
    Object given = values.array(variable);
    if (given == null) {
      throw Condition.INVALID_VALUE.error(
          "BULK needs an array, and :" + variable + " holds none. Make one with new.");
    }
    return given;
  }

  String name() {
    return name;
  }

  int length() {
    return Array.getLength(array);
  }

  RowShape shape() {
    return shape;
  }

  /** The element for its columns of a row. Null for a NULL that an indicator takes. */
  @Nullable Object toElement(@Nullable Object[] columns) throws SQLException {
    return indicators != null && columns.length == 1 && columns[0] == null
        ? null
        : shape.toElement(columns);
  }

  /** Beside an indicator, a primitive keeps its value for NULL. */
  void set(int index, @Nullable Object value) throws SQLException {
    if (indicators != null) {
      Array.set(
          indicators,
          index,
          HostTypes.convert(
              value == null ? -1 : 0, indicators.getClass().getComponentType(), name));
    }
    if (value != null || !element.isPrimitive()) {
      Array.set(array, index, value);
    }
  }

  @Nullable Object[] columnsAt(int index) throws SQLException {
    if (indicators != null
        && Array.get(indicators, index) instanceof Number mark
        && mark.longValue() < 0) {
      return new Object[1];
    }
    return shape.toRow(
        array instanceof Object[] objects ? objects[index] : Array.get(array, index), index);
  }
}
