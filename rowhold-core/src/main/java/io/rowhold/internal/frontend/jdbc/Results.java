package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of one execution, in order: a result set or a count for each statement. Another
 * thread may close them.
 */
final class Results {
  private record Result(@Nullable JdbcResultSet rows, long count) {}

  private final List<Result> results = new ArrayList<>();
  private final List<Result> keyResults = new ArrayList<>();
  private int current;
  private Spool keys = new Spool();

  synchronized void add(JdbcResultSet rows) {
    results.add(new Result(rows, -1));
  }

  synchronized void add(long count) {
    results.add(new Result(null, count));
  }

  /** Reads generated keys and closes them. Those of a batch add up. */
  synchronized void addKeys(Rows generated) throws SQLException {
    try (generated) {
      if (!generated.columns().equals(keys.columns())) {
        keys.close();
        keys = new Spool();
        keys.start(generated.columns());
      }
      for (@Nullable Object[] row = generated.next(); row != null; row = generated.next()) {
        keys.accept(row);
      }
    }
  }

  synchronized ResultSet keys(StatementState owner) throws SQLException {
    JdbcResultSet rows = new ForwardResultSet(keys.view(), Long.MAX_VALUE, owner);
    keyResults.add(new Result(rows, -1));
    return rows;
  }

  /** Null if the current result is a count, or there is none. */
  synchronized @Nullable ResultSet currentRows() {
    return current < results.size() ? results.get(current).rows() : null;
  }

  /** -1 if the current result is a result set, or there is none. */
  synchronized long currentCount() {
    return current < results.size() ? results.get(current).count() : -1;
  }

  /** As {@link Statement#getMoreResults(int)}. */
  synchronized boolean advance(int whatToClose) throws SQLException {
    int end = Math.min(current + 1, results.size());
    switch (whatToClose) {
      case Statement.CLOSE_CURRENT_RESULT -> discard(results.subList(current, end));
      case Statement.CLOSE_ALL_RESULTS -> discard(results.subList(0, end));
      case Statement.KEEP_CURRENT_RESULT -> {}
      default ->
          throw Misuse.wrongArgument(
              "getMoreResults takes CLOSE_CURRENT_RESULT, KEEP_CURRENT_RESULT or CLOSE_ALL_RESULTS,"
                  + " not "
                  + whatToClose
                  + ".");
    }
    current = end;
    return currentRows() != null;
  }

  synchronized boolean hasCursor() {
    return results.stream().anyMatch(result -> result.rows() instanceof CursorResultSet);
  }

  synchronized boolean hasOpenRows() {
    return Stream.concat(results.stream(), keyResults.stream())
        .anyMatch(result -> result.rows() != null && !result.rows().isClosed());
  }

  synchronized void clear() throws SQLException {
    results.addAll(keyResults);
    keyResults.clear();
    try {
      discard(results);
    } finally {
      results.clear();
      current = 0;
      if (keys.hasResult()) {
        keys.close();
        keys = new Spool();
      }
    }
  }

  /** Closing a cursor may commit, and so may fail. The rest are closed all the same. */
  private static void discard(List<Result> some) throws SQLException {
    Failures failures = new Failures();
    for (Result result : some) {
      if (result.rows() != null) {
        failures.attempt(result.rows()::discard);
      }
    }
    failures.throwFirst();
  }
}
