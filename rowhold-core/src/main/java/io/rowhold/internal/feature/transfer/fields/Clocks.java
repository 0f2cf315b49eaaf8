package io.rowhold.internal.feature.transfer.fields;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.support.value.ValueText;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites times of day and their offsets, as exports spell them, in the form of SQL. */
final class Clocks {
  private static final Pattern OFFSET =
      Pattern.compile(
          "(?<time>[^:]*+:\\d\\d(?::\\d\\d)?+(?:[.,]\\d{1,9})?(?: ?[AP]M)?) ?(?:UTC|GMT|Z)?"
              + "(?:(?<sign>[-+\u2212])(?<hours>\\d\\d?)(?::?(?<minutes>\\d\\d))?)?(?: UTC| GMT)?",
          Pattern.CASE_INSENSITIVE);

  private static final DateTimeFormatter TWELVE_HOURS =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("h:mm[:ss][ ]a")
          .toFormatter(Locale.ENGLISH);

  private static final int MOST_CHARACTERS = 80;

  private Clocks() {}

  /** A timestamp whose {@code +0100}, {@code +01} or {@code UTC} has become {@code +01:00}. */
  static String withStandardOffset(String text) {
    if (text.length() > MOST_CHARACTERS || endsAsStandard(text)) {
      return text;
    }
    Matcher parts = OFFSET.matcher(text);
    if (!parts.matches() || parts.end("time") == text.length()) {
      return text;
    }
    String hours = requireNonNullElse(parts.group("hours"), "0");
    return parts.group("time")
        + requireNonNullElse(parts.group("sign"), "+").replace('\u2212', '-')
        + (hours.length() == 1 ? "0" : "")
        + hours
        + ":"
        + requireNonNullElse(parts.group("minutes"), "00");
  }

  static String standardTime(String text) {
    if (text.endsWith("M") || text.endsWith("m")) {
      try {
        return ValueText.print(LocalTime.parse(text, TWELVE_HOURS));
      } catch (DateTimeException refusedByTheCaller) {
        return text;
      }
    }
    return text.indexOf(':') == 1 ? "0" + text : text;
  }

  /** Spares most timestamps the pattern: after the hour come digits, and perhaps {@code +01:00}. */
  private static boolean endsAsStandard(String text) {
    int colon = text.indexOf(':');
    int sign = text.length() - "+01:00".length();
    for (int i = colon + 1; colon >= 0 && i < text.length(); i++) {
      char character = text.charAt(i);
      boolean startsOffset =
          i == sign && (character == '+' || character == '-') && text.charAt(i + 3) == ':';
      if (!startsOffset && character != '.' && (character < '0' || character > ':')) {
        return false;
      }
    }
    return true;
  }
}
