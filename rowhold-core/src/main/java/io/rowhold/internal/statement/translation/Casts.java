package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.PeriodType;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.time.LocalDate;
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
    if (type != null && PeriodType.of(type) != null) {
      return cast(operand, type, mode);
    } else if (type != null && type.isText()) {
      value = format == null ? operand : ShownZones.like(operand.with(traits), operand);
      value =
          asText(
              written.postfix() ? NumberText.padded(value, mode) : NumberText.trimmed(value, mode),
              type,
              mode);
    } else if (type != null && format != null && operand.type().isText()) {
      value = cast(read(operand, type, format), type, SessionMode.TERADATA);
    } else if (type != null) {
      value = cast(operand, type, SessionMode.TERADATA);
    }
    if (traits.has(Traits.Trait.UPPERCASE) && value.type().isText()) {
      value = Cases.upper(value).with(value.traits());
    }
    Traits result =
        type == null
            ? value.traits().and(traits.only(Traits.OF_TEXT_FORM).without(Traits.Trait.FORMAT))
            : value.traits();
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

  /** Converts a value as CAST does in a mode. */
  public static Typed cast(Typed operand, DataType type, SessionMode mode) throws SQLException {
    PeriodType period = PeriodType.of(type);
    if (period != null) {
      return Periods.convert(operand, period).cast(period.text()).with(period.traits());
    } else if (type.isText()) {
      return asText(NumberText.trimmed(operand, mode), type, mode);
    } else if (type.kind() == DataType.Kind.BINARY && type.isBounded()) {
      DataType bytes = DataType.of(type.kind());
      return Typed.apply(
          Primitive.SUBSTR, type, operand.cast(bytes), Typed.of(1), Typed.of(type.size()));
    }
    Typed value = prepared(operand, type, Traits.of(type), mode);
    boolean isDone =
        value.type().equals(type) && (type.isInterval() || value.constant() instanceof LocalDate);
    return ShownZones.like((isDone ? value : value.cast(type)).with(Traits.of(type)), operand);
  }

  /** A value on its way to a column, up to what the engine's assignment does the same on both. */
  public static Typed stored(Typed value, DataType type, Traits column, SessionMode mode)
      throws SQLException {
    PeriodType period = PeriodType.of(column);
    if (value.isNull() || value.expression() instanceof Expression.Default) {
      return value;
    } else if (period != null) {
      return Periods.convert(value, period);
    } else if (!type.isText()) {
      return prepared(value, type, column, mode);
    }
    Typed text = printed(value, type, mode);
    if (column.has(Traits.Trait.UPPERCASE)) {
      text = Cases.upper(Texts.unpadded(text));
    }
    boolean fits =
        text.type().isText() && text.type().isBounded() && text.type().size() <= type.size();
    return mode == SessionMode.TERADATA && type.isBounded() && !fits && !value.type().isNumber()
        ? text.cast(DataType.of(DataType.Kind.VARCHAR, type.size()))
        : text;
  }

  /**
   * The text of a value that goes in a column or a variable. Teradata would cut the digits off a
   * number whose padding fills the place, and that is refused.
   */
  public static Typed printed(Typed value, DataType type, SessionMode mode) throws SQLException {
    if (value.is(DataType.Kind.CHAR)
        && type.kind() == DataType.Kind.VARCHAR
        && mode == SessionMode.TERADATA) {
      return Texts.of(value);
    } else if (mode != SessionMode.TERADATA || !value.type().isNumber()) {
      return value.type().isInteger() && !value.has(Traits.Trait.FORMAT)
          ? value
          : Texts.unpadded(value);
    }
    Typed text = Texts.unpadded(NumberText.padded(value, mode));
    return type.isBounded() ? Typed.apply(Primitive.FIT, text, Typed.of(type.size())) : text;
  }

  /**
   * Text that meets a column or a value with a FORMAT is read by that. A date or a time may also be
   * in ISO's.
   */
  public static Typed readFor(Typed value, DataType type, Traits traits) throws SQLException {
    String format = traits.get(Traits.Trait.FORMAT);
    if (format == null || !value.type().isText()) {
      return value;
    } else if (!type.isDateOrTime()) {
      return type.isNumber() && NumberFormat.changesReading(format)
          ? read(value, type, format)
          : value;
    }
    boolean likeIso = format.toUpperCase(Locale.ROOT).startsWith("YYYY-DD");
    if (!likeIso && value.constant() instanceof String text && Literals.read(text, type) != null) {
      return value;
    }
    return DateParser.parse(value, DateFormat.teradata(format, 6), type, !likeIso);
  }

  private static Typed read(Typed text, DataType type, String format) throws SQLException {
    if (type.isDateOrTime()) {
      return DateParser.parse(text, DateFormat.teradata(format, 6), type, false);
    }
    return type.isNumber() ? NumberFormat.read(text, format) : text;
  }

  /** A value from which each engine's own conversion to the type gives the right one. */
  private static Typed prepared(Typed value, DataType type, Traits target, SessionMode mode)
      throws SQLException {
    if (value.isNull()) {
      return value;
    } else if (type.isNumber()) {
      return NumberCasts.prepared(value, type, target, mode);
    } else if (type.isDateOrTime()) {
      return MomentCasts.prepared(value, type, mode);
    }
    return type.isInterval() ? Intervals.convert(value, type) : value;
  }

  private static Typed asText(Typed value, DataType type, SessionMode mode) throws SQLException {
    Typed text = type.kind() == DataType.Kind.CHAR ? Texts.unpadded(value) : Texts.of(value);
    if (value.type().isInterval() && type.isBounded() && mode == SessionMode.TERADATA) {
      text = Typed.apply(Primitive.FIT, text, Typed.of(type.size()));
    }
    return (value.type().isText() || !type.equals(text.type()) ? text.cast(type) : text)
        .with(Cases.common(List.of(value)));
  }

  /** The only format of text is X(n), which is a way to show it and changes no value. */
  private static Typed pictured(Typed text, String format) throws SQLException {
    if (!format.toUpperCase(Locale.ROOT).startsWith("X")) {
      throw DateFormat.unsupported(format);
    }
    return text;
  }
}
