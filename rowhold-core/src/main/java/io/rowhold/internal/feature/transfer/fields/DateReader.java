package io.rowhold.internal.feature.transfer.fields;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads the dates and timestamps of a file. It never guesses which of two numbers is the month. */
final class DateReader {
  /** Only for advice. */
  private static final List<String> COMMON_PATTERNS =
      List.of(
          "YYYY-MM-DD",
          "YYYY/MM/DD",
          "YYYY.MM.DD",
          "YYYYMMDD",
          "DD.MM.YYYY",
          "DD/MM/YYYY",
          "MM/DD/YYYY",
          "DD-MM-YYYY",
          "MM-DD-YYYY",
          "DD.MM.YY",
          "DD/MM/YY",
          "MM/DD/YY",
          "DD-MON-YYYY",
          "DD-MON-YY",
          "D MON YYYY",
          "D MONTH YYYY",
          "MON D, YYYY",
          "MONTH D, YYYY");

  /** In these the month can't be mistaken, so they need no DATE FORMAT. */
  private static final List<String> SURE_PATTERNS =
      List.of(
          "YYYY-MM-DD",
          "YYYY/MM/DD",
          "YYYY.MM.DD",
          "DD-MON-YYYY",
          "D MON YYYY",
          "D MONTH YYYY",
          "MON D, YYYY",
          "MONTH D, YYYY");

  private final @Nullable DatePattern pattern;
  private final Map<String, DatePattern> compiled = new HashMap<>();

  /** The one of the sure patterns that fitted last, and most likely fits next. */
  private @Nullable DatePattern latest;

  DateReader(@Nullable DatePattern pattern) {
    this.pattern = pattern;
  }

  Object read(String text, DataType type) throws SQLException {
    LocalDate plain = pattern == null && type.kind() == DataType.Kind.DATE ? plainDate(text) : null;
    return plain == null ? parse(text, type) : plain;
  }

  /** Reads YYYY-MM-DD, for which a formatter would take longer than for the rest of the row. */
  private static @Nullable LocalDate plainDate(String text) {
    if (text.length() != "YYYY-MM-DD".length()) {
      return null;
    }
    int digits = 0;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      boolean isDash = i == 4 || i == 7;
      if (isDash ? character != '-' : character < '0' || character > '9') {
        return null;
      }
      digits = isDash ? digits : 10 * digits + character - '0';
    }
    try {
      return LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100);
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  private Object parse(String text, DataType type) throws SQLException {
    String moment = Clocks.withStandardOffset(text);
    DatePattern likely = pattern == null ? latest : pattern;
    Object value = likely == null ? null : likely.read(moment).orElse(null);
    if (value == null && (pattern == null || !pattern.startsWithYear())) {
      value = standard(moment, type);
    }
    if (value == null) {
      throw unreadable(text, type);
    }
    if (type.kind() != DataType.Kind.DATE || value instanceof LocalDate) {
      return Conversions.convert(value, type);
    }
    if (value instanceof LocalDateTime local && local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return local.toLocalDate();
    }
    throw Condition.INVALID_VALUE.error(
        ValueText.quote(text)
            + " has a time, which a DATE would lose. Remove it, or make the column a TIMESTAMP.");
  }

  private @Nullable Object standard(String text, DataType type) throws SQLException {
    try {
      return Conversions.convert(
          text, type.kind() == DataType.Kind.DATE ? DataType.TIMESTAMP : type);
    } catch (SQLException e) {
      return pattern == null ? inSurePattern(text) : null;
    }
  }

  private @Nullable Object inSurePattern(String text) throws SQLException {
    for (String sure : SURE_PATTERNS) {
      Optional<Object> value = compile(sure).tryOn(text);
      if (value.isPresent()) {
        latest = compile(sure);
        return value.get();
      }
    }
    return null;
  }

  private DatePattern compile(String text) throws SQLException {
    DatePattern known = compiled.get(text);
    if (known == null) {
      known = DatePattern.of(text);
      compiled.put(text, known);
    }
    return known;
  }

  private SQLException unreadable(String text, DataType type) throws SQLException {
    StringJoiner fitting = new StringJoiner(" or ");
    for (String common : COMMON_PATTERNS) {
      DatePattern candidate = compile(common);
      if (candidate.tryOn(Clocks.withStandardOffset(text)).isPresent()) {
        fitting.add(candidate.toString());
      }
    }
    return Condition.INVALID_VALUE.error(
        ValueText.quote(text)
            + " is not a valid "
            + type
            + " in "
            + (pattern == null ? "the form YYYY-MM-DD" : pattern)
            + (fitting.length() == 0
                ? ". Correct it, or give the file's DATE FORMAT."
                : ". Say how to read it, with " + fitting + "."));
  }
}
