package io.rowhold.internal.feature.transfer.records;

import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One record of a file.
 *
 * @param line on which it starts
 * @param fields an unquoted empty one is null
 * @param quoted the fields that had quotes around them, or null if none had
 */
public record FileRecord(long line, List<@Nullable String> fields, @Nullable BitSet quoted) {
  public int size() {
    return fields.size();
  }

  /** A field, as empty text if it is null. */
  public String text(int index) {
    return requireNonNullElse(fields.get(index), "");
  }

  public boolean isQuoted(int index) {
    return quoted != null && quoted.get(index);
  }

  public boolean isBlank() {
    return firstFilled(0) < 0;
  }

  /** The first field at or after an index that is not blank, or -1. */
  public int firstFilled(int from) {
    for (int i = from; i < fields.size(); i++) {
      if (!text(i).isBlank()) {
        return i;
      }
    }
    return -1;
  }

  /** A quote inside an unquoted field is a sign that the record was split at the wrong places. */
  public boolean hasStrayQuote() {
    return IntStream.range(0, size()).anyMatch(i -> !isQuoted(i) && text(i).indexOf('"') >= 0);
  }

  /** The line on which it ends. */
  public long lastLine() {
    return line
        + IntStream.range(0, size()).mapToLong(i -> (text(i) + ".").lines().count() - 1).sum();
  }
}
