package io.rowhold.cli.output;

import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.Locale;

/** The forms in which a result can be printed. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** Prints the rows as they are read, and closes them. */
  public void print(Rows rows, Writer out) throws IOException, SQLException {
    try (rows) {
      switch (this) {
        case TABLE -> new TableOutput(rows.columns(), out).print(rows);
        case CSV -> CsvOutput.print(rows, out);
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
