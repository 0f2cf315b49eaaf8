package io.rowhold.internal.feature.cursor.handle;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows that a cursor had still to give. An error in reading them waits for its turn. */
public final class RemainingRows implements AutoCloseable {
  private final Spool rows = new Spool();
  private @Nullable SQLException failure;
  private long given;

  RemainingRows() {}

  /** Null at the end. */
  public @Nullable Object @Nullable [] next() throws SQLException {
    if (given < rows.size()) {
      return rows.get(given++);
    }
    if (failure != null) {
      throw failure;
    }
    return null;
  }

  public boolean hasMore() {
    return given < rows.size() || failure != null;
  }

  @Override
  public void close() {
    rows.close();
  }

  /** Reads on until the cursor has given so many rows in all. */
  void read(CursorHandle cursor, long mostRows) throws SQLException {
    try {
      while (cursor.rowNumber() < mostRows && cursor.rowsLeft() > 0) {
        @Nullable Object[] row = cursor.nextPrinted();
        if (row != null) {
          rows.accept(row);
        }
      }
    } catch (SQLException e) {
      if (Condition.CANCELLED.is(e) || Condition.of(e).rollsBackTransaction()) {
        close();
        cursor.close();
        throw e;
      }
      failure = e;
    }
  }
}
