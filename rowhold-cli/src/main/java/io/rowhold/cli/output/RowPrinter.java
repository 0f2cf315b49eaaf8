package io.rowhold.cli.output;

import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;

/** One way to print results. */
public interface RowPrinter {
  /** Prints the rows as they are read, and closes them. */
  void print(Rows rows, Writer out) throws IOException, SQLException;
}
