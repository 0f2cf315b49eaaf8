package io.rowhold.internal.support.observe;

import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reports work as it happens. While nobody listens, a call costs two looks at the clock and a few
 * additions. Any thread may call it.
 *
 * <p>The words and names that a caller gives are published as they are, so they must hold no value.
 * SQL loses its literals, and of an error only the SQLSTATE is told.
 */
public final class Observe {
  /** For a count of rows that can't be told. */
  public static final long UNKNOWN_ROWS = -1;

  /** The work that is reported. */
  public interface Action<T> {
    T run() throws SQLException;
  }

  private Observe() {}

  /** Runs a statement that a program has asked for. */
  public static <T> T statement(String sql, Action<T> action, ToLongFunction<T> rows)
      throws SQLException {
    return timed(Topic.STATEMENT, "", sql, action, rows);
  }

  /**
   * Runs work on many rows at once.
   *
   * @param kind one word, such as "fetch"
   * @param subject the table, loop or job. It is printed only if someone listens
   */
  public static <T> T block(String kind, Object subject, Action<T> action, ToLongFunction<T> rows)
      throws SQLException {
    return timed(Topic.BLOCK, kind, subject, action, rows);
  }

  /** Runs a draw of so many numbers. */
  public static <T> T draw(Object counter, long numbers, Action<T> action) throws SQLException {
    return timed(Topic.DRAW, "", counter, action, result -> numbers);
  }

  /** Tells of one number that takes no time of its own, as from a cache or within an INSERT. */
  public static void drawn(Object counter) {
    report(Topic.DRAW.begin(), new Report(Topic.DRAW, "", counter, 1, 0, null));
  }

  /**
   * Tells of a wait that is over. The holders are empty if there are none, as for a queue's row.
   */
  public static void waited(String object, String holders, Duration time) {
    report(Topic.WAIT.begin(), new Report(Topic.WAIT, holders, object, 0, time.toNanos(), null));
  }

  /**
   * Tells that work has been undone, and is about to be done again.
   *
   * @param kind one word, such as "block"
   * @param subject the table, counter, loop or job
   */
  public static void retry(String kind, Object subject, SQLException cause) {
    report(
        Topic.RETRY.begin(), new Report(Topic.RETRY, kind, subject, 0, 0, Report.stateOf(cause)));
  }

  private static <T> T timed(
      Topic topic, String kind, Object subject, Action<T> action, ToLongFunction<T> rows)
      throws SQLException {
    Consumer<Report> event = topic.begin();
    long startNanos = System.nanoTime();
    long amount = 0;
    String state = null;
    try {
      T result = action.run();
      amount = rows.applyAsLong(result);
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      state = Report.stateOf(e);
      throw e;
    } finally {
      report(
          event, new Report(topic, kind, subject, amount, System.nanoTime() - startNanos, state));
    }
  }

  private static void report(@Nullable Consumer<Report> event, Report report) {
    if (event != null) {
      event.accept(report);
    }
    report.topic().note(report);
  }
}
