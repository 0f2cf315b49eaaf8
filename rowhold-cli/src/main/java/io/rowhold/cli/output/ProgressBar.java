package io.rowhold.cli.output;

import io.rowhold.internal.feature.transfer.LoadProgress;
import io.rowhold.internal.frontend.script.ScriptListener;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shows on a terminal how far a LOAD has come. Closing wipes the line. */
public final class ProgressBar implements ScriptListener.Progress {
  private static final int WIDTH = 30;

  private final Console console;
  private @Nullable Boolean visible;
  private int shownWidth;

  public ProgressBar(Console console) {
    this.console = console;
  }

  @Override
  public void accept(LoadProgress progress) {
    // Asking loads a native library, so it waits for a LOAD that is long.
    if (visible == null) {
      visible = console.showsErrorsOnTerminal();
    }
    if (visible) {
      show(line(progress));
    }
  }

  @Override
  public void close() {
    if (shownWidth > 0) {
      show("");
    }
  }

  private static String line(LoadProgress progress) {
    String rows = String.format(Locale.ROOT, "%,d rows", progress.rowsStored());
    if (progress.fileBytes() == 0) {
      return rows;
    }
    int percent = (int) Math.min(100, 100 * progress.bytesRead() / progress.fileBytes());
    int filled = WIDTH * percent / 100;
    return "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + percent + "%  " + rows;
  }

  private void show(String line) {
    console.err().print("\r" + line + " ".repeat(Math.max(0, shownWidth - line.length())) + "\r");
    console.err().flush();
    shownWidth = line.length();
  }
}
