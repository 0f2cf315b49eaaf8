package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two things that UNLOAD marks in a file and LOAD takes back. */
final class Escapes {
  private static final Pattern FORMULA = Pattern.compile("'*+ *+[=+\\-@\t\r\n]");
  private static final Pattern NULL_ROW = Pattern.compile("\\\\++N");

  private Escapes() {}

  /** An apostrophe makes a spreadsheet take a cell as text. */
  static String guardFormula(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  static String unguardFormula(String text) {
    return text.startsWith("'") && FORMULA.matcher(text).lookingAt() ? text.substring(1) : text;
  }

  /**
   * A row of only NULLs would look like a spreadsheet's empty row, which LOAD skips. So it gets
   * {@code \N} as its first field, and a row that looks like that by itself gets one more
   * backslash.
   */
  static void markNullRow(List<@Nullable String> fields) {
    if (restIsNull(fields)) {
      String first = fields.get(0);
      if (first == null || NULL_ROW.matcher(first).matches()) {
        fields.set(0, "\\" + requireNonNullElse(first, "N"));
      }
    }
  }

  static void unmarkNullRow(List<@Nullable String> fields) {
    String first = fields.get(0);
    if (first != null
        && first.startsWith("\\")
        && NULL_ROW.matcher(first).matches()
        && restIsNull(fields)) {
      fields.set(0, first.length() == 2 ? null : first.substring(1));
    }
  }

  private static boolean restIsNull(List<@Nullable String> fields) {
    return !fields.isEmpty() && fields.stream().skip(1).allMatch(Objects::isNull);
  }
}
