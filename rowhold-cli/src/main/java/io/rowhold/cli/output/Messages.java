package io.rowhold.cli.output;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.Secrets;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Load;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.Unload;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.Locale;

/** Words errors and warnings as compilers do, so that editors can jump to their place. */
public final class Messages {
  public static final String ROLLED_BACK = "The uncommitted changes were rolled back.";

  private static final int CHARACTERS_BEFORE = 100;
  private static final int CHARACTERS_AFTER = 60;

  private Messages() {}

  /** {@code error 42601 (3706): ...} */
  public static String of(SQLException condition) {
    return (condition instanceof SQLWarning ? "warning " : "error ")
        + condition.getSQLState()
        + " ("
        + condition.getErrorCode()
        + "): "
        + condition.getMessage();
  }

  /** {@code billing.sql:3:14: error 42601 (3706): ...} */
  public static String at(String file, Position position, SQLException condition) {
    return file + ":" + position.line() + ":" + position.column() + ": " + of(condition);
  }

  /**
   * A line of SQL, and under it a mark at one of its characters. Of a long line only the part
   * around the mark is shown.
   *
   * @param line as {@link Secrets#hide} gives it
   * @param index of the character, from 0
   */
  public static String excerpt(String line, int index) {
    int mark = Math.max(0, Math.min(index, line.length()));
    int start = Math.max(0, mark - CHARACTERS_BEFORE);
    int end = Math.min(line.length(), Math.max(mark, CHARACTERS_BEFORE) + CHARACTERS_AFTER);
    String before = (start > 0 ? "..." : "") + shown(line.substring(start, mark));
    String after =
        shown(line.substring(mark, end).stripTrailing()) + (end < line.length() ? "..." : "");
    return "  " + before + after + "\n  " + " ".repeat(Display.width(before)) + "^";
  }

  /** What the shell says after a statement: {@code 3 rows (12 ms)}. */
  public static String done(Statement statement, Outcome outcome, Duration taken) {
    boolean counts =
        outcome.count() > 0
            || statement instanceof DataStatement
            || statement instanceof Load
            || statement instanceof Unload;
    String rows = outcome.count() + (outcome.count() == 1 ? " row" : " rows");
    long millis = taken.toMillis();
    String time =
        millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    return (counts && outcome.rows() == null ? rows : "Done") + " (" + time + ")";
  }

  /** For a script or a program whose only fault is that it didn't commit. */
  public static String uncommitted(String file, String kind, String wayOut) {
    return file
        + ": error: The "
        + kind
        + " ended with uncommitted changes, which were rolled back. End it with "
        + wayOut
        + ".";
  }

  private static String shown(String text) {
    return Display.visible(text.replace('\t', ' ').replace(Secrets.HIDDEN, '*'));
  }
}
