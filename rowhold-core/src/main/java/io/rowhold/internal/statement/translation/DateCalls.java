package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.support.primitive.MomentPrimitives;
import io.rowhold.internal.support.value.IntervalText;
import java.sql.SQLException;
import java.time.LocalDate;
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
          "trunc",
          "date_trunc",
          "oadd_months",
          "months_between");

  private static final Set<String> MONTH_FIELDS = Set.of("YEAR", "MONTH");
  private static final Set<String> TIME_FIELDS = Set.of("HOUR", "MINUTE", "SECOND");

  private DateCalls() {}

  /** Null if the arguments are not those of the function that is known by this name. */
  static @Nullable Typed translate(String name, List<Typed> given, SessionMode mode)
      throws SQLException {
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
      case "year1", "month1", "day1", "hour1", "minute1" ->
          extract(name.toUpperCase(Locale.ROOT), first);

      case "to_char1" ->
          Texts.of(
              first.type().isExactNumber()
                  ? NumberText.trimmed(first.with(Traits.NONE.with(Traits.Trait.NUMBER)), mode)
                  : first);
      case "to_date1" -> Casts.cast(first, DataType.DATE, mode);
      case "to_timestamp1" ->
          first.type().isText()
              ? Casts.cast(first, DataType.TIMESTAMP, mode)
              : ofEpoch(first, mode);
      case "round1", "round2" ->
          first.type().isDateOrTime()
              ? rounded(first, given.size() == 1 ? "DD" : given.get(1).constant())
              : null;
      case "to_char2", "to_date2", "to_timestamp2" -> formatted(name, first, given.get(1), mode);
      case "trunc1", "trunc2" ->
          first.type().isDateOrTime()
              ? truncated(first, given.size() == 1 ? "DD" : given.get(1).constant())
              : null;
      case "date_trunc2" ->
          startOf(String.valueOf(first.constant()).toUpperCase(Locale.ROOT), given.get(1));
      default -> null;
    };
  }

  static Typed extract(String field, Typed source) throws SQLException {
    DataType type = source.type();
    if (type.isInterval()
        && (IntervalText.countsMonths(type)
            ? MONTH_FIELDS.contains(field)
            : TIME_FIELDS.contains(field) || field.equals("DAY"))) {
      return Intervals.field(field, source);
    }
    Typed moment =
        type.isText() || source.isNull()
            ? Casts.cast(source, DataType.TIMESTAMP, SessionMode.ANSI)
            : source;
    if (!moment.type().isDateOrTime()) {
      Typed part = new Typed(new Expression.Extract(field, source.expression()), DataType.UNKNOWN);
      if (type.isInterval() && field.equals("EPOCH")) {
        return part.cast(DataType.decimal(24, 6));
      }
      return MomentPrimitives.knowsField(field) && !field.equals("EPOCH") && !field.equals("SECOND")
          ? part.cast(DataType.INTEGER)
          : part;
    }
    return switch (field) {
      case "DOW" -> Template.integer(":a % 7", extract("ISODOW", moment));
      case "MILLISECOND", "MILLISECONDS" ->
          Template.fill("TRUNC(:a * 1000, 3)", DataType.decimal(8, 3), extract("SECOND", moment));
      case "MICROSECOND", "MICROSECONDS" ->
          Template.integer("CAST(:a * 1000000 AS INTEGER)", extract("SECOND", moment));
      default -> field(field, moment);
    };
  }

  /** The fields of an instant are those that it has in the session's zone. */
  private static Typed field(String field, Typed moment) throws SQLException {
    boolean instant = moment.is(DataType.Kind.TIMESTAMP_WITH_ZONE);
    if (moment.has(Traits.Trait.ZONE) && field.startsWith("TIMEZONE_")) {
      return Template.integer(
          field.endsWith("HOUR") ? ":a / 60" : ":a % 60", ShownZones.minutesEast(moment));
    } else if (!MomentPrimitives.knowsField(field)) {
      Typed inOwnZone = instant ? moment.cast(DataType.TIMESTAMP).cast(moment.type()) : moment;
      return new Typed(new Expression.Extract(field, inOwnZone.expression()), DataType.UNKNOWN)
          .cast(DataType.INTEGER);
    } else if (moment.is(DataType.Kind.TIME)
        && !TIME_FIELDS.contains(field)
        && !field.equals("EPOCH")) {
      throw Condition.NOT_SUPPORTED.error(
          "A TIME has no " + field + ". Extract that from a date or a timestamp.");
    }
    boolean needsTime = TIME_FIELDS.contains(field) || field.equals("EPOCH");
    boolean local = instant ? !field.equals("EPOCH") : needsTime && moment.is(DataType.Kind.DATE);
    Typed part =
        Typed.apply(Primitive.FIELD_OF, Typed.of(field), local ? ShownZones.clock(moment) : moment);
    return switch (field) {
      case "SECOND" -> part.as(DataType.decimal(8, 6));
      case "EPOCH" ->
          moment.is(DataType.Kind.DATE)
              ? part.cast(DataType.decimal(18, 0))
              : part.as(DataType.decimal(24, 6));
      default -> part.cast(DataType.INTEGER);
    };
  }

  static Typed addMonths(Typed moment, Typed count) throws SQLException {
    Typed months = Intervals.convert(NumberCasts.count(count), DataType.interval(List.of("MONTH")));
    return Shifts.byInterval(Operator.ADD, moment, months, false);
  }

  private static Typed lastDay(Typed moment) throws SQLException {
    return Template.fill(
        "CAST(DATE_TRUNC('MONTH', CAST(:a AS TIMESTAMP)) + INTERVAL '1' MONTH AS DATE) - 1",
        DataType.DATE,
        moment);
  }

  /** Whole between like days or two ends of months. Else the rest counts in months of 31 days. */
  private static Typed monthsBetween(Typed later, Typed earlier) throws SQLException {
    Typed first = later.cast(DataType.TIMESTAMP);
    Typed second = earlier.cast(DataType.TIMESTAMP);
    return Template.fill(
        "ROUND((FIELD_OF('YEAR', :a) - FIELD_OF('YEAR', :b)) * 12 + FIELD_OF('MONTH', :a) - FIELD_OF('MONTH', :b)"
            + " + QUOTIENT(CASE WHEN FIELD_OF('DAY', :a) = FIELD_OF('DAY', :b) OR (CAST(:a AS DATE) = :c AND CAST(:b AS DATE) = :d) THEN 0"
            + " ELSE FIELD_OF('EPOCH', :a) - FIELD_OF('EPOCH', DATE_TRUNC('MONTH', :a)) - FIELD_OF('EPOCH', :b) + FIELD_OF('EPOCH', DATE_TRUNC('MONTH', :b)) END,"
            + " 31 * 86400, 30), 16)",
        DataType.decimal(24, 16),
        first,
        second,
        lastDay(later),
        lastDay(earlier));
  }

  /** Teradata gives the time in UTC, where PostgreSQL's own function gives an instant. */
  private static @Nullable Typed ofEpoch(Typed seconds, SessionMode mode) throws SQLException {
    return mode == SessionMode.TERADATA && seconds.type().isNumber()
        ? Shifts.byInterval(
            Operator.ADD,
            Literals.of(LocalDate.EPOCH.atStartOfDay()).cast(DataType.TIMESTAMP),
            Intervals.convert(seconds, DataType.interval(List.of("SECOND"))),
            false)
        : null;
  }

  /**
   * A year rounds up from July 1, a quarter and a month from a 16th, and a week and a day from
   * their middle.
   */
  private static Typed rounded(Typed given, @Nullable Object unit) throws SQLException {
    String sql =
        switch (String.valueOf(unit).toUpperCase(Locale.ROOT)) {
          case "DD", "DDD", "J" -> ":a + INTERVAL '12' HOUR";
          case "D", "DY", "DAY", "IW" -> ":a + INTERVAL '84' HOUR";
          case "MM", "MON", "MONTH", "RM" -> ":a - INTERVAL '15' DAY + INTERVAL '1' MONTH";
          case "Q" -> ":a - INTERVAL '15' DAY + INTERVAL '2' MONTH";
          case "Y", "YY", "YYY", "YYYY", "SYYYY", "YEAR", "SYEAR" -> ":a + INTERVAL '6' MONTH";
          default ->
              throw Condition.NOT_SUPPORTED.error(
                  "Not supported: ROUND of a date to this unit. Use 'DD', 'D', 'IW', 'MM', 'Q' or 'YYYY'.");
        };
    return truncated(Template.fill(sql, DataType.TIMESTAMP, given.cast(DataType.TIMESTAMP)), unit);
  }

  static Typed moment(Typed value) throws SQLException {
    return value.type().isDateOrTime()
        ? value
        : Casts.cast(value, DataType.DATE, SessionMode.TERADATA);
  }

  private static @Nullable Typed formatted(
      String name, Typed value, Typed written, SessionMode mode) throws SQLException {
    if (!(written.constant() instanceof String text)) {
      return null;
    } else if (name.equals("to_char") && value.type().isNumber()) {
      return OracleNumbers.print(value, text, mode);
    }
    DateFormat format = DateFormat.oracle(text, mode);
    if (format == null) {
      return null;
    } else if (name.equals("to_char")) {
      return value.type().isDateOrTime() ? DatePrinter.print(value, format) : null;
    }
    return DateParser.canRead(format, mode)
        ? DateParser.parse(
            Texts.of(value),
            format,
            name.equals("to_date") ? DataType.DATE : DataType.TIMESTAMP,
            false)
        : null;
  }

  /** As on PostgreSQL, that of a date is an instant. */
  private static @Nullable Typed startOf(String unit, Typed moment) {
    if (!MomentPrimitives.UNITS.contains(unit)
        || !moment.type().isDateOrTime()
        || moment.is(DataType.Kind.TIME)) {
      return null;
    }
    boolean local = moment.is(DataType.Kind.TIMESTAMP);
    Typed start =
        Typed.apply(
            Primitive.DATE_TRUNC, Typed.of(unit), local ? moment : moment.cast(DataType.TIMESTAMP));
    return local ? start : start.cast(DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE));
  }

  private static Typed truncated(Typed moment, @Nullable Object unit) throws SQLException {
    String sql =
        switch (String.valueOf(unit).toUpperCase(Locale.ROOT)) {
          case "DD", "DDD", "J" -> "CAST(:a AS DATE)";
          case "MM", "MON", "MONTH", "RM" -> "CAST(DATE_TRUNC('MONTH', :a) AS DATE)";
          case "Q" -> "CAST(DATE_TRUNC('QUARTER', :a) AS DATE)";
          case "Y", "YY", "YYY", "YYYY", "SYYYY", "YEAR", "SYEAR" ->
              "CAST(DATE_TRUNC('YEAR', :a) AS DATE)";
          case "WW" -> "CAST(:a AS DATE) - (CAST(FIELD_OF('DOY', :a) AS INTEGER) - 1) % 7";
          case "W" -> "CAST(:a AS DATE) - (CAST(FIELD_OF('DAY', :a) AS INTEGER) - 1) % 7";
          case "IW" -> "CAST(DATE_TRUNC('WEEK', :a) AS DATE)";
          case "D", "DY", "DAY" -> "CAST(:a AS DATE) - CAST(FIELD_OF('ISODOW', :a) AS INTEGER) % 7";
          default ->
              throw Condition.NOT_SUPPORTED.error(
                  "Not supported: TRUNC of a date to this unit. Use 'DD', 'D', 'IW', 'MM', 'Q' or 'YYYY'.");
        };
    return Template.fill(sql, DataType.DATE, moment.cast(DataType.TIMESTAMP));
  }
}
