package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.CursorPosition;
import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.frontend.jdbc.forward.ResultSetDefaults;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result set that is a cursor: WHERE CURRENT OF can name it, and it may write its own rows. */
final class CursorResultSet extends JdbcResultSet {
  private final CursorPosition position;
  private final StatementState statement;
  private final ResultKind kind;
  private final long mostRows;

  /** By offset: what the updaters have been given for the current row or the insert row. */
  private Map<Integer, @Nullable Object> staged = new HashMap<>();

  private boolean onInsertRow;
  private boolean ended;

  CursorResultSet(CursorPosition position, StatementState statement, Warnings warnings)
      throws SQLException {
    super(position.columns(), statement, warnings);
    this.position = position;
    this.statement = statement;
    this.kind = statement.kind;
    this.mostRows = statement.mostRows();
  }

  @Override
  public boolean next() throws SQLException {
    requireOpen();
    warnings.clear();
    staged.clear();
    onInsertRow = false;
    if (!hasEnded() && rowNumber() < mostRows && statement.interruptibly(position::next)) {
      return true;
    }
    ended = true;
    // A program that asked for no cursor may never close this one, and auto-commit waits for it.
    if (!kind.updatable()
        && statement.cursorName() == null
        && statement.connection.getAutoCommit()) {
      position.close();
    }
    return false;
  }

  @Override
  public void updateObject(int column, @Nullable Object value) throws SQLException {
    requireUpdatable();
    if (!onInsertRow) {
      requireCurrentRow();
    }
    staged.put(columns.offset(column), JavaValues.from(value));
  }

  @Override
  public void updateRow() throws SQLException {
    requireWritableRow();
    statement.interruptibly(() -> position.update(staged));
    staged = new HashMap<>();
  }

  @Override
  public void deleteRow() throws SQLException {
    requireWritableRow();
    statement.interruptibly(position::delete);
    staged.clear();
  }

  @Override
  public void insertRow() throws SQLException {
    requireUpdatable();
    if (!onInsertRow) {
      throw Misuse.wrongCall(
          "The result set is not on the insert row. Call moveToInsertRow() first.");
    }
    statement.interruptibly(() -> position.cursor().insert(staged));
    staged = new HashMap<>();
  }

  @Override
  public void refreshRow() throws SQLException {
    requireCurrentRow();
    staged.clear();
    if (!statement.interruptibly(position::refresh)) {
      throw Condition.CURSOR_NOT_ON_ROW.error(
          "The row of cursor " + getCursorName() + " has been deleted. Go on with next().");
    }
  }

  @Override
  public void cancelRowUpdates() throws SQLException {
    requireUpdatable();
    requireOffInsertRow();
    staged.clear();
  }

  @Override
  public void moveToInsertRow() throws SQLException {
    requireUpdatable();
    staged.clear();
    onInsertRow = true;
  }

  @Override
  public void moveToCurrentRow() throws SQLException {
    requireUpdatable();
    if (onInsertRow) {
      staged.clear();
    }
    onInsertRow = false;
  }

  @Override
  public String getCursorName() throws SQLException {
    requireOpen();
    return position.cursor().name();
  }

  @Override
  public int getConcurrency() throws SQLException {
    requireOpen();
    return kind.updatable() && position.cursor().isUpdatable()
        ? CONCUR_UPDATABLE
        : CONCUR_READ_ONLY;
  }

  @Override
  public int getHoldability() throws SQLException {
    requireOpen();
    return kind.holdability();
  }

  @Override
  public int getRow() throws SQLException {
    requireOpen();
    return hasEnded() ? 0 : (int) Math.min(rowNumber(), Integer.MAX_VALUE);
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    requireOpen();
    return hasEnded() && rowNumber() > 0;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    throw cannotLookAhead();
  }

  @Override
  public boolean isLast() throws SQLException {
    throw cannotLookAhead();
  }

  @Override
  public boolean isClosed() {
    return super.isClosed() || (!ended && !position.cursor().isOpen());
  }

  @Override
  @Nullable Object read(int column) throws SQLException {
    int offset = columns.offset(column);
    if (onInsertRow || staged.containsKey(offset)) {
      return staged.get(offset);
    }
    if (hasEnded()) {
      throw notOnRow();
    }
    return position.value(column);
  }

  @Override
  void release() throws SQLException {
    position.close();
  }

  private long rowNumber() {
    return position.cursor().rowNumber();
  }

  /** A rollback may have taken a held cursor back from its end. */
  private boolean hasEnded() {
    ended &= !position.cursor().isOpen() || !position.cursor().isDisplaced();
    return ended;
  }

  private void requireUpdatable() throws SQLException {
    requireOpen();
    if (!kind.updatable()) {
      throw ResultSetDefaults.readOnly();
    }
  }

  private void requireWritableRow() throws SQLException {
    requireUpdatable();
    requireCurrentRow();
  }

  private void requireCurrentRow() throws SQLException {
    requireOpen();
    requireOffInsertRow();
    if (hasEnded()) {
      throw notOnRow();
    }
    position.requireRow();
  }

  private void requireOffInsertRow() throws SQLException {
    if (onInsertRow) {
      throw Misuse.wrongCall("The result set is on the insert row. Call moveToCurrentRow() first.");
    }
  }

  private static SQLException cannotLookAhead() {
    return Misuse.refusal("Asking whether a cursor has another row", "Call next().");
  }
}
