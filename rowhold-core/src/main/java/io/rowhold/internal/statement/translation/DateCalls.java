package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions of dates and times. */
final class DateCalls {
  static final Set<String> NAMES =
      Set.of(
          "add_months",
          "last_day",
          "to_char",
          "to_date",
          "to_timestamp",
          "year",
          "month",
          "day",
          "hour",
          "minute",
          "td_day_of_week",
          "trunc",
          "oadd_months",
          "months_between",
          "weeknumber_of_year",
          "td_day_of_month",
          "td_day_of_year",
          "td_month_of_year",
          "td_quarter_of_year",
          "td_year_of_calendar");

  private static final Set<String> WHOLE_FIELDS = Set.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE");

  private DateCalls() {}

  /** Null if the arguments are not those of the function that is known by this name. */
  static @Nullable Typed translate(String name, List<Typed> given) throws SQLException {
    Typed first = given.get(0);
    return switch (name + given.size()) {
      case "add_months2" -> addMonths(moment(first), given.get(1));
      case "oadd_months2" -> {
        Typed day = moment(first).cast(DataType.DATE);
        Typed later = addMonths(day, given.get(1));
        yield Template.fill(
            "CASE WHEN :a = :b THEN :c ELSE :d END",
            DataType.DATE,
            day,
            lastDay(day),
            lastDay(later),
            later);
      }
      case "months_between2" -> monthsBetween(moment(first), moment(given.get(1)));
      case "last_day1" -> lastDay(moment(first));
      case "weeknumber_of_year2" -> {
        if (!"ISO".equalsIgnoreCase(String.valueOf(given.get(1).constant()))) {
          throw Condition.NOT_SUPPORTED.error(
              "Not supported: WEEKNUMBER_OF_YEAR in this calendar. Only 'ISO' is.");
        }
        // A week belongs to the year of its Thursday.
        yield Template.integer(
            "(CAST(EXTRACT(DOY FROM :a + 3) AS INTEGER) + 6) / 7", truncated(moment(first), "IW"));
      }
      case "td_day_of_month1" -> extract("DAY", moment(first));
      case "td_day_of_year1" -> extract("DOY", moment(first)).cast(DataType.INTEGER);
      case "td_month_of_year1" -> extract("MONTH", moment(first));
      case "td_quarter_of_year1" -> extract("QUARTER", moment(first)).cast(DataType.INTEGER);
      case "td_year_of_calendar1" -> extract("YEAR", moment(first));
      case "year1", "month1", "day1", "hour1", "minute1" ->
          extract(name.toUpperCase(Locale.ROOT), first);
      case "td_day_of_week1" ->
          Template.integer("CAST(:a AS INTEGER) % 7 + 1", extract("ISODOW", moment(first)));
      case "to_char1" -> Texts.of(first);
      case "to_date1" -> Casts.cast(first, DataType.DATE, true);
      case "to_timestamp1" -> first.type().isText() ? first.cast(DataType.TIMESTAMP) : null;
      case "to_char2", "to_date2", "to_timestamp2" -> formatted(name, first, given.get(1));
      case "trunc1", "trunc2" ->
          first.type().isDateOrTime()
              ? truncated(first, given.size() == 1 ? "DD" : given.get(1).constant())
              : null;
      default -> null;
    };
  }

  static Typed extract(String field, Typed source) throws SQLException {
    Typed moment = source.type().isText() ? source.cast(DataType.TIMESTAMP) : source;
    Typed part =
        new Typed(
            new Expression.Extract(
                field, (field.equals("EPOCH") ? moment : inOwnZone(moment)).expression()),
            DataType.UNKNOWN);
    if (field.equals("SECOND")) {
      return Template.fill(
              "FLOOR(:a) + MOD(EXTRACT(MICROSECOND FROM :b), 1000000) * 0.000001",
              DataType.DECIMAL,
              part,
              source)
          .cast(DataType.decimal(8, 6));
    }
    return WHOLE_FIELDS.contains(field) ? part.cast(DataType.INTEGER) : part;
  }

  private static Typed addMonths(Typed moment, Typed count) throws SQLException {
    return Operators.arithmetic(
        Operator.ADD, moment, Intervals.of(TextCalls.count(count), "MONTH"), SessionMode.ANSI);
  }

  private static Typed lastDay(Typed moment) throws SQLException {
    return Template.fill(
        "CAST(DATE_TRUNC('month', CAST(:a AS TIMESTAMP)) + INTERVAL '1' MONTH AS DATE) - 1",
        DataType.DATE,
        moment);
  }

  /** Whole between like days or two ends of months. Else the rest counts in months of 31 days. */
  private static Typed monthsBetween(Typed later, Typed earlier) throws SQLException {
    if (!later.is(DataType.Kind.DATE) || !earlier.is(DataType.Kind.DATE)) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: MONTHS_BETWEEN of timestamps. Cast them to DATE.");
    }
    return Template.fill(
        "CAST((EXTRACT(YEAR FROM :a) - EXTRACT(YEAR FROM :b)) * 12 + EXTRACT(MONTH FROM :a) - EXTRACT(MONTH FROM :b)"
            + " + CAST(CASE WHEN :a = :c AND :b = :d THEN 0 ELSE EXTRACT(DAY FROM :a) - EXTRACT(DAY FROM :b) END AS DECIMAL(40,30)) / 31 AS DECIMAL(24,16))",
        DataType.decimal(24, 16),
        later,
        earlier,
        lastDay(later),
        lastDay(earlier));
  }

  /** One engine would take the fields in the zone that the value was written in. */
  private static Typed inOwnZone(Typed moment) {
    return moment.is(DataType.Kind.TIMESTAMP_WITH_ZONE)
        ? moment.cast(DataType.TIMESTAMP).cast(moment.type())
        : moment;
  }

  private static Typed moment(Typed value) throws SQLException {
    return value.type().isDateOrTime() ? value : Casts.cast(value, DataType.DATE, true);
  }

  private static @Nullable Typed formatted(String name, Typed value, Typed written)
      throws SQLException {
    DateFormat format = written.constant() instanceof String text ? DateFormat.oracle(text) : null;
    if (format == null) {
      return null;
    } else if (name.equals("to_char")) {
      return value.type().isDateOrTime() ? DatePrinter.print(value, format) : null;
    }
    boolean readable =
        format.parts().stream()
            .map(DateFormat.Part::field)
            .noneMatch(DateParser.UNREADABLE::contains);
    return readable
        ? DateParser.parse(
            Texts.of(value), format, name.equals("to_date") ? DataType.DATE : DataType.TIMESTAMP)
        : null;
  }

  private static Typed truncated(Typed moment, @Nullable Object unit) throws SQLException {
    String sql =
        switch (String.valueOf(unit).toUpperCase(Locale.ROOT)) {
          case "DD", "DDD", "J" -> "CAST(:a AS DATE)";
          case "MM", "MON", "MONTH", "RM" -> "CAST(DATE_TRUNC('month', :a) AS DATE)";
          case "Q" -> "CAST(DATE_TRUNC('quarter', :a) AS DATE)";
          case "Y", "YY", "YYYY", "YEAR" -> "CAST(DATE_TRUNC('year', :a) AS DATE)";
          case "IW" -> "CAST(:a AS DATE) - CAST(EXTRACT(ISODOW FROM :a) AS INTEGER) + 1";
          case "D", "DY", "DAY" ->
              "CAST(:a AS DATE) - CAST(EXTRACT(ISODOW FROM :a) AS INTEGER) % 7";
          default ->
              throw Condition.NOT_SUPPORTED.error(
                  "Not supported: TRUNC of a date to this unit. Use 'DD', 'D', 'IW', 'MM', 'Q' or 'YYYY'.");
        };
    return Template.fill(sql, DataType.DATE, inOwnZone(moment));
  }
}
