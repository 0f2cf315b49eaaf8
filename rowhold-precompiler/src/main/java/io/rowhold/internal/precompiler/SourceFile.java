package io.rowhold.internal.precompiler;

import io.rowhold.internal.sql.condition.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The text of a file, with LF line ends, and the changes that make it Java. */
final class SourceFile {
  static final Comparator<Position> ORDER =
      Comparator.comparingInt(Position::line).thenComparingInt(Position::column);

  private record Change(int start, int end, String text) {}

  private final String text;
  private final int[] lineStarts;
  private final List<Change> changes = new ArrayList<>();

  SourceFile(String saved) {
    text =
        (saved.startsWith("\uFEFF") ? saved.substring(1) : saved)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
    lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
            .toArray();
  }

  String text() {
    return text;
  }

  Position position(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return new Position(line + 1, offset - lineStarts[line] + 1);
  }

  /** The new text must have as many lines as the old. */
  void replace(int start, int end, String replacement) {
    changes.add(new Change(start, end, replacement));
  }

  void insert(int offset, String addition) {
    replace(offset, offset, addition);
  }

  String changed() {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Change change :
        changes.stream()
            .distinct()
            .sorted(Comparator.comparingInt(Change::start).thenComparingInt(Change::end))
            .toList()) {
      result.append(text, copied, change.start()).append(change.text());
      copied = change.end();
    }
    return result.append(text, copied, text.length()).toString();
  }
}
