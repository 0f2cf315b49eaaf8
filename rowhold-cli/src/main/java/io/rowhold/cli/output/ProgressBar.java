package io.rowhold.cli.output;

import io.rowhold.internal.feature.transfer.LoadProgress;
import io.rowhold.internal.frontend.script.ScriptListener;
import io.rowhold.internal.support.observe.LoopProgress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Shows on a terminal how far a LOAD or a long loop has come. Closing wipes the line. */
public final class ProgressBar implements ScriptListener.Progress {
  private static final int WIDTH = 30;
  private static final int LOOP_WIDTH = 10;

  /** A line that wraps can't be written over. */
  private static final int LONGEST_LINE = 79;

  private static final Duration LONG_LOOP = Duration.ofSeconds(1);
  private static final Duration BETWEEN_SHOWINGS = Duration.ofMillis(200);

  private final Console console;
  private @Nullable Boolean visible;
  private int shownWidth;
  private long dueNanos = System.nanoTime();

  public ProgressBar(Console console) {
    this.console = console;
  }

  @Override
  public void accept(LoadProgress progress) {
    if (isVisible()) {
      draw(line(progress));
    }
  }

  @Override
  public boolean isDue() {
    return !Boolean.FALSE.equals(visible) && System.nanoTime() - dueNanos >= 0;
  }

  @Override
  public void show(List<LoopProgress> loops) {
    if (loops.isEmpty()) {
      close();
      return;
    }
    dueNanos = System.nanoTime() + BETWEEN_SHOWINGS.toNanos();
    List<LoopProgress> lasting =
        loops.stream().filter(loop -> loop.taken().compareTo(LONG_LOOP) >= 0).toList();
    if (!lasting.isEmpty() && isVisible()) {
      draw(line(lasting));
    }
  }

  /** The innermost of some loops, after the count of the outermost. */
  static String line(List<LoopProgress> loops) {
    LoopProgress loop = loops.get(loops.size() - 1);
    LoopProgress outer = loops.get(0);
    StringJoiner line = new StringJoiner("  ");
    if (loops.size() > 1 && outer.left() >= 0) {
      line.add(String.format(Locale.ROOT, "(%,d/%,d)", outer.done(), outer.done() + outer.left()));
    }
    line.add(
        loop.procedure() == null
            ? "line " + loop.line()
            : Display.visible(loop.procedure()) + ":" + loop.line());
    double seconds = loop.taken().toNanos() / 1e9;
    if (loop.left() >= 0) {
      line.add(bar(loop.done(), loop.done() + loop.left(), LOOP_WIDTH));
    }
    if (loop.done() >= 0) {
      double rate = loop.done() / seconds;
      line.add(
          String.format(Locale.ROOT, "%,d %s", loop.done(), loop.left() < 0 ? "turns" : "rows"));
      line.add(String.format(Locale.ROOT, rate < 10 ? "%.1f/s" : "%,.0f/s", rate));
    }
    line.add(
        loop.left() >= 0 && loop.done() > 0
            ? time(seconds * loop.left() / loop.done()) + " left"
            : time(seconds) + " so far");
    return line.toString().substring(Math.max(0, line.length() - LONGEST_LINE));
  }

  private static String time(double seconds) {
    long whole = (long) Math.ceil(seconds);
    return whole < 60
        ? whole + " s"
        : whole < 3600
            ? whole / 60 + " min " + whole % 60 + " s"
            : whole / 3600 + " h " + whole / 60 % 60 + " min";
  }

  /** Asking loads a native library, so it waits for work that is long. */
  private boolean isVisible() {
    if (visible == null) {
      visible = console.showsErrorsOnTerminal();
    }
    return visible;
  }

  @Override
  public void close() {
    if (shownWidth > 0) {
      draw("");
    }
  }

  private static String line(LoadProgress progress) {
    String rows = String.format(Locale.ROOT, "%,d rows", progress.rowsStored());
    if (progress.fileBytes() == 0) {
      return rows;
    }
    return bar(progress.bytesRead(), progress.fileBytes(), WIDTH) + "  " + rows;
  }

  private static String bar(long done, long whole, int width) {
    int percent = (int) Math.min(100, 100 * done / Math.max(1, whole));
    int filled = width * percent / 100;
    return "[" + "#".repeat(filled) + "-".repeat(width - filled) + "] " + percent + "%";
  }

  private void draw(String line) {
    console.err().print("\r" + line + " ".repeat(Math.max(0, shownWidth - line.length())) + "\r");
    console.err().flush();
    shownWidth = line.length();
  }
}
