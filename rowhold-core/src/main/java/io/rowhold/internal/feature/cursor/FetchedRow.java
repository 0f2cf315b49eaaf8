package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import org.jspecify.annotations.Nullable;

/** A row that a cursor has read, and what has happened to it since. */
final class FetchedRow {
  static final long UNLOCKED = -1;

  final long index;
  final RowId listedId;

  /**
   * The row as read, with the writes that were put off. Null once it may differ from the engine's.
   */
  @Nullable StoredRow stored;

  /** The values of the query's parameters for this row, which in a join has some of its own. */
  @Nullable Object[] parameters;

  /** Which of the cursor's lockings locked it. A rollback to a savepoint frees the later ones. */
  long lockedAt = UNLOCKED;

  /** All its columns as they were before it was locked, if a write may have to check them. */
  @Nullable Object @Nullable [] original;

  boolean changedByAnother;

  /** The version that was read, if the engine has versions. */
  @Nullable Object version;

  /** What keeps that version from being forgotten, if the cursor reads without locks. */
  RowVersions.@Nullable Hold versionHold;

  /**
   * Whether it was compared and locked for another write of this transaction, so all later changes
   * are its own.
   */
  boolean lockedForOwnChange;

  boolean written;

  FetchedRow(long index, RowId listedId, @Nullable Object[] parameters) {
    this.parameters = parameters;
    this.index = index;
    this.listedId = listedId;
  }

  boolean isLocked() {
    return lockedAt != UNLOCKED;
  }

  /** The row as a new transaction finds it. */
  FetchedRow afterTransaction() {
    FetchedRow row = new FetchedRow(index, listedId, parameters);
    row.original = original;
    row.version = version;
    row.changedByAnother = changedByAnother;
    return row;
  }
}
