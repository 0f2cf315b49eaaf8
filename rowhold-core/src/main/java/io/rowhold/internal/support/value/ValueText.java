package io.rowhold.internal.support.value;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** Values as text and back, in the forms of SQL literals. */
public final class ValueText {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private static final DateTimeFormatter MOMENT =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("[ ]['T']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH:mm", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private ValueText() {}

  public static String print(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    if (value instanceof LocalTime time) {
      return TIME.format(time);
    }
    if (value instanceof LocalDateTime moment) {
      return moment.toLocalDate() + " " + TIME.format(moment);
    }
    if (value instanceof OffsetDateTime moment) {
      return print(moment.toLocalDateTime()) + DateTimeFormatter.ofPattern("xxxxx").format(moment);
    }
    return value.toString();
  }

  /**
   * The value that text stands for, in a class that converts to the type. Blanks around it don't
   * count.
   */
  public static Object read(String padded, DataType type) throws SQLException {
    String text = padded.strip();
    try {
      return switch (type.kind()) {
        case SMALLINT, INTEGER, BIGINT, DECIMAL -> new BigDecimal(text);
        case REAL, DOUBLE ->
            Set.of("NaN", "Infinity", "-Infinity").contains(text)
                ? Double.valueOf(text)
                : new BigDecimal(text);
        case BOOLEAN -> truth(text);
        case DATE, TIMESTAMP, TIMESTAMP_WITH_ZONE -> moment(MOMENT.parse(text));
        case TIME -> LocalTime.parse(text);
        case UUID -> uuid(text);
        case BINARY -> HexFormat.of().parseHex(text.startsWith("\\x") ? text.substring(2) : text);
        case OTHER ->
            new EngineValue(type.otherName(), type.isInterval() ? interval(padded, type) : padded);
        case CHAR, VARCHAR, UNKNOWN -> padded;
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      String example =
          switch (type.kind()) {
            case DATE -> " Write it as 2031-01-31.";
            case TIME -> " Write it as 23:59:00.";
            case TIMESTAMP, TIMESTAMP_WITH_ZONE -> " Write it as 2031-01-31 23:59:00.";
            default -> "";
          };
      throw Condition.INVALID_VALUE.error(
          quote(padded) + " is not a valid " + type + "." + example, e);
    }
  }

  /**
   * The fullest value that parsed text has. {@code parseBest} does this too, at the cost of an
   * exception for each miss.
   */
  public static Object moment(TemporalAccessor parsed) {
    if (!parsed.isSupported(ChronoField.NANO_OF_DAY)) {
      return LocalDate.from(parsed);
    }
    return parsed.isSupported(ChronoField.OFFSET_SECONDS)
        ? OffsetDateTime.from(parsed)
        : LocalDateTime.from(parsed);
  }

  /** A value for a message, cut short if it is long. */
  public static String quote(Object value) {
    String text = value instanceof BigDecimal ? value.toString() : print(value);
    return "'" + (text.length() > 60 ? text.substring(0, 57) + "..." : text) + "'";
  }

  /** PostgreSQL would read the text of some literals as another value, but not its own form. */
  private static String interval(String text, DataType type) {
    BigDecimal total = IntervalText.readLiteral(text, type);
    return total == null ? text : IntervalText.print(IntervalText.cut(total, type), type);
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new IllegalArgumentException("neither true nor false");
    };
  }

  private static UUID uuid(String text) {
    UUID uuid = UUID.fromString(text);
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("digits are missing");
    }
    return uuid;
  }
}
