package io.rowhold.cli.output;

import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import io.rowhold.internal.support.value.ValueText;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A result in aligned columns. The first rows set the widths, so that any number of rows can
 * follow.
 */
final class TableOutput {
  private static final int MEASURED_ROWS = 1_000;
  private static final int MEASURED_CHARACTERS = 1_000_000;

  /** A longer value sticks out of its column, rather than widening every row. */
  private static final int WIDEST_COLUMN = 80;

  private final List<ResultColumn> columns;
  private final Writer out;
  private final int[] widths;
  private final int widestLine;

  /** If a row would be wider than the given line, each column gets a line of its own. */
  TableOutput(List<ResultColumn> columns, Writer out, int widestLine) {
    this.widestLine = widestLine;
    this.columns = columns;
    this.out = out;
    this.widths = new int[columns.size()];
  }

  void print(Rows rows) throws IOException, SQLException {
    String[] header = cells(columns.stream().map(ResultColumn::label).toArray());
    List<String[]> first = new ArrayList<>();
    long characters = measure(header);
    var row = rows.next();
    for (;
        row != null && first.size() < MEASURED_ROWS && characters < MEASURED_CHARACTERS;
        row = rows.next()) {
      String[] cells = cells(row);
      characters += measure(cells);
      first.add(cells);
    }
    String rule = Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-"));
    boolean expanded = Math.max(1, rule.length()) > widestLine;
    if (!expanded) {
      printLine(header);
      out.write(rule + "\n");
    }
    long count = 0;
    for (String[] cells : first) {
      print(++count, expanded ? header : null, cells);
    }
    for (; row != null; row = rows.next()) {
      print(++count, expanded ? header : null, cells(row));
    }
    out.write("(" + count + (count == 1 ? " row" : " rows") + ")\n\n");
  }

  private static String[] cells(@Nullable Object[] row) {
    String[] cells = new String[row.length];
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      cells[i] = value == null ? "NULL" : Display.visible(ValueText.print(value));
    }
    return cells;
  }

  /** Widens the columns for a row, and gives its length. */
  private long measure(String[] cells) {
    long characters = 0;
    for (int i = 0; i < cells.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, Display.width(cells[i])));
      characters += cells[i].length();
    }
    return characters;
  }

  /** With labels, it is printed expanded. */
  private void print(long number, String @Nullable [] labels, String[] cells) throws IOException {
    if (labels == null) {
      printLine(cells);
      return;
    }
    int width = Arrays.stream(labels).mapToInt(Display::width).max().orElse(0);
    String title = "-[ RECORD " + number + " ]";
    out.write(title + "-".repeat(Math.max(1, width + 3 - title.length())) + "\n");
    for (int i = 0; i < cells.length; i++) {
      out.write(
          (labels[i] + " ".repeat(width - Display.width(labels[i])) + " | " + cells[i])
                  .stripTrailing()
              + "\n");
    }
  }

  private void printLine(String[] cells) throws IOException {
    StringJoiner line = new StringJoiner(" | ");
    for (int i = 0; i < cells.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - Display.width(cells[i])));
      line.add(columns.get(i).type().isNumber() ? padding + cells[i] : cells[i] + padding);
    }
    out.write(line.toString().stripTrailing() + "\n");
  }
}
