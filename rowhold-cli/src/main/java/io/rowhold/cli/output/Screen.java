package io.rowhold.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;

/** Where a result is shown. */
public interface Screen {
  /** Prints something that may be long. */
  interface Printing {
    void to(Writer out) throws IOException, SQLException;
  }

  /** Standard output, which has no bounds. */
  static Screen of(Console console) {
    return printing -> printing.to(console.out());
  }

  void show(Printing printing) throws IOException, SQLException;

  /** In columns. */
  default int width() {
    return Integer.MAX_VALUE;
  }

  /** Whether what doesn't fit goes to a pager, if there is one. */
  default void page(boolean on) {}
}
