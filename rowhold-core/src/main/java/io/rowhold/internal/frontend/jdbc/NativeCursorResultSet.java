package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DriverRows;
import io.rowhold.internal.feature.cursor.handle.CursorHandle;
import io.rowhold.internal.feature.cursor.handle.RemainingRows;
import io.rowhold.internal.feature.passthrough.ResultSetWork;
import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A result set of the engine's driver that one of Rowhold's cursors fills. The cursor locks the
 * rows, and makes the writes that it would make just as the driver does. The driver does the rest.
 */
final class NativeCursorResultSet extends NativeResultSet {
  private interface Read {
    @Nullable Object @Nullable [] row() throws SQLException;
  }

  private final DriverRows filled;
  private final CursorHandle cursor;
  private final NativeCursorChoice.Wish wish;
  private final ResultSetWork work;
  private final Interruption interruption;

  /**
   * Whether the driver can find a row by the query's columns. If not, the cursor makes all writes.
   */
  private final boolean hasKey;

  /** The cursor's number of the row that was last put into the result set. */
  private long rowNumber;

  /** False also on a row that insertRow has added, or that deleteRow has stepped back to. */
  private boolean onCursorsRow;

  private boolean more;

  /** Whether the query says FOR UPDATE. */
  private final boolean asksForLocks;

  /** Null unless the cursor has made way for a statement. */
  private @Nullable RemainingRows remaining;

  NativeCursorResultSet(
      NativeConnection connection,
      Statement statement,
      DriverRows filled,
      CursorHandle cursor,
      NativeCursorChoice.Wish wish,
      Interruption interruption,
      boolean asksForLocks)
      throws SQLException {
    super(connection, filled.resultSet(), statement);
    this.filled = filled;
    this.cursor = cursor;
    this.wish = wish;
    this.asksForLocks = asksForLocks;
    this.work = connection.dialect.resultSets();
    this.interruption = interruption;
    this.hasKey = !wish.updatable() || filled.allowUpdates();
    filled.standOn(0, null, noteProgress());
  }

  /** Follows the cursor, if a rollback or a FETCH has moved it or its transaction has closed it. */
  @Override
  public ResultSet rows() throws SQLException {
    if (cursor.rowNumber() != rowNumber && cursor.isOpen() && !rows.isClosed()) {
      @Nullable Object[] row = onCursor(cursor::printed);
      filled.standOn(cursor.rowNumber(), row, noteProgress());
      onCursorsRow = row != null;
    } else if (hasLostCursor()) {
      rows.close();
    }
    return rows;
  }

  @Override
  public boolean next() throws SQLException {
    if (cursor.isOpen()) {
      rows();
    }
    if (rows.isClosed()) {
      return rows.next();
    }
    if (!filled.awaitsRow()) {
      boolean found = rows.next();
      leaveCursorsRows();
      return found;
    }
    RemainingRows rest = remaining;
    if (rest != null) {
      filled.supply(onCursor(rest::next), rest.hasMore());
      return rows.next();
    }
    @Nullable Object[] row = onCursor(cursor::nextPrinted);
    filled.supply(row, noteProgress());
    onCursorsRow = row != null;
    return rows.next();
  }

  @Override
  public void updateRow() throws SQLException {
    Map<Integer, @Nullable Object> changes = isOnCursorsRow() ? filled.changes() : null;
    if (changes != null && writes(() -> cursor.update(changes))) {
      filled.noteUpdated();
    } else if (needsCursor()) {
      updateAsGiven();
    } else if (wish.promisesCursor() && isOnCursorsRow()) {
      // The cursor must not take the driver's write for another transaction's.
      onCursorsRow = false;
      super.updateRow();
      onCursorsRow = onCursor(cursor::refresh) != null;
    } else {
      super.updateRow();
    }
  }

  @Override
  public void deleteRow() throws SQLException {
    if (isOnCursorsRow() && filled.mayDelete() && writes(cursor::delete)) {
      filled.noteDeleted();
    } else if (needsCursor()) {
      throw noRow();
    } else {
      super.deleteRow();
    }
    onCursorsRow = false;
  }

  @Override
  public void refreshRow() throws SQLException {
    if (needsCursor()) {
      if (!isOnCursorsRow()) {
        throw noRow();
      }
      onCursor(cursor::refresh);
      @Nullable Object[] row = onCursor(cursor::printed);
      filled.standOn(cursor.rowNumber(), row, noteProgress());
      onCursorsRow = row != null;
      return;
    }
    if (wish.promisesCursor() && isOnCursorsRow()) {
      // The lock comes first, so that the row stays as the program is about to see it.
      onCursorsRow = onCursor(cursor::refresh) != null;
    }
    super.refreshRow();
  }

  @Override
  public @Nullable String getCursorName() throws SQLException {
    String engines = rows().getCursorName();
    return wish.name() == null ? engines : cursor.name();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return rows.isClosed() || hasLostCursor();
  }

  @Override
  public void close() throws SQLException {
    try {
      closeCursor();
    } finally {
      rows.close();
    }
  }

  /** Sends the writes that were put off. */
  void closeCursor() throws SQLException {
    interruption.cancel();
    if (remaining != null) {
      remaining.close();
    }
    connection.cursors.close(cursor);
  }

  /**
   * Reads the rest of the rows and leaves their writes to the driver, if the program is about to
   * run a statement that the driver's own result set would outlast, and the cursor might not.
   */
  void makeWayFor(String sql) throws SQLException {
    if (!hasKey || !cursor.isThreatenedBy(sql)) {
      return;
    }
    rows();
    try {
      remaining = work.run(() -> cursor.readRemaining(wish.mostRows(), asksForLocks));
    } catch (SQLException e) {
      throw work.asDriverWould(e);
    }
    onCursorsRow = false;
    more = false;
    connection.cursors.close(cursor);
  }

  /** False also where the driver refuses the call before it looks for a key. */
  private boolean needsCursor() throws SQLException {
    return !hasKey && !rows().isClosed() && !filled.isOnInsertRow() && rows.getRow() > 0;
  }

  private void updateAsGiven() throws SQLException {
    Map<Integer, @Nullable Object> values = new HashMap<>();
    for (Map.Entry<Integer, @Nullable Object> given : filled.givenChanges().entrySet()) {
      values.put(given.getKey(), JavaValues.from(given.getValue()));
    }
    if (!values.isEmpty()) {
      if (!isOnCursorsRow() || !writes(() -> cursor.update(values))) {
        throw noRow();
      }
      filled.noteUpdated();
    }
  }

  private static SQLException noRow() {
    return Condition.CURSOR_NOT_ON_ROW.error(
        "The result set is on no row that its cursor has fetched. Select the table's key too.");
  }

  /** Notes where the cursor is, and tells whether it has more rows to give. */
  private boolean noteProgress() {
    rowNumber = cursor.rowNumber();
    more = cursor.rowsLeft() > 0 && rowNumber < wish.mostRows();
    return more;
  }

  private void leaveCursorsRows() throws SQLException {
    onCursorsRow = false;
    if (!wish.promisesCursor()) {
      // The program may never close it, and a second cursor on the table could not batch.
      connection.cursors.close(cursor);
    } else if (cursor.isOpen() && cursor.rowsLeft() == 0) {
      onCursor(cursor::next);
    }
  }

  private boolean hasLostCursor() {
    return !cursor.isOpen() && (more || (onCursorsRow && wish.name() != null));
  }

  private boolean isOnCursorsRow() throws SQLException {
    return !rows().isClosed() && onCursorsRow && cursor.isOpen();
  }

  /** False if Rowhold has refused the write, which the driver is then to make or refuse. */
  private boolean writes(DirectAccess.DriverCall<Long> write) throws SQLException {
    filled.noteKeyRead();
    try {
      interruption.allow(0, () -> work.run(write));
      return true;
    } catch (SQLException e) {
      if (!hasKey
          || ResultSetWork.isFinal(e)
          || work.enginesState(e).isPresent()
          || (wish.promisesCursor() && Condition.ROW_CHANGED.is(e))) {
        throw work.asDriverWould(e);
      }
      return false;
    }
  }

  private @Nullable Object @Nullable [] onCursor(Read read) throws SQLException {
    try {
      Optional<@Nullable Object[]> row =
          interruption.allow(
              wish.timeoutSeconds(), () -> work.run(() -> Optional.ofNullable(read.row())));
      return row.orElse(null);
    } catch (SQLException e) {
      throw work.asDriverWould(e);
    }
  }
}
