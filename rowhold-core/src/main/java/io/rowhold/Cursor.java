package io.rowhold;

import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.host.CursorPosition;
import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Warnings;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An open cursor, which starts before its first row. The getters read the row that it is on. Its
 * set of rows is fixed when it opens, and memory doesn't grow with their number. Warnings go to
 * {@link Session#warnings}.
 */
public final class Cursor extends Row implements AutoCloseable {
  private final CursorPosition position;
  private final Warnings warnings;

  Cursor(CursorPosition position, Warnings warnings) {
    super(position.columns());
    this.position = position;
    this.warnings = warnings;
  }

  /** Returns the name by which {@code WHERE CURRENT OF} knows this cursor. */
  public String name() {
    return position.cursor().name();
  }

  /** Moves to the next row, which a cursor for update locks. Returns false after the last. */
  public boolean next() throws SQLException {
    warnings.clear();
    return position.next();
  }

  /**
   * Sets a column of the current row. The getters then give the new value.
   *
   * @param column the label of a plain column of the select list
   * @return false if this transaction has deleted the row by other means
   */
  public boolean update(String column, @Nullable Object value) throws SQLException {
    return update(Collections.singletonMap(column, value));
  }

  /** As {@link #update(String, Object)}, for several columns in one write. */
  public boolean update(Map<String, ? extends @Nullable Object> values) throws SQLException {
    warnings.clear();
    Columns columns = position.columns();
    Map<Integer, @Nullable Object> changes = new HashMap<>();
    for (Map.Entry<String, ? extends @Nullable Object> entry : values.entrySet()) {
      changes.put(columns.offset(columns.find(entry.getKey())), JavaValues.from(entry.getValue()));
    }
    return position.update(changes) > 0;
  }

  /**
   * Deletes the current row, and leaves the cursor on none.
   *
   * @return false if this transaction has deleted the row by other means
   */
  public boolean delete() throws SQLException {
    warnings.clear();
    return position.delete() > 0;
  }

  /**
   * Reads the current row again and locks it, as REFETCH does. After a write has failed with 24T01,
   * this allows another try.
   *
   * @return false if the row has been deleted
   */
  public boolean refresh() throws SQLException {
    warnings.clear();
    return position.refresh();
  }

  /** Closes the cursor, if its transaction's end hasn't. Its writes stay in the transaction. */
  @Override
  public void close() throws SQLException {
    position.close();
  }

  @Override
  @Nullable Object value(int column) throws SQLException {
    return position.value(column);
  }
}
