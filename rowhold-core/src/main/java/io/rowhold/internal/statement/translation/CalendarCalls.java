package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.primitive.MomentPrimitives;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions of Teradata's three calendars. In its own a week starts on Sunday, and the days
 * before the first Sunday are week 0. In ISO's a week starts on Monday, and belongs to the month of
 * its Thursday. In the COMPATIBLE one each year starts a week.
 */
final class CalendarCalls {
  private enum Calendar {
    TERADATA,
    ISO,
    COMPATIBLE
  }

  private static final List<String> DAYS =
      List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");
  private static final List<String> UNITS = List.of("week", "month", "quarter", "year");
  private static final List<String> COUNTS =
      List.of(
          "day_of_week",
          "day_of_month",
          "day_of_year",
          "day_of_calendar",
          "weekday_of_month",
          "week_of_month",
          "week_of_quarter",
          "week_of_year",
          "week_of_calendar",
          "month_of_quarter",
          "month_of_year",
          "month_of_calendar",
          "quarter_of_year",
          "quarter_of_calendar",
          "year_of_calendar");

  /** For each name, what it gives. */
  private static final Map<String, String> MEANINGS = meanings();

  static final Set<String> NAMES = MEANINGS.keySet();

  private final Calendar calendar;
  private final Typed day;

  private CalendarCalls(Calendar calendar, Typed day) {
    this.calendar = calendar;
    this.day = day;
  }

  private static Map<String, String> meanings() {
    Map<String, String> meanings =
        new HashMap<>(
            Map.of(
                "next_day",
                "next_day",
                "dayoccurrence_of_month",
                "weekday_of_month",
                "week",
                "week_of_year",
                "dayofweek",
                "day_of_week"));
    for (String count : COUNTS) {
      Stream.of(count, "td_" + count, count.replace("_of_", "number_of_"))
          .forEach(name -> meanings.put(name, count));
    }
    Stream.concat(
            DAYS.stream(),
            UNITS.stream().flatMap(unit -> Stream.of(unit + "_begin", unit + "_end")))
        .forEach(meaning -> meanings.put("td_" + meaning, meaning));
    return Map.copyOf(meanings);
  }

  static @Nullable Typed translate(String name, List<Typed> given) throws SQLException {
    if (given.isEmpty() || given.size() > 3 || (name.equals("next_day") && given.size() != 2)) {
      return null;
    }
    Typed moment = DateCalls.moment(given.get(0));
    if (moment.is(DataType.Kind.TIME) || (given.size() == 3 && !given.get(2).isNull())) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: "
              + name.toUpperCase(Locale.ROOT)
              + " with a TIME. Give it a date or a timestamp.");
    }
    Typed day =
        moment.is(DataType.Kind.DATE)
            ? moment
            : moment.cast(DataType.TIMESTAMP).cast(DataType.DATE);
    String meaning = MEANINGS.getOrDefault(name, name);
    if (meaning.equals("next_day")) {
      return next(day, Texts.unpadded(given.get(1)));
    }
    CalendarCalls calls = new CalendarCalls(calendar(given), day);
    return COUNTS.contains(meaning)
        ? calls.count(meaning)
        : like(moment, calls.anchor(meaning), meaning.endsWith("_end"));
  }

  private static Calendar calendar(List<Typed> given) throws SQLException {
    if (given.size() < 2 || given.get(1).isNull()) {
      return Calendar.TERADATA;
    }
    return Stream.of(Calendar.values())
        .filter(each -> each.name().equalsIgnoreCase(String.valueOf(given.get(1).constant())))
        .findFirst()
        .orElseThrow(
            () ->
                Condition.NOT_SUPPORTED.error(
                    "Not supported: this calendar. Write 'Teradata', 'ISO' or 'COMPATIBLE'."));
  }

  /** For a timestamp the result is the day's first moment, or its last. */
  private static Typed like(Typed moment, Typed day, boolean last) throws SQLException {
    if (moment.is(DataType.Kind.DATE)) {
      return day;
    }
    int digits = Texts.secondDigits(moment);
    Typed time =
        Literals.of(last ? MomentPrimitives.cut(LocalTime.MAX, digits) : LocalTime.MIDNIGHT);
    return Template.fill(":a + :b", DataType.TIMESTAMP, day, time)
        .cast(moment.type().sized(digits));
  }

  /** The name's first three letters tell the day. */
  private static Typed next(Typed day, Typed name) throws SQLException {
    Typed place =
        Template.integer(
            "STRPOS(' MON TUE WED THU FRI SAT SUN ', ' ' || UPPER(LEFT(BTRIM(:a), 3)) || ' ')",
            name);
    return Template.fill(
        ":a + CAST(((:b + 3) / 4 - :c + 6) % 7 + 1 + :d AS INTEGER)",
        DataType.DATE,
        day,
        place,
        field("ISODOW", day),
        Texts.failing(
            Template.fill(":a = 0", DataType.BOOLEAN, place), "NEXT_DAY of no day of the week"));
  }

  private Typed anchor(String meaning) throws SQLException {
    if (DAYS.contains(meaning)) {
      return Template.fill(
          ":a - (:b + :c) % 7",
          DataType.DATE, day, field("ISODOW", day), Typed.of(6 - DAYS.indexOf(meaning)));
    }
    String unit = meaning.substring(0, meaning.indexOf('_'));
    return meaning.endsWith("_begin") ? begin(unit) : end(unit);
  }

  private Typed begin(String unit) throws SQLException {
    return switch (unit) {
      case "week" -> Template.fill(":a - (:b - 1)", DataType.DATE, day, dayOfWeek());
      case "calendar" -> Literals.of(LocalDate.of(1900, 1, 1));
      default -> start(unit, 0);
    };
  }

  private Typed end(String unit) throws SQLException {
    if (!unit.equals("week")) {
      return Template.fill(
          ":a - 1",
          DataType.DATE,
          start(unit, unit.equals("month") ? 1 : unit.equals("quarter") ? 3 : 12));
    }
    Typed end = Template.fill(":a + 6", DataType.DATE, begin(unit));
    return calendar == Calendar.COMPATIBLE
        ? Template.fill("LEAST(:a, :b)", DataType.DATE, end, end("year"))
        : end;
  }

  /**
   * The first day of the month, quarter or year, or of the one that starts so many months later.
   */
  private Typed start(String unit, int monthsLater) throws SQLException {
    Typed first =
        Template.fill(
            "CAST(DATE_TRUNC(:a, CAST(:b AS TIMESTAMP)) AS DATE)",
            DataType.DATE,
            Typed.of(unit.toUpperCase(Locale.ROOT)),
            deciding());
    first = monthsLater == 0 ? first : DateCalls.addMonths(first, Typed.of(monthsLater));
    // ISO's first week is the one with the fourth day.
    return calendar == Calendar.ISO
        ? Template.fill(":a + (3 - (:b + 2) % 7)", DataType.DATE, first, field("ISODOW", first))
        : first;
  }

  /** The day whose month this day belongs to. */
  private Typed deciding() throws SQLException {
    return calendar == Calendar.ISO
        ? Template.fill(":a + (4 - :b)", DataType.DATE, day, field("ISODOW", day))
        : day;
  }

  private Typed count(String meaning) throws SQLException {
    String unit = meaning.substring(meaning.lastIndexOf('_') + 1);
    return switch (meaning) {
      case "day_of_week" -> dayOfWeek();
      case "day_of_month", "day_of_year", "day_of_calendar" -> dayOf(unit);
      case "weekday_of_month" -> Template.integer("(:a + 6) / 7", dayOf(unit));
      case "month_of_quarter" -> Template.integer("(:a - 1) % 3 + 1", field("MONTH", deciding()));
      case "month_of_year" -> field("MONTH", deciding());
      case "month_of_calendar" ->
          Template.integer(
              "(:a - 1900) * 12 + :b", field("YEAR", deciding()), field("MONTH", deciding()));
      case "quarter_of_year" -> field("QUARTER", deciding());
      case "quarter_of_calendar" ->
          Template.integer(
              "(:a - 1900) * 4 + :b", field("YEAR", deciding()), field("QUARTER", deciding()));
      case "year_of_calendar" -> field("YEAR", deciding());
      default -> weekOf(unit);
    };
  }

  private Typed weekOf(String unit) throws SQLException {
    if (calendar == Calendar.TERADATA) {
      return Template.integer("(:a - :b + 7) / 7", dayOf(unit), dayOfWeek());
    } else if (calendar == Calendar.COMPATIBLE && !unit.equals("year")) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: the week of a "
              + unit
              + " in the COMPATIBLE calendar. Use 'Teradata' or 'ISO'.");
    }
    return Template.integer("(:a + 6) / 7", dayOf(unit));
  }

  private Typed dayOf(String unit) throws SQLException {
    if (calendar != Calendar.ISO && (unit.equals("month") || unit.equals("year"))) {
      return field(unit.equals("month") ? "DAY" : "DOY", day);
    }
    return Template.integer("DAYS_BETWEEN(:a, :b) + 1", day, begin(unit));
  }

  private Typed dayOfWeek() throws SQLException {
    return switch (calendar) {
      case TERADATA -> Template.integer(":a % 7 + 1", field("ISODOW", day));
      case ISO -> field("ISODOW", day);
      case COMPATIBLE -> Template.integer("(:a - 1) % 7 + 1", field("DOY", day));
    };
  }

  private static Typed field(String name, Typed day) throws SQLException {
    return DateCalls.extract(name, day);
  }
}
