package io.rowhold.cli.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** A terminal. What doesn't fit on it goes to the user's pager. */
public final class Pager implements Screen {
  private final Terminal terminal;
  private final Console console;
  private final Tools tools;
  private boolean on = true;

  public Pager(Terminal terminal, Console console, Tools tools) {
    this.terminal = terminal;
    this.console = console;
    this.tools = tools;
  }

  @Override
  public int width() {
    int columns = terminal.getSize().getColumns();
    return columns > 0 ? columns : Integer.MAX_VALUE;
  }

  @Override
  public void page(boolean wanted) {
    on = wanted;
  }

  @Override
  public void show(Printing printing) throws IOException, SQLException {
    int height = terminal.getSize().getRows();
    ProcessBuilder pager = on && height > 0 ? tools.pager() : null;
    if (pager == null) {
      printing.to(console.out());
      return;
    }
    try (Overflow out = new Overflow(pager, height)) {
      printing.to(out);
    } catch (PagerLeft readEnough) {
      // The rest of the result is not wanted.
    }
  }

  private static final class PagerLeft extends IOException {
    private static final long serialVersionUID = 1;

    PagerLeft(IOException cause) {
      super(cause);
    }
  }

  /** Keeps text until it is seen to fit, or else starts the pager. */
  private final class Overflow extends Writer {
    private final ProcessBuilder command;
    private final StringBuilder kept = new StringBuilder();
    private final int width = width();
    private long linesLeft;
    private int lineStart;
    private @Nullable Process pager;
    private @Nullable Writer toPager;

    Overflow(ProcessBuilder command, int height) {
      this.command = command;
      // The timing and the prompt follow.
      this.linesLeft = height - 2L;
    }

    @Override
    public void write(char[] text, int start, int length) throws IOException {
      if (toPager != null) {
        send(toPager, new String(text, start, length));
        return;
      }
      kept.append(text, start, length);
      for (int end = kept.indexOf("\n", lineStart); end >= 0; end = kept.indexOf("\n", lineStart)) {
        linesLeft -= Display.width(kept.substring(lineStart, end)) > width ? Integer.MAX_VALUE : 1;
        lineStart = end + 1;
      }
      if (linesLeft < 0) {
        console.out().flush();
        pager = command.start();
        toPager =
            new BufferedWriter(
                new OutputStreamWriter(pager.getOutputStream(), StandardCharsets.UTF_8));
        send(toPager, kept.toString());
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() throws IOException {
      if (pager == null || toPager == null) {
        console.out().append(kept).flush();
        return;
      }
      try {
        toPager.close();
      } catch (IOException e) {
        throw new PagerLeft(e);
      } finally {
        if (Tools.await(pager) == Tools.NOT_FOUND) {
          on = false;
          console
              .err()
              .println(
                  "The pager could not be started, so paging is now off. Check PAGER, and run the statement again.");
        }
      }
    }

    private void send(Writer out, String text) throws PagerLeft {
      try {
        out.write(text);
      } catch (IOException e) {
        throw new PagerLeft(e);
      }
    }
  }
}
