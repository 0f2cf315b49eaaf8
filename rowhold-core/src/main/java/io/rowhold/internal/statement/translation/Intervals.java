package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Intervals. One of a single field is kept as a count times a unit, so that the count can be had
 * again.
 */
public final class Intervals {
  private static final Map<String, Integer> SECONDS =
      Map.of("DAY", 86_400, "HOUR", 3_600, "MINUTE", 60);

  private static final List<String> FIELDS =
      List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  private Intervals() {}

  static Typed of(Typed count, String field) {
    DataType type = DataType.interval(List.of(field));
    return new Typed(
        new Expression.Binary(
            Operator.MULTIPLY, count.expression(), new Expression.Interval("1", type)),
        type);
  }

  /** If it is wanted, the count of an interval of one field. Anything else stays as it is. */
  public static Typed asCount(Typed value, boolean wanted) throws SQLException {
    List<String> fields = value.type().intervalFields();
    if (!wanted || fields.size() != 1) {
      return value;
    }
    DataType type = fields.get(0).equals("SECOND") ? DataType.decimal(24, 6) : DataType.INTEGER;
    if (value.expression() instanceof Expression.Binary product
        && product.operator() == Operator.MULTIPLY
        && product.right().equals(new Expression.Interval("1", value.type()))) {
      return new Typed(product.left(), type).cast(type);
    }
    if (value.expression() instanceof Expression.Interval literal) {
      return Typed.of(literal.value()).cast(type);
    }
    String field = fields.get(0);
    return (field.equals("SECOND")
            ? total(value)
            : Template.integer("CAST(:a AS BIGINT) / :b", total(value), Typed.of(size(field))))
        .cast(type);
  }

  private static boolean isOfMonths(Typed interval) {
    return FIELDS.indexOf(interval.type().intervalFields().get(0)) < FIELDS.indexOf("DAY");
  }

  /** In months or in seconds. */
  private static Typed total(Typed interval) throws SQLException {
    return Template.fill(
            isOfMonths(interval)
                ? "EXTRACT(YEAR FROM :a) * 12 + EXTRACT(MONTH FROM :a)"
                : "EXTRACT(EPOCH FROM :a)",
            DataType.DECIMAL,
            interval)
        .cast(DataType.decimal(24, 6));
  }

  /** As in a literal, such as {@code 3 04:05:06.000000}. Each engine has a way of its own. */
  static Typed print(Typed value) throws SQLException {
    Typed count = asCount(value, true);
    if (count.type().isNumber()) {
      return count.cast(DataType.TEXT);
    }
    List<String> fields = value.type().intervalFields();
    boolean months = isOfMonths(value);
    Typed total = total(value);
    List<Typed> parts =
        new ArrayList<>(List.of(Template.text("CASE WHEN :a < 0 THEN '-' ELSE '' END", total)));
    String outer = null;
    for (String field :
        FIELDS.subList(
            FIELDS.indexOf(fields.get(0)), FIELDS.indexOf(fields.get(fields.size() - 1)) + 1)) {
      Typed whole =
          Template.integer("CAST(FLOOR(ABS(:a)) AS BIGINT) / :b", total, Typed.of(size(field)));
      parts.add(
          outer == null
              ? whole.cast(DataType.TEXT)
              : Template.text(
                  ":c || LPAD(CAST(MOD(:a, :b) AS VARCHAR), 2, '0')",
                  whole,
                  Typed.of(size(outer) / size(field)),
                  Typed.of(months ? "-" : field.equals("HOUR") ? " " : ":")));
      outer = field;
    }
    if (fields.contains("SECOND")) {
      parts.add(Template.text("RIGHT(CAST(:a AS VARCHAR), 7)", total));
    }
    return Texts.joined(parts);
  }

  /** In months or in seconds. */
  private static int size(String field) {
    return field.equals("YEAR") ? 12 : SECONDS.getOrDefault(field, 1);
  }

  /** {@code (later - earlier) fields}. As in Teradata, a single field ignores the smaller ones. */
  public static Typed between(Typed later, Typed earlier, DataType type) throws SQLException {
    if (later.type().isNumber() || earlier.type().isNumber()) {
      throw Condition.SYNTAX_ERROR.error(
          "Only a difference of dates or times can be an " + type + ". For an alias, write AS.");
    }
    List<String> fields = type.intervalFields();
    String last = fields.get(fields.size() - 1);
    Typed count =
        Template.fill(":a - :b", DataType.DECIMAL, position(later, last), position(earlier, last));
    if (fields.size() == 1) {
      return of(
          count.cast(last.equals("SECOND") ? DataType.decimal(24, 6) : DataType.INTEGER), last);
    } else if (fields.get(0).equals("DAY")
        && last.equals("SECOND")
        && !later.is(DataType.Kind.TIME)) {
      return Template.fill("CAST(:a AS TIMESTAMP) - CAST(:b AS TIMESTAMP)", type, later, earlier);
    }
    Typed total = of(count.cast(DataType.decimal(24, 6)), last);
    if (fields.get(0).equals("DAY")) {
      // Only a difference of timestamps has whole days on PostgreSQL.
      total =
          Template.fill(
              "TIMESTAMP '2000-01-01 00:00:00' + :a - TIMESTAMP '2000-01-01 00:00:00'",
              type,
              total);
    } else if (fields.get(0).equals("MINUTE")) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: a difference in MINUTE TO SECOND. Use HOUR TO SECOND, or SECOND.");
    }
    return total.cast(type);
  }

  /** How many of a field lie before a moment. */
  private static Typed position(Typed value, String field) throws SQLException {
    Typed moment =
        value.is(DataType.Kind.TIME) || value.is(DataType.Kind.TIMESTAMP_WITH_ZONE)
            ? value
            : value.cast(DataType.TIMESTAMP);
    return switch (field) {
      case "YEAR" -> Template.integer("EXTRACT(YEAR FROM :a)", moment);
      case "MONTH" ->
          Template.integer("EXTRACT(YEAR FROM :a) * 12 + EXTRACT(MONTH FROM :a)", moment);
      case "SECOND" -> Template.fill("EXTRACT(EPOCH FROM :a)", DataType.DECIMAL, moment);
      default ->
          Template.integer(
              "FLOOR(CAST(EXTRACT(EPOCH FROM :a) AS DECIMAL(40,12)) / :b)",
              moment,
              Typed.of(SECONDS.getOrDefault(field, 1)));
    };
  }
}
