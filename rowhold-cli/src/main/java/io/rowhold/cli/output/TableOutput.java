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

  TableOutput(List<ResultColumn> columns, Writer out) {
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
    printLine(header);
    out.write(
        Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
    for (String[] cells : first) {
      printLine(cells);
    }
    long count = first.size();
    for (; row != null; row = rows.next()) {
      printLine(cells(row));
      count++;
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

  private void printLine(String[] cells) throws IOException {
    StringJoiner line = new StringJoiner(" | ");
    for (int i = 0; i < cells.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - Display.width(cells[i])));
      line.add(columns.get(i).type().isNumber() ? padding + cells[i] : cells[i] + padding);
    }
    out.write(line.toString().stripTrailing() + "\n");
  }
}
