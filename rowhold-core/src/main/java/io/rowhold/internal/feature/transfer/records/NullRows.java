package io.rowhold.internal.feature.transfer.records;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of only NULLs would look like a spreadsheet's empty row, which LOAD skips. So it gets
 * {@code \N} as its first field, and a row that looks like that by itself gets one more backslash.
 */
public final class NullRows {
  private static final Pattern MARK = Pattern.compile("\\\\++N");

  private NullRows() {}

  public static void mark(List<@Nullable String> fields) {
    if (restIsNull(fields)) {
      String first = fields.get(0);
      if (first == null || MARK.matcher(first).matches()) {
        fields.set(0, "\\" + requireNonNullElse(first, "N"));
      }
    }
  }

  /** The first field, without the mark. */
  public static @Nullable String firstField(List<@Nullable String> fields) {
    String first = fields.get(0);
    if (first != null
        && first.startsWith("\\")
        && MARK.matcher(first).matches()
        && restIsNull(fields)) {
      return first.length() == 2 ? null : first.substring(1);
    }
    return first;
  }

  private static boolean restIsNull(List<@Nullable String> fields) {
    return !fields.isEmpty() && fields.stream().skip(1).allMatch(Objects::isNull);
  }
}
