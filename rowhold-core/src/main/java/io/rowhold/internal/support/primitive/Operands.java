package io.rowhold.internal.support.primitive;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;

/** The operands of a primitive. One whose type binding didn't know is converted here. */
final class Operands {
  private final Object[] values;

  Operands(Object[] values) {
    this.values = values;
  }

  boolean has(int place) {
    return place < values.length;
  }

  Object get(int place) {
    return values[place];
  }

  String text(int place) {
    return values[place] instanceof String text ? text : ValueText.print(values[place]);
  }

  String text(int place, String otherwise) {
    return has(place) ? text(place) : otherwise;
  }

  int count(int place) throws SQLException {
    return (Integer) Conversions.convert(values[place], DataType.INTEGER);
  }

  int count(int place, int otherwise) throws SQLException {
    return has(place) ? count(place) : otherwise;
  }

  BigDecimal decimal(int place) throws SQLException {
    return (BigDecimal) Conversions.convert(values[place], DataType.DECIMAL);
  }

  double real(int place) throws SQLException {
    return values[place] instanceof Double number
        ? number
        : (Double) Conversions.convert(values[place], DataType.DOUBLE);
  }
}
