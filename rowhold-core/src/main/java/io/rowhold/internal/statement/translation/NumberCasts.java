package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.support.primitive.Numerals;
import java.math.BigDecimal;
import java.sql.SQLException;

/** Conversions to numbers. */
public final class NumberCasts {

  private NumberCasts() {}

  /**
   * In Teradata a decimal loses its fraction on becoming an integer, as a float always does, and a
   * half goes to the even digit.
   */
  static Typed prepared(Typed given, DataType type, Traits target, SessionMode mode)
      throws SQLException {
    boolean teradata = mode == SessionMode.TERADATA;
    Typed value = Intervals.asCount(given, true);
    if (value.is(DataType.Kind.DATE)) {
      value = ofDate(value);
    } else if (value.type().isText() && teradata) {
      value = ofText(value, mode);
    }
    if (type.isFloat()) {
      return type.kind() == DataType.Kind.REAL && value.is(DataType.Kind.DOUBLE)
          ? Typed.apply(Primitive.TO_REAL, value)
          : value;
    }
    boolean cuts = type.isInteger() && (teradata || value.type().isFloat());
    value = exact(value);
    if (value.is(DataType.Kind.DECIMAL) && (cuts || (teradata && type.isBounded()))) {
      value =
          Decimals.withPlaces(value, type.scale(), cuts ? Primitive.TRUNC : Primitive.HALF_EVEN);
    }
    return teradata && target.has(Traits.Trait.BYTEINT) ? asByte(value) : value;
  }

  /** A float as a decimal. Anything else stays as it is. */
  static Typed exact(Typed value) {
    return value.type().isFloat() ? Typed.apply(Primitive.FLOAT_DIGITS, value) : value;
  }

  /** The exact number that text stands for. */
  public static Typed ofText(Typed text, SessionMode mode) {
    boolean teradata = mode == SessionMode.TERADATA;
    if (text.constant() instanceof String numeral
        && Literals.read(teradata ? Numerals.plain(numeral) : numeral, DataType.DECIMAL)
            instanceof BigDecimal number) {
      return Literals.number(number);
    }
    return Typed.apply(
        Primitive.EXACT, teradata ? Typed.apply(Primitive.TERADATA_NUMERAL, text) : text);
  }

  /** An operand of arithmetic. Teradata reckons with text as a float. */
  public static Typed calculable(Typed value, SessionMode mode) {
    if (!value.type().isText()) {
      return value;
    }
    return mode == SessionMode.TERADATA
        ? ofText(value, mode).cast(DataType.DOUBLE)
        : ofText(value, mode);
  }

  /** Teradata stores a date as the number YYYMMDD, with years counted from 1900. */
  public static Typed ofDate(Typed date) throws SQLException {
    return Template.integer(
        "CAST(MOMENT_TEXT(CAST(:a AS TIMESTAMP), 'YYYYMMDD') AS INTEGER) - 19000000", date);
  }

  /** A number for a function that counts. */
  static Typed count(Typed number) throws SQLException {
    return number.is(DataType.Kind.INTEGER)
        ? number
        : Casts.cast(number, DataType.INTEGER, SessionMode.TERADATA);
  }

  public static Typed asDouble(Typed number) {
    return number.is(DataType.Kind.DOUBLE) ? number : number.cast(DataType.DOUBLE);
  }

  private static Typed asByte(Typed number) throws SQLException {
    boolean fits =
        number.constant() instanceof Integer whole
            ? whole == whole.byteValue()
            : number.has(Traits.Trait.BYTEINT);
    return fits ? number : Typed.apply(Primitive.TO_BYTEINT, number.cast(DataType.INTEGER));
  }
}
