package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.IntervalText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Intervals with fields. The engines hold them differently, so each is taken apart into its total,
 * in months or in seconds, and is made again as a count times a unit.
 */
public final class Intervals {
  private static final DataType SECONDS = DataType.decimal(24, 6);
  private static final String MISMATCH = "text that is no such interval> ";

  private Intervals() {}

  /** Text in another form than the standard's is the engine's to read. */
  public static Typed literal(Expression.Interval written, SessionMode mode) throws SQLException {
    DataType type = written.type();
    BigDecimal total = type.isInterval() ? IntervalText.readLiteral(written.value(), type) : null;
    if (total == null) {
      return new Typed(written, type);
    }
    boolean ownDigits =
        mode == SessionMode.TERADATA && total.scale() < IntervalText.secondDigits(type);
    return ofTotal(Typed.of(total), ownDigits ? type.sized(total.scale()) : type);
  }

  /** Anything but a number, text or an interval of the same sort stays as it is. */
  public static Typed convert(Typed value, DataType type) throws SQLException {
    List<String> fields = IntervalText.fields(type);
    if (value.type().isNumber() && fields.size() == 1) {
      return ofTotal(times(NumberCasts.exact(value), IntervalText.size(fields.get(0))), type);
    } else if (value.constant() instanceof String text) {
      BigDecimal total = IntervalText.readLiteral(text, type);
      total = total == null ? IntervalText.readPrinted(text, type) : total;
      return total == null ? value : ofTotal(Typed.of(total), type);
    } else if (value.type().isText()) {
      return ofTotal(totalOfText(value, type), type);
    }
    return areAlike(value.type(), type) && !value.type().equals(type)
        ? ofTotal(total(value), type)
        : value;
  }

  /** Whether both are intervals that count the same thing. */
  public static boolean areAlike(DataType left, DataType right) {
    return left.isInterval()
        && right.isInterval()
        && IntervalText.countsMonths(left) == IntervalText.countsMonths(right);
  }

  /** If it is wanted, the count of an interval of one field. Anything else stays as it is. */
  public static Typed asCount(Typed value, boolean wanted) throws SQLException {
    List<String> fields = value.type().intervalFields();
    return wanted && fields.size() == 1 ? field(fields.get(0), value) : value;
  }

  /** For EXTRACT: the first field is whole, and each other is what the one before it leaves. */
  static Typed field(String field, Typed interval) throws SQLException {
    List<String> fields = IntervalText.fields(interval.type());
    int place = fields.indexOf(field);
    Typed total = total(interval);
    if (place > 0) {
      total =
          Typed.apply(
              Primitive.REMAINDER, total, Typed.of(IntervalText.size(fields.get(place - 1))));
    } else if (place < 0 && IntervalText.size(field) < IntervalText.size(fields.get(0))) {
      total = times(total, 0);
    }
    return field.equals("SECOND")
        ? total.cast(DataType.decimal(24, IntervalText.secondDigits(interval.type())))
        : Typed.apply(Primitive.QUOTIENT, total, Typed.of(IntervalText.size(field)), Typed.of(0))
            .cast(DataType.INTEGER);
  }

  /** Null if the operands are the engine's business. The result is cut to its last field. */
  static @Nullable Typed arithmetic(Operator operator, Typed left, Typed right)
      throws SQLException {
    if (operator == Operator.MULTIPLY && left.type().isNumber()) {
      return arithmetic(operator, right, left);
    } else if (operator == Operator.MULTIPLY && right.type().isNumber()) {
      return ofTotal(
          Operators.plain(operator, total(left), NumberCasts.exact(right), DataType.DECIMAL),
          left.type());
    } else if (operator == Operator.DIVIDE && right.type().isNumber()) {
      return ofTotal(
          Typed.apply(
              Primitive.QUOTIENT, total(left), NumberCasts.exact(right), Typed.of(SECONDS.scale())),
          left.type());
    }
    return (operator == Operator.ADD || operator == Operator.SUBTRACT)
            && areAlike(left.type(), right.type())
        ? ofTotal(
            Operators.plain(operator, total(left), total(right), DataType.DECIMAL),
            IntervalText.wider(left.type(), right.type()))
        : null;
  }

  /** In months or in seconds. */
  static Typed total(Typed interval) throws SQLException {
    if (interval.expression() instanceof Expression.Binary product
        && product.operator() == Operator.MULTIPLY
        && product.right() instanceof Expression.Interval unit
        && unit.value().equals("1")) {
      return times(
          new Typed(product.left(), DataType.DECIMAL),
          IntervalText.size(unit.type().intervalFields().get(0)));
    }
    return Template.fill(
            IntervalText.countsMonths(interval.type())
                ? "CAST(EXTRACT(YEAR FROM :a) AS BIGINT) * 12 + EXTRACT(MONTH FROM :a)"
                : "EXTRACT(EPOCH FROM :a)",
            DataType.DECIMAL,
            interval)
        .cast(SECONDS);
  }

  static Typed ofTotal(Typed total, DataType type) throws SQLException {
    List<String> fields = IntervalText.fields(type);
    String last = fields.get(fields.size() - 1);
    int digits = IntervalText.secondDigits(type);
    BigDecimal size = BigDecimal.valueOf(IntervalText.size(last));
    Typed count =
        total.constant() instanceof Number known
            ? Literals.number(
                Conversions.decimal(known)
                    .divide(size, digits, RoundingMode.DOWN)
                    .stripTrailingZeros())
            : Typed.apply(Primitive.QUOTIENT, total, Typed.of(size), Typed.of(digits));
    Typed unit = new Typed(new Expression.Interval("1", DataType.interval(List.of(last))), type);
    Typed product = Operators.plain(Operator.MULTIPLY, count, unit, type);
    if (fields.size() == 1) {
      return product;
    }
    // Only a difference of timestamps has whole days on PostgreSQL.
    return (fields.get(0).equals("DAY")
            ? Template.fill(
                "TIMESTAMP '4000-01-01 00:00:00' + :a - TIMESTAMP '4000-01-01 00:00:00'",
                type,
                product)
            : product)
        .cast(type);
  }

  /** The digits of a second that it may have. */
  static int secondDigits(Typed interval) {
    return interval.expression() instanceof Expression.Binary product
            && product.left() instanceof Expression.Literal count
            && product.operator() == Operator.MULTIPLY
        ? count.type().scale()
        : IntervalText.secondDigits(interval.type());
  }

  /** As in a literal, such as {@code 3 04:05:06.000000}. */
  static Typed print(Typed value) throws SQLException {
    List<String> fields = IntervalText.fields(value.type());
    if (fields.size() == 1) {
      return Texts.unpadded(asCount(value, true));
    }
    Typed total = total(value);
    List<Typed> parts =
        new ArrayList<>(List.of(Template.text("CASE WHEN :a < 0 THEN '-' ELSE '' END", total)));
    for (int i = 0; i < fields.size(); i++) {
      int size = IntervalText.size(fields.get(i));
      Typed whole = Template.text("QUOTIENT(ABS(:a), :b, 0)", total, Typed.of(size));
      parts.add(
          i == 0
              ? Typed.apply(Primitive.DECIMAL_TEXT, whole)
              : Template.text(
                  ":c || LPAD(DECIMAL_TEXT(REMAINDER(:a, :b)), 2, '0')",
                  whole,
                  Typed.of(IntervalText.size(fields.get(i - 1)) / size),
                  Typed.of(IntervalText.separator(fields.get(i)))));
    }
    int digits = IntervalText.secondDigits(value.type());
    if (digits > 0) {
      parts.add(
          Template.text("RIGHT(DECIMAL_TEXT(TRUNC(:a, :b)), :b + 1)", total, Typed.of(digits)));
    }
    return Texts.joined(parts);
  }

  /** {@code (later - earlier) fields}. As in Teradata, the fields after the last are ignored. */
  public static Typed between(Typed later, Typed earlier, DataType type) throws SQLException {
    if (later.type().isNumber() || earlier.type().isNumber()) {
      throw Condition.SYNTAX_ERROR.error(
          "Only a difference of dates or times can be an " + type + ". For an alias, write AS.");
    }
    List<String> fields = type.intervalFields();
    String last = fields.get(fields.size() - 1);
    boolean zoned =
        later.is(DataType.Kind.TIMESTAMP_WITH_ZONE)
            || earlier.is(DataType.Kind.TIMESTAMP_WITH_ZONE);
    DataType common =
        later.is(DataType.Kind.TIME) || (zoned && !IntervalText.countsMonths(type))
            ? DataType.of(zoned ? DataType.Kind.TIMESTAMP_WITH_ZONE : DataType.Kind.TIME)
            : DataType.TIMESTAMP;
    return ofTotal(
        Operators.plain(
            Operator.SUBTRACT,
            position(later.cast(common), last),
            position(earlier.cast(common), last),
            DataType.DECIMAL),
        type);
  }

  /** The months or seconds up to the start of the field that a moment lies in. */
  private static Typed position(Typed moment, String field) throws SQLException {
    return switch (field) {
      case "YEAR" -> Template.integer("FIELD_OF('YEAR', :a) * 12", moment);
      case "MONTH" -> Template.integer("FIELD_OF('YEAR', :a) * 12 + FIELD_OF('MONTH', :a)", moment);
      case "SECOND" -> Template.integer("FIELD_OF('EPOCH', :a)", moment);
      default ->
          Template.integer(
              "FLOOR(QUOTIENT(FIELD_OF('EPOCH', :a), :b, 12)) * :b",
              moment,
              Typed.of(IntervalText.size(field)));
    };
  }

  /** Text of another form keeps the words before it, and fails to be a number. */
  private static Typed totalOfText(Typed text, DataType type) throws SQLException {
    List<String> fields = IntervalText.fields(type);
    Typed total = Typed.of(0);
    for (int i = 0; i < fields.size(); i++) {
      total =
          Template.fill(
              ":a + EXACT(REGEXP_REPLACE(:b || :c, :d, :e)) * :f",
              DataType.DECIMAL,
              total,
              Typed.of(MISMATCH),
              text,
              Typed.of("^" + MISMATCH + IntervalText.form(type) + "$"),
              Typed.of("\\1\\" + (i + 2)),
              Typed.of(IntervalText.size(fields.get(i))));
    }
    return total;
  }

  private static Typed times(Typed count, int size) {
    if (count.constant() instanceof Number known) {
      return Typed.of(Conversions.decimal(known).multiply(BigDecimal.valueOf(size)));
    }
    return size == 1
        ? count
        : Operators.plain(
            Operator.MULTIPLY, count, Typed.of(BigDecimal.valueOf(size)), DataType.DECIMAL);
  }
}
