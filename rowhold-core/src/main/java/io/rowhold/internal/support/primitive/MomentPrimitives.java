package io.rowhold.internal.support.primitive;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Primitive;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The primitives of dates and times. */
public final class MomentPrimitives {
  /** What {@link Primitive#FIELD_OF} knows besides EPOCH and the seconds. */
  private static final Map<String, TemporalField> FIELDS =
      Map.of(
          "YEAR", ChronoField.YEAR,
          "QUARTER", IsoFields.QUARTER_OF_YEAR,
          "MONTH", ChronoField.MONTH_OF_YEAR,
          "WEEK", IsoFields.WEEK_OF_WEEK_BASED_YEAR,
          "ISOYEAR", IsoFields.WEEK_BASED_YEAR,
          "DAY", ChronoField.DAY_OF_MONTH,
          "DOY", ChronoField.DAY_OF_YEAR,
          "ISODOW", ChronoField.DAY_OF_WEEK,
          "HOUR", ChronoField.HOUR_OF_DAY,
          "MINUTE", ChronoField.MINUTE_OF_HOUR);

  /** The units of {@link Primitive#DATE_TRUNC}. */
  public static final Set<String> UNITS =
      Set.of("YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND");

  private record Code(String text, ChronoField field, int digits) {}

  /** A code stands before the shorter ones that it starts with. */
  private static final List<Code> CODES =
      List.of(
          new Code("YYYY", ChronoField.YEAR_OF_ERA, 4),
          new Code("YY", ChronoField.YEAR_OF_ERA, 2),
          new Code("MM", ChronoField.MONTH_OF_YEAR, 2),
          new Code("DD", ChronoField.DAY_OF_MONTH, 2),
          new Code("HH24", ChronoField.HOUR_OF_DAY, 2),
          new Code("HH12", ChronoField.CLOCK_HOUR_OF_AMPM, 2),
          new Code("MI", ChronoField.MINUTE_OF_HOUR, 2),
          new Code("SS", ChronoField.SECOND_OF_MINUTE, 2));

  private static final int MICROSECOND_DIGITS = 6;

  private MomentPrimitives() {}

  public static boolean knowsField(String field) {
    return FIELDS.containsKey(field) || field.equals("SECOND") || field.equals("EPOCH");
  }

  /** Drops the digits of a second beyond those that are wanted. */
  public static Temporal cut(Temporal moment, int digits) {
    return moment.minus(
        moment.getLong(ChronoField.NANO_OF_SECOND) % unitNanos(digits), ChronoUnit.NANOS);
  }

  static Object apply(Primitive primitive, Operands given) throws SQLException {
    return switch (primitive) {
      case CUT_MOMENT -> cut((Temporal) given.get(0), given.count(1));
      case ROUND_MOMENT ->
          cut(
              ((Temporal) given.get(0)).plus(unitNanos(given.count(1)) / 2, ChronoUnit.NANOS),
              given.count(1));
      case DATE_TRUNC -> truncated((LocalDateTime) given.get(1), given.text(0));
      case DAYS_BETWEEN ->
          (int) ChronoUnit.DAYS.between((LocalDate) given.get(1), (LocalDate) given.get(0));
      case FIELD_OF -> field(given.text(0), (Temporal) given.get(1));
      case MOMENT_TEXT -> print((Temporal) given.get(0), given.text(1));
      case SAME_DAY -> sameDay((Temporal) given.get(0), (Temporal) given.get(1));
      default -> throw new IllegalArgumentException(primitive.name());
    };
  }

  private static long unitNanos(int digits) {
    return (long) Math.pow(10, 9 - digits);
  }

  private static LocalDateTime truncated(LocalDateTime moment, String unit) {
    LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case "YEAR" -> day.withDayOfYear(1);
      case "QUARTER" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case "MONTH" -> day.withDayOfMonth(1);
      case "WEEK" -> day.with(DayOfWeek.MONDAY);
      default -> moment.truncatedTo(ChronoUnit.valueOf(unit + "S"));
    };
  }

  private static BigDecimal field(String name, Temporal moment) {
    TemporalField field = FIELDS.get(name);
    if (field != null) {
      long value = moment.getLong(field);
      // There is no year 0.
      return BigDecimal.valueOf(name.endsWith("YEAR") && value <= 0 ? value - 1 : value);
    }
    long seconds;
    if (name.equals("SECOND")) {
      seconds = moment.getLong(ChronoField.SECOND_OF_MINUTE);
    } else if (moment instanceof LocalDateTime local) {
      seconds = local.toEpochSecond(ZoneOffset.UTC);
    } else {
      seconds =
          moment.getLong(
              moment instanceof LocalTime
                  ? ChronoField.SECOND_OF_DAY
                  : ChronoField.INSTANT_SECONDS);
    }
    return BigDecimal.valueOf(moment.getLong(ChronoField.MICRO_OF_SECOND), MICROSECOND_DIGITS)
        .add(BigDecimal.valueOf(seconds));
  }

  private static String print(Temporal moment, String format) {
    if (moment instanceof OffsetDateTime zoned && format.equals("TZH:TZM")) {
      return DateTimeFormatter.ofPattern("xxx").format(zoned);
    }
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < format.length(); ) {
      Code code = codeAt(format, at);
      if (code == null) {
        text.append(format.charAt(at++));
        continue;
      }
      long value = moment.isSupported(code.field()) ? moment.getLong(code.field()) : 0;
      String digits = Long.toString(code.digits() == 2 ? value % 100 : value);
      text.append("0".repeat(Math.max(0, code.digits() - digits.length()))).append(digits);
      at += code.text().length();
    }
    return text.toString();
  }

  private static @Nullable Code codeAt(String format, int at) {
    return CODES.stream()
        .filter(code -> format.startsWith(code.text(), at))
        .findFirst()
        .orElse(null);
  }

  private static Temporal sameDay(Temporal shifted, Temporal original) throws SQLException {
    int day = original.get(ChronoField.DAY_OF_MONTH);
    if (shifted.get(ChronoField.DAY_OF_MONTH) != day) {
      throw Condition.INVALID_VALUE.error(
          print(shifted, "YYYY-MM")
              + " has no day "
              + day
              + ". ADD_MONTHS gives the month's last day.");
    }
    return shifted;
  }
}
