package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.value.Values;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether another transaction has changed a row that the cursor read and holds no lock
 * on: under CHECKSUM, after a commit, or after a rollback to a savepoint. Each call is made inside
 * a statement.
 */
final class ChangeCheck {
  private final Name cursor;
  private final CursorTable table;
  private final KeyMoves moves;

  ChangeCheck(Name cursor, CursorTable table, KeyMoves moves) {
    this.cursor = cursor;
    this.table = table;
    this.moves = moves;
  }

  boolean appliesTo(FetchedRow row) {
    return !row.isLocked() && table.locking() != CursorTable.Locking.AT_WRITE;
  }

  /** Locks the row, and fails if it has changed. */
  void lockUnchanged(FetchedRow row) throws SQLException {
    StoredRow now = read(row, table.rowLock());
    if (changedByAnother(row, now)) {
      throw now == null
          ? changed(cursor, table, "deleted", "FETCH the next row.")
          : changed(cursor, table, "changed", "REFETCH it, and write again.");
    }
  }

  static SQLException changed(Name cursor, CursorTable table, String deed, String wayOut) {
    return Condition.ROW_CHANGED.error(
        "Another transaction has "
            + deed
            + " the current row of the cursor "
            + cursor
            + " on "
            + table.definition().name()
            + " since it was read. "
            + wayOut);
  }

  /**
   * The transaction's own write to the row would hide another's earlier one, so this locks it and
   * looks first.
   */
  void beforeOwnChange(FetchedRow row) throws SQLException {
    row.changedByAnother = changedByAnother(row, read(row, table.rowLock()));
    row.lockedForOwnChange = true;
  }

  /** Notes what the row holds as the transaction ends, for the next one to check against. */
  void beforeCommit(FetchedRow row) throws SQLException {
    if (table.locking() != CursorTable.Locking.AT_WRITE
        && (row.isLocked() || row.lockedForOwnChange)) {
      StoredRow now = read(row, RowLocking.NONE);
      if (now != null && (row.isLocked() || !changedByAnother(row, now))) {
        row.original = now.values();
      }
    }
  }

  /** Notes what the row holds now, for a later write to check against. */
  void remember(FetchedRow row) throws SQLException {
    StoredRow now = read(row, RowLocking.NONE);
    row.original = now == null ? null : now.values();
  }

  private static boolean changedByAnother(FetchedRow row, @Nullable StoredRow now) {
    if (row.changedByAnother || row.lockedForOwnChange) {
      return row.changedByAnother;
    }
    return now == null || row.original == null || !Values.same(row.original, now.values());
  }

  private @Nullable StoredRow read(FetchedRow row, RowLocking lock) throws SQLException {
    return table.read(RowLayout.columnsOf(table.definition()), moves.present(row.listedId), lock);
  }
}
