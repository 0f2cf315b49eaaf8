package io.rowhold.internal.frontend.host;

import io.rowhold.internal.feature.cursor.handle.CursorHandle;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor and the row that it is on, with the changes made to it here. Columns count from 1. */
public final class CursorPosition {
  private final CursorHandle cursor;
  private final Columns columns;
  private @Nullable Object @Nullable [] row;

  /** By offset. They are fitted to their columns only if they are read, which is rare. */
  private Map<Integer, @Nullable Object> written = Map.of();

  public CursorPosition(CursorHandle cursor) {
    this.cursor = cursor;
    this.columns = new Columns(cursor.columns());
  }

  public CursorHandle cursor() {
    return cursor;
  }

  public Columns columns() {
    return columns;
  }

  public boolean next() throws SQLException {
    moveTo(cursor.next());
    return row != null;
  }

  /** Reads the row again and locks it. Returns false if it is gone. */
  public boolean refresh() throws SQLException {
    moveTo(cursor.refresh());
    return row != null;
  }

  public @Nullable Object value(int column) throws SQLException {
    @Nullable Object[] values = requireRow();
    int offset = columns.offset(column);
    return written.containsKey(offset)
        ? Conversions.assign(written.get(offset), columns.get(column).type())
        : values[offset];
  }

  /** Writes values, given by offset, to the row. The map is kept, so the caller lets go of it. */
  public long update(Map<Integer, @Nullable Object> changes) throws SQLException {
    if (changes.isEmpty()) {
      requireRow();
      return 0;
    }
    long count = cursor.update(changes);
    if (written.isEmpty()) {
      written = changes;
    } else {
      written = new HashMap<>(written);
      written.putAll(changes);
    }
    return count;
  }

  public long delete() throws SQLException {
    long count = cursor.delete();
    leaveRow();
    return count;
  }

  public void close() throws SQLException {
    leaveRow();
    cursor.close();
  }

  public @Nullable Object[] requireRow() throws SQLException {
    if (!cursor.isOpen()) {
      throw Condition.CURSOR_NOT_OPEN.error(
          "Cursor "
              + cursor.name()
              + " is not open. A cursor that is not kept ends with its transaction.");
    }
    if (cursor.isDisplaced()) {
      moveTo(cursor.present());
    }
    if (row == null) {
      throw Condition.CURSOR_NOT_ON_ROW.error(
          "Cursor "
              + cursor.name()
              + " is not on a row. Call next(), and go on only if it returns true.");
    }
    return row;
  }

  private void leaveRow() {
    moveTo(null);
  }

  private void moveTo(@Nullable Object @Nullable [] newRow) {
    row = newRow;
    written = Map.of();
  }
}
