package io.rowhold.internal.feature.transfer.fields;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A DATE FORMAT. Case doesn't matter, so SQL's {@code DD.MM.YYYY} and Java's {@code dd.MM.yyyy} are
 * the same.
 */
public final class DatePattern {
  private static final Pattern PART =
      Pattern.compile("MONTH|MON|MI|HH24|HH12|AM|PM|([A-Z])\\1*+|[^A-Z]");
  private static final int FIRST_TWO_DIGIT_YEAR = 1950;

  private final String text;
  private final List<String> parts;
  private final boolean hasTime;
  private final DateTimeFormatter parser;
  private final DateTimeFormatter printer;

  private DatePattern(String text) {
    this.text = text;
    parts =
        PART.matcher(text.replace("'", "").toUpperCase(Locale.ROOT))
            .results()
            .map(part -> part.group())
            .toList();
    hasTime = parts.stream().anyMatch(part -> part.startsWith("H"));
    printer = builder(false).toFormatter(Locale.ENGLISH);
    DateTimeFormatterBuilder parsing = builder(true);
    if (!hasTime) {
      parsing
          .appendPattern("[[,][ ]['T'][h:mm[:ss][ ]a][H:mm[:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .appendPattern("]]]");
    }
    parser =
        parsing
            .appendPattern("[XXXXX]")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  public static DatePattern of(String text) throws SQLException {
    try {
      DatePattern pattern = new DatePattern(text);
      LocalDateTime probe = LocalDateTime.of(2031, 12, 25, 13, 0);
      if (pattern.read(pattern.print(probe)).equals(Optional.of(probe))) {
        return pattern;
      }
      throw new IllegalArgumentException("it needs a year, a month and a day");
    } catch (IllegalArgumentException e) {
      throw Condition.INVALID_VALUE.error(
          "DATE FORMAT "
              + ValueText.quote(text)
              + " can't be used: "
              + e.getMessage()
              + ". Write it like 'DD.MM.YYYY', 'MON D, YYYY' or 'MM/DD/YYYY HH:MI:SS'.",
          e);
    }
  }

  /** A date, or a timestamp if the text has a time too. Empty if the text doesn't fit. */
  Optional<Object> read(String value) {
    try {
      return Optional.of(ValueText.moment(parser.parse(value)));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** The same for text that most likely doesn't fit, which this finds without an exception. */
  Optional<Object> tryOn(String value) {
    ParsePosition position = new ParsePosition(0);
    try {
      return parser.parseUnresolved(value, position) != null
              && position.getIndex() == value.length()
          ? read(value)
          : Optional.empty();
    } catch (DateTimeException offsetOutOfRange) {
      return Optional.empty();
    }
  }

  /**
   * Prints a date or a timestamp. A time and an offset that the pattern has no place for follow it.
   */
  public String print(TemporalAccessor value) {
    if (value instanceof OffsetDateTime moment) {
      return print(moment.toLocalDateTime()) + DateTimeFormatter.ofPattern("xxxxx").format(moment);
    }
    if (value instanceof LocalDateTime moment) {
      return printer.format(moment) + (hasTime ? "" : " " + ValueText.print(moment.toLocalTime()));
    }
    return printer.format(LocalDate.from(value).atStartOfDay());
  }

  /** If not, a value in the standard form can't be mistaken for one in this pattern. */
  boolean startsWithYear() {
    return parts.get(0).startsWith("Y");
  }

  @Override
  public String toString() {
    return "DATE FORMAT '" + text + "'";
  }

  private DateTimeFormatterBuilder builder(boolean parsing) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    boolean twelveHours = parts.stream().anyMatch(Set.of("AM", "PM", "A")::contains);
    boolean afterHour = false;
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      // Between separators a leading zero may be left out.
      String width =
          part.length() == 1 || (parsing && isSeparator(i - 1) && isSeparator(i + 1))
              ? "%s"
              : "%1$s%1$s";
      switch (part) {
        case "YYYY", "UUUU" -> builder.appendPattern("uuuu");
        case "YY" -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
        case "MONTH", "MMMM" -> builder.appendPattern("MMMM");
        case "MON", "MMM" -> builder.appendPattern("MMM");
        case "MM", "M" -> builder.appendPattern(afterHour ? "mm" : width.formatted("M"));
        case "DD", "D" -> builder.appendPattern(width.formatted("d"));
        case "HH24", "HH12", "HH", "H" ->
            builder.appendPattern(width.formatted(twelveHours ? "h" : "H"));
        case "MI" -> builder.appendPattern("mm");
        case "SS" ->
            builder.appendPattern("ss").appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true);
        case "AM", "PM", "A" -> builder.appendPattern("a");
        default -> {
          if (!isSeparator(i)) {
            throw new IllegalArgumentException(part + " stands for nothing");
          }
          builder.appendLiteral(part);
        }
      }
      afterHour = isSeparator(i) ? afterHour : part.startsWith("H");
    }
    return builder;
  }

  private boolean isSeparator(int index) {
    return index < 0 || index >= parts.size() || !parts.get(index).matches("[A-SU-Z].*");
  }
}
