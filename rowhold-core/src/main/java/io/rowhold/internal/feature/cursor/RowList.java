package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an updatable cursor, fixed at OPEN: the id of each, and the values that made it
 * qualify.
 */
final class RowList implements AutoCloseable {
  private static final int MOVES_BEFORE_SWEEP = 50_000;

  private final Spool entries = new Spool();
  private final int idWidth;
  private final int versionWidth;
  private final RowVersions.@Nullable Hold hold;
  private final KeyMoves moves;
  private int sweepAt = MOVES_BEFORE_SWEEP;
  private Confirmation confirmation = (from, to) -> {};

  interface Confirmation {
    void confirm(long from, long to) throws SQLException;
  }

  /** The hold is null if the rows are to be found by their ids alone. */
  RowList(TableRows rows, RowVersions.@Nullable Hold hold, Transaction transaction) {
    this.idWidth = rows.identity().size();
    this.versionWidth = rows.versions() == null ? 0 : 1;
    this.hold = hold;
    this.moves = new KeyMoves(transaction::onUndo);
  }

  /**
   * Takes rows that hold an id, the filter's columns, those of any other tables, and a version if
   * the engine has them.
   */
  RowSink sink() {
    return entries;
  }

  long size() {
    return entries.size();
  }

  KeyMoves moves() {
    return moves;
  }

  RowId id(long index) throws SQLException {
    Object[] id = new Object[idWidth];
    System.arraycopy(entries.get(index), 0, id, 0, idWidth);
    return new RowId(id);
  }

  /** All that was listed of a row, with its present id, which is all NULLs if the row is gone. */
  @Nullable Object[] present(long index) throws SQLException {
    @Nullable Object[] entry = entries.get(index);
    if (moves.size() == 0 && (versionWidth == 0 || followsVersions())) {
      return entry;
    }
    RowId id = moves.present(id(index));
    @Nullable Object[] moved = entry.clone();
    for (int i = 0; i < idWidth; i++) {
      moved[i] = id == null ? null : id.get(i);
    }
    if (versionWidth > 0) {
      moved[moved.length - 1] = version(index);
    }
    return moved;
  }

  /** Whether the versions that were listed still lead to their rows. */
  boolean followsVersions() {
    return hold != null && hold.stands();
  }

  /** The version that was listed of a row, or null unless it still leads to that row. */
  @Nullable Object version(long index) throws SQLException {
    if (!followsVersions()) {
      return null;
    }
    @Nullable Object[] entry = entries.get(index);
    return entry[entry.length - 1];
  }

  /** What was listed of a row between its id and its version. */
  @Nullable Object[] values(long index) throws SQLException {
    @Nullable Object[] entry = entries.get(index);
    return Arrays.copyOfRange(entry, idWidth, entry.length - versionWidth);
  }

  /**
   * Keeps memory level in a loop that changes keys, by forgetting the moves of rows before this
   * index.
   */
  void sweepMoves(long firstNeeded) throws SQLException {
    if (moves.size() < sweepAt) {
      return;
    }
    Set<RowId> needed = new HashSet<>();
    for (long index = firstNeeded; index < size(); index++) {
      RowId id = id(index);
      if (moves.mentions(id)) {
        needed.add(id);
      }
    }
    moves.retain(needed);
    sweepAt = MOVES_BEFORE_SWEEP + 2 * moves.size();
  }

  /** Sets what brings the moves up to date for a stretch of rows. */
  void confirmWith(Confirmation check) {
    confirmation = check;
  }

  /** Call it inside a statement, before the rows from one index up to another are read. */
  void confirm(long from, long to) throws SQLException {
    confirmation.confirm(from, to);
  }

  @Override
  public void close() {
    entries.close();
  }
}
