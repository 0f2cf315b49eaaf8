package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Explicit conversions, and those of a value that is stored. */
public final class Casts {
  private Casts() {}

  /** Teradata's conversion, of its bound operand. */
  public static Typed convert(Typed operand, Expression.Convert written, SessionMode mode)
      throws SQLException {
    DataType type = written.type();
    Traits traits = written.traits();
    String format = traits.get(Traits.Trait.FORMAT);
    Typed value = operand;
    if (type != null && type.isDateOrTime() && format != null && operand.type().isText()) {
      value = DateParser.parse(operand, DateFormat.teradata(format, 6), type);
    } else if (type != null && type.isText()) {
      value = format == null ? operand : operand.with(traits);
      value =
          cast(
              written.postfix() ? NumberText.padded(value, mode) : NumberText.trimmed(value, mode),
              type,
              true);
    } else if (type != null) {
      value = cast(operand, type, true);
    }
    if (traits.has(Traits.Trait.UPPERCASE) && value.type().isText()) {
      value = Cases.upper(value).with(value.traits());
    }
    Traits result = value.traits();
    if (traits.has(Traits.Trait.CASESPECIFIC) || traits.has(Traits.Trait.NOT_CASESPECIFIC)) {
      result = Cases.common(List.of(value.with(traits)));
    }
    if (format != null && value.type().isText() && operand.type().isText()) {
      return pictured(value, format).with(result);
    }
    return value.with(
        format == null || value.type().isText()
            ? result
            : result.with(Traits.Trait.FORMAT, format));
  }

  /**
   * Converts a value as CAST does.
   *
   * @param teradata whether a decimal loses its fraction on becoming an integer, as a float always
   *     does, and else rounds a half to the even digit
   */
  public static Typed cast(Typed operand, DataType type, boolean teradata) throws SQLException {
    Typed value = Intervals.asCount(operand, type.intervalFields().isEmpty());
    if (type.isText()) {
      Typed text = type.kind() == DataType.Kind.CHAR ? Texts.unpadded(value) : Texts.of(value);
      return (value.type().isText() || !type.equals(text.type()) ? text.cast(type) : text)
          .with(Cases.common(List.of(operand)));
    } else if (type.intervalFields().size() == 1
        && (value.type().isNumber() || value.type().isText())) {
      return Intervals.of(
          value.type().isText() ? value.cast(DataType.INTEGER) : value,
          type.intervalFields().get(0));
    } else if (teradata && type.isExactNumber() && value.type().isText()) {
      value =
          Template.text("CASE WHEN TRIM(:a) = '' THEN '0' ELSE :a END", value)
              .cast(DataType.DECIMAL);
    } else if (type.isNumber() && value.is(DataType.Kind.DATE)) {
      return dateAsNumber(value).cast(type);
    } else if (type.kind() == DataType.Kind.DATE && value.type().isExactNumber()) {
      return numberAsDate(value);
    }
    return rounded(value, type, teradata).cast(type);
  }

  /** What is left to do to a value that goes in a column, after text has been converted. */
  public static Typed stored(Typed operand, DataType type, Traits column, SessionMode mode)
      throws SQLException {
    Typed value = Intervals.asCount(operand, type.isNumber() || type.isText());
    if (type.kind() == DataType.Kind.DATE && value.type().isExactNumber()) {
      return numberAsDate(value);
    } else if (type.isNumber() && value.is(DataType.Kind.DATE)) {
      return dateAsNumber(value);
    } else if (!type.isText()
        || value.isNull()
        || value.expression() instanceof Expression.Default) {
      return rounded(value, type, mode == SessionMode.TERADATA);
    }
    Typed text =
        value.type().isDateOrTime()
                || !value.type().intervalFields().isEmpty()
                || value.traits().has(Traits.Trait.FORMAT)
                || Texts.mayHaveExponent(value)
            ? Texts.unpadded(value)
            : value;
    if (column.has(Traits.Trait.UPPERCASE)) {
      text = Cases.upper(Texts.unpadded(text));
    }
    int longest = text.constant() instanceof String literal ? literal.length() : text.type().size();
    boolean fits = text.type().isText() && longest >= 0 && longest <= type.size();
    return mode == SessionMode.TERADATA && type.isBounded() && !fits
        ? text.cast(DataType.of(DataType.Kind.VARCHAR, type.size()))
        : text;
  }

  /** Text for a column of dates that has a FORMAT is in that format, or in ISO's. */
  public static Typed read(Typed text, DataType type, String format) throws SQLException {
    Typed reordered = DateParser.inIsoOrder(text, DateFormat.teradata(format, 6), type);
    boolean likeIso = format.toUpperCase(Locale.ROOT).startsWith("YYYY-DD");
    return (likeIso
            ? reordered
            : Template.text("CASE WHEN :a LIKE '____-__-__%' THEN :a ELSE :b END", text, reordered))
        .cast(type);
  }

  /** Teradata stores a date as the number YYYMMDD, with years counted from 1900. */
  public static Typed dateAsNumber(Typed date) throws SQLException {
    return Template.integer("CAST(TO_CHAR(:a, 'YYYYMMDD') AS INTEGER) - 19000000", date);
  }

  public static Typed numberAsDate(Typed number) throws SQLException {
    Typed digits = Template.text("CAST(CAST(:a AS INTEGER) + 19000000 AS VARCHAR)", number);
    return DateParser.parse(digits, DateFormat.teradata("YYYYMMDD", 0), DataType.DATE);
  }

  private static Typed rounded(Typed value, DataType type, boolean teradata) throws SQLException {
    if (teradata && type.kind() == DataType.Kind.DECIMAL && type.isBounded()) {
      return Decimals.halfToEven(value, type.scale());
    }
    boolean fractional =
        value.is(DataType.Kind.DECIMAL)
            ? teradata && (!value.type().isBounded() || value.type().scale() > 0)
            : value.type().isNumber() && !value.type().isExactNumber();
    if (!type.isInteger() || !fractional) {
      return value;
    }
    return Template.fill(
        value.is(DataType.Kind.DECIMAL) ? "TRUNC(:a, 0)" : "TRUNC(:a)", value.type(), value);
  }

  /** The only format of text is X(n), which is a way to show it and changes no value. */
  private static Typed pictured(Typed text, String format) throws SQLException {
    if (!format.toUpperCase(Locale.ROOT).startsWith("X")) {
      throw DateFormat.unsupported(format);
    }
    return text;
  }
}
