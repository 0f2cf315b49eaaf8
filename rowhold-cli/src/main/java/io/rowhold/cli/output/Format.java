package io.rowhold.cli.output;

import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.Locale;

/** The forms in which a result can be printed. */
public enum Format implements RowPrinter {
  TABLE,
  CSV,
  JSON;

  @Override
  public void print(Rows rows, Writer out) throws IOException, SQLException {
    print(rows, out, false);
  }

  /** The same form, with no apostrophe before text that a spreadsheet would run as a formula. */
  public RowPrinter verbatim() {
    return (rows, out) -> print(rows, out, true);
  }

  /** A table, with a line for each column if a row would be wider than so many characters. */
  public static RowPrinter expandedBeyond(int width) {
    return (rows, out) -> {
      try (rows) {
        new TableOutput(rows.columns(), out, width).print(rows);
      }
      out.flush();
    };
  }

  private void print(Rows rows, Writer out, boolean verbatim) throws IOException, SQLException {
    try (rows) {
      switch (this) {
        case TABLE -> new TableOutput(rows.columns(), out, Integer.MAX_VALUE).print(rows);
        case CSV -> CsvOutput.print(rows, out, verbatim);
        case JSON -> JsonOutput.print(rows, out);
      }
    }
    out.flush();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
