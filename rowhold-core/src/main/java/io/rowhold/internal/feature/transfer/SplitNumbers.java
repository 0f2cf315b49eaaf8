package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a number that has lost its quotes and fallen apart at its comma. Where the row's last field
 * is empty, that looks just like a line that ends in the delimiter.
 */
final class SplitNumbers {
  private static final Pattern THOUSANDS =
      Pattern.compile("[^\\d.]{0,5}[1-9]\\d{0,2},\\d{3}(\\.\\d*+)?[^\\d.]{0,5}");
  private static final Pattern FRACTION =
      Pattern.compile("[^\\d.]{0,5}\\d[\\d. ']{0,40},\\d++[^\\d.]{0,5}");
  private static final Pattern POINTED = Pattern.compile(".*\\.(?!\\d{3}(?!\\d)).*");
  private static final int MOST_CHARACTERS = 60;

  private final Layout layout;
  private int usualWidth;

  SplitNumbers(Layout layout) {
    this.layout = layout;
    usualWidth = Math.max(layout.width(), layout.fields().size());
  }

  /** Learns how many fields a row has, from rows that fit the layout. */
  void preview(List<FileRecord> rows) {
    int least = rows.stream().mapToInt(FileRecord::size).min().orElse(usualWidth);
    if (least < usualWidth
        || rows.stream().anyMatch(row -> row.size() == least && joined(row) == null)) {
      usualWidth = least;
    }
  }

  /** The number that a row with too many fields may have been meant to hold. */
  @Nullable String in(FileRecord row) {
    return row.size() > usualWidth ? joined(row) : null;
  }

  private @Nullable String joined(FileRecord row) {
    for (int i = 0;
        layout.format().delimiter() == ',' && i < layout.fields().size() && i + 1 < row.size();
        i++) {
      if (row.isQuoted(i)
          || row.isQuoted(i + 1)
          || row.text(i).length() + row.text(i + 1).length() > MOST_CHARACTERS) {
        continue;
      }
      Table.Column column = layout.fields().get(i).column();
      boolean whole = column != null && column.type().isInteger();
      String both = row.text(i) + "," + row.text(i + 1);
      Matcher thousands = THOUSANDS.matcher(both);
      if (thousands.matches()
          ? !whole || thousands.group(1) == null
          : !whole && FRACTION.matcher(both).matches() && !POINTED.matcher(both).matches()) {
        return both;
      }
    }
    return null;
  }
}
