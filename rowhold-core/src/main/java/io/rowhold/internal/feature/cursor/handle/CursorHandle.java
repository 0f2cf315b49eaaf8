package io.rowhold.internal.feature.cursor.handle;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.feature.cursor.ColumnWrites;
import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that a front end holds as an object. It stays on its connection, whichever is current.
 */
public final class CursorHandle implements AutoCloseable {
  private static final RowSink NOWHERE = row -> {};

  private final Requests requests;
  private final Connection connection;
  private final OpenCursor cursor;
  private final ColumnWrites writes;
  private final Consumer<SQLWarning> warnings;
  private final Runnable undeclare;
  private long turnSeen;

  CursorHandle(
      Requests requests,
      Connection connection,
      DataStatements data,
      OpenCursor cursor,
      Consumer<SQLWarning> warnings,
      Runnable undeclare) {
    this.requests = requests;
    this.connection = connection;
    this.cursor = cursor;
    this.writes = new ColumnWrites(cursor, data);
    this.warnings = warnings;
    this.undeclare = undeclare;
  }

  public String name() {
    return cursor.name().text();
  }

  public List<ResultColumn> columns() {
    return cursor.columns();
  }

  public boolean isUpdatable() {
    return cursor.isUpdatable();
  }

  /** False also once the end of its transaction has closed it. */
  public boolean isOpen() {
    return cursor.isOpen();
  }

  /** The next row, or null at the end. */
  public @Nullable Object @Nullable [] next() throws SQLException {
    return see(() -> Optional.ofNullable(cursor.next(NOWHERE)));
  }

  /** As {@link #next}, but it gives the row as {@link OpenCursor#printed} does. */
  public @Nullable Object @Nullable [] nextPrinted() throws SQLException {
    return see(() -> Optional.ofNullable(cursor.next(NOWHERE) == null ? null : cursor.printed()));
  }

  public @Nullable Object @Nullable [] printed() throws SQLException {
    return see(() -> Optional.ofNullable(cursor.printed()));
  }

  /** See {@link OpenCursor#isThreatenedBy}. */
  public boolean isThreatenedBy(String nativeSql) {
    return cursor.isOpen() && cursor.isThreatenedBy(nativeSql);
  }

  /** As {@link #nextPrinted}, until it has given so many rows in all. Close the cursor then. */
  public RemainingRows readRemaining(long mostRows, boolean locks) throws SQLException {
    synchronized (requests) {
      if (!locks) {
        cursor.stopLocking();
      }
      RemainingRows remaining = new RemainingRows();
      remaining.read(this, mostRows);
      return remaining;
    }
  }

  /** See {@link OpenCursor#rowNumber}. */
  public long rowNumber() {
    return cursor.rowNumber();
  }

  public long rowsLeft() {
    return cursor.rowsLeft();
  }

  /** Whether a rollback, or a FETCH that named the cursor, has come since this last gave a row. */
  public boolean isDisplaced() {
    return turnSeen != cursor.turns();
  }

  /** The current row as it stands, or null if there is none. */
  public @Nullable Object @Nullable [] present() throws SQLException {
    return see(() -> Optional.ofNullable(cursor.present()));
  }

  /** The current row, read again and locked, or null if it is gone. */
  public @Nullable Object @Nullable [] refresh() throws SQLException {
    return see(() -> Optional.ofNullable(cursor.refetch()));
  }

  /** Sets columns of the current row, which are counted from 0. */
  public long update(Map<Integer, ? extends @Nullable Object> values) throws SQLException {
    return write(() -> writes.update(values));
  }

  public long delete() throws SQLException {
    return write(writes::delete);
  }

  public long insert(Map<Integer, ? extends @Nullable Object> values) throws SQLException {
    return write(() -> writes.insert(values));
  }

  /** Under auto-commit, this frees its locks. */
  @Override
  public void close() throws SQLException {
    try {
      if (cursor.isOpen()) {
        run(
            () -> {
              cursor.close();
              return true;
            });
      }
    } finally {
      synchronized (requests) {
        undeclare.run();
      }
    }
  }

  private @Nullable Object @Nullable [] see(Work<Optional<@Nullable Object[]>> read)
      throws SQLException {
    Optional<@Nullable Object[]> row = run(read);
    turnSeen = cursor.turns();
    return row.orElse(null);
  }

  private <T> T run(Work<T> work) throws SQLException {
    return requests.runOn(connection, RequestKind.CURSOR_WORK, warnings, work);
  }

  private long write(Work<Long> work) throws SQLException {
    return requests.runOn(connection, RequestKind.WRITE, warnings, work);
  }
}
