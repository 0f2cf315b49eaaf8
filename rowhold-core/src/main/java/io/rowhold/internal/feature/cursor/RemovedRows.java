package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.Expression;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a cursor from taking a new row for a listed one that its transaction has removed, when a
 * statement that doesn't report its keys gives the new row the same key.
 *
 * <p>The sure way is a pass over the rest of the list between the removal and the insert. A loop
 * would make one for each row, so each pass is followed by something cheaper:
 *
 * <ol>
 *   <li>After the first, the engine is asked what each statement has removed. See {@link Removals}.
 *   <li>If it can't tell, and a transaction needs a second pass, that pass takes {@link
 *       RowAnchors}. Until the transaction ends, each row is then checked when its turn comes.
 * </ol>
 *
 * <p>What it finds goes to the list's {@link KeyMoves}. A table with no key needs none of this.
 */
final class RemovedRows {
  private static final int BLOCK_ROWS = 4096;

  private final UpdatableCursor cursor;
  private final CursorTable table;
  private final RowList list;
  private final Transaction transaction;

  /** Whether a listed row may be gone without the moves or the anchors showing it. */
  private boolean inDoubt;

  private boolean inDoubtAtCommit;
  private boolean asksEngine;
  private boolean statementUnfinished;
  private int passesInTransaction;
  private @Nullable RowAnchors anchors;
  private boolean anchorsFoundLoss;
  private boolean anchorsUndone;

  RemovedRows(UpdatableCursor cursor, CursorTable table, RowList list) {
    this.cursor = cursor;
    this.table = table;
    this.list = list;
    this.transaction = cursor.connection.transaction();
  }

  /** Whether knowing more of a statement than that it might write the table would save work. */
  boolean isConcerned() {
    return inDoubt || asksEngine;
  }

  /**
   * Called before a statement that may insert rows without reporting their keys.
   *
   * @param mayAnchor false if anchors would be in the statement's way
   */
  void beforeUnreportedInsert(boolean mayAnchor) throws SQLException {
    if (inDoubt && table.secure()) {
      pass(mayAnchor && passesInTransaction > 0);
    }
  }

  /** Called before a statement that may remove rows without reporting their keys. */
  void beforeUnreportedRemoval() throws SQLException {
    if (asksEngine && !inDoubt && anchors == null) {
      FetchedRow current = cursor.currentIfAny();
      table
          .rows()
          .removals()
          .mark(
              current == null ? null : cursor.presentId(current),
              current != null && (current.isLocked() || current.lockedForOwnChange));
    }
    statementUnfinished = table.isKeyed();
    transaction.onUndo(() -> statementUnfinished = false);
  }

  /** Called after such a statement. */
  void afterUnreportedRemoval(boolean keysMayChange) throws SQLException {
    statementUnfinished = false;
    if (anchors != null) {
      FetchedRow current = cursor.currentIfAny();
      if (current != null) {
        checkAnchors(anchors, current.index, current.index + 1);
      }
    } else if (!inDoubt && table.isKeyed()) {
      inDoubt = !(asksEngine && learnFromEngine(keysMayChange));
    }
  }

  /** Statements of which nothing was told may have removed rows. Anchors would show those. */
  void noteUnseenRemovals() {
    inDoubt |= anchors == null && table.isKeyed();
  }

  /** A positioned write has deleted the row with this key. */
  void removed(RowId key) throws SQLException {
    if (asksEngine || table.losesUpdatedRows()) {
      cursor.keyTaken(key);
    } else {
      // Most cursors never meet an unreported insert, and needn't fill memory with keys.
      inDoubt = table.isKeyed();
    }
  }

  /** Called inside the statement that reads a stretch of the list. */
  void beforeRead(long from, long to) throws SQLException {
    if (anchorsUndone && inDoubt) {
      // A loop that rolls each row back does so to a savepoint that comes after its FETCH.
      pass(true);
    }
    if (anchors != null) {
      checkAnchors(anchors, from, to);
    }
  }

  boolean hasAnchors() {
    return anchors != null;
  }

  /** Learns all that the anchors can tell and gives them up, before a commit or DDL. */
  void releaseAnchors() throws SQLException {
    RowAnchors held = anchors;
    if (held == null) {
      return;
    }
    for (long from = cursor.firstNeeded(); from < list.size(); from += BLOCK_ROWS) {
      checkAnchors(held, from, Math.min(from + BLOCK_ROWS, list.size()));
    }
    anchors = null;
    held.close();
    boolean foundLoss = anchorsFoundLoss;
    transaction.onUndo(
        () -> {
          inDoubt = true;
          if (foundLoss) {
            cursor.discard(
                "DDL was rolled back after the transaction had removed some of its rows, so they"
                    + " can't be told from new rows with the same keys");
          }
        });
  }

  void markCommitted() {
    // A native statement that commits by itself may do so without coming to its end.
    inDoubtAtCommit = inDoubt || statementUnfinished || anchors != null;
  }

  void returnToCommitted() {
    forgetAnchors();
    inDoubt = inDoubtAtCommit;
    statementUnfinished = false;
    anchorsUndone = false;
    passesInTransaction = 0;
  }

  void close() throws SQLException {
    RowAnchors held = anchors;
    anchors = null;
    if (held != null) {
      held.close();
    }
  }

  /** False if the engine can't tell what was removed. */
  private boolean learnFromEngine(boolean keysMayChange) throws SQLException {
    List<RowId> keys = table.rows().removals().sinceMark(keysMayChange).orElse(null);
    if (keys == null || (!keys.isEmpty() && !table.secure())) {
      return false;
    }
    if (!keys.isEmpty()) {
      List<@Nullable StoredRow> found = read(table.rows().identity(), keys);
      for (int i = 0; i < keys.size(); i++) {
        if (found.get(i) == null) {
          cursor.keyTaken(keys.get(i));
        }
      }
    }
    return true;
  }

  /** Looks for each row that may still be needed, and notes those that are gone. */
  private void pass(boolean anchoring) throws SQLException {
    long first = cursor.firstNeeded();
    TableRows unkeyed = anchoring ? table.rows().withoutKey().orElse(null) : null;
    RowAnchors taken = unkeyed == null ? null : new RowAnchors(table.rows(), unkeyed, first);
    anchors = taken;
    anchorsFoundLoss = false;
    anchorsUndone = false;
    transaction.onUndo(
        () -> {
          forgetAnchors();
          inDoubt = true;
          anchorsUndone = taken != null;
        });
    for (long from = first; from < list.size(); from += BLOCK_ROWS) {
      passOver(from, Math.min(from + BLOCK_ROWS, list.size()), taken);
    }
    inDoubt = false;
    asksEngine = true;
    passesInTransaction++;
  }

  private void passOver(long from, long to, @Nullable RowAnchors taken) throws SQLException {
    List<@Nullable RowId> keys = new ArrayList<>();
    List<RowId> sought = new ArrayList<>();
    for (long index = from; index < to; index++) {
      RowId key = list.moves().present(list.id(index));
      keys.add(key);
      if (key != null) {
        sought.add(key);
      }
    }
    Iterator<@Nullable StoredRow> found =
        read(taken == null ? table.rows().identity() : taken.columns(), sought).iterator();
    for (RowId key : keys) {
      StoredRow row = key == null ? null : found.next();
      if (key != null && row == null) {
        list.moves().taken(key);
      }
      if (taken != null) {
        taken.add(row);
      }
    }
  }

  private void checkAnchors(RowAnchors held, long from, long to) throws SQLException {
    for (RowId key : held.abandonedKeys(list, from, to)) {
      anchorsFoundLoss = true;
      cursor.keyTaken(key);
    }
  }

  private void forgetAnchors() {
    if (anchors != null) {
      anchors.forget();
      anchors = null;
    }
  }

  private List<@Nullable StoredRow> read(List<Expression> columns, List<RowId> keys)
      throws SQLException {
    return keys.isEmpty()
        ? List.of()
        : table.rows().reader(columns).read(keys, new Object[0], TableRows.RowLocking.NONE);
  }
}
