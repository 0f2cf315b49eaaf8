package io.rowhold.internal.h2.store;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.h2.api.Trigger;
import org.h2.engine.SessionLocal;
import org.h2.result.Row;
import org.jspecify.annotations.Nullable;

/**
 * Makes a write of several rows keep its keys as standard SQL says: at its end. H2 checks some at
 * each row, and against the rows as they were when the statement began.
 */
public final class RunningWrite {
  /** The old row is null for an insert, and the new one for a delete. */
  private record Change(@Nullable Row old, @Nullable Row changed) {}

  private final boolean merges;

  /** The row keys of what a MERGE has updated or deleted. */
  private final Set<Long> merged = new HashSet<>();

  /** New rows of a MERGE whose key another row may yet give up. */
  private final List<Row> waiting = new ArrayList<>();

  private final List<Change> unchecked = new ArrayList<>();

  /** A cascade is a statement inside the statement. */
  private int depth;

  private boolean inserts;
  private boolean hasReadAll;
  private @Nullable Runnable restoreSnapshot;

  public RunningWrite(boolean merges) {
    this.merges = merges;
  }

  void begin(int kinds) {
    if (++depth == 1) {
      inserts = kinds == Trigger.INSERT;
      hasReadAll = false;
    }
  }

  void end(SessionLocal session, GuardedTable table) {
    if (depth == 1) {
      finish(session, table);
    }
    depth--;
  }

  /** Whether a MERGE meets a row again. It then sees the row as it was. */
  boolean hasMerged(long rowKey) {
    return isMerging() && merged.contains(rowKey);
  }

  void beforeChange(long rowKey) {
    if (isMerging() && !merged.add(rowKey)) {
      throw GuardedTable.writeGuard()
          .fail(
              Condition.SEVERAL_ROWS.error(
                  "Several rows of the source would change one row. Join on a unique key."));
    }
  }

  /** Whether a row whose key is taken is to be tried again at the end. */
  boolean keepsWaiting(Row row) {
    return isMerging() && !inserts && waiting.add(row);
  }

  /** Whether the foreign keys of a row that is written are left for the end. */
  boolean putsOff(
      SessionLocal session, GuardedTable table, @Nullable Row old, @Nullable Row changed) {
    if (depth != 1 || hasReadAll) {
      return false;
    } else if (!merges && !inserts) {
      // An UPDATE or a DELETE has written all its rows by now.
      readOwnChanges(session, table);
      return false;
    }
    return (!waiting.isEmpty()
            || ForeignKeys.dependOnOtherRows(session, table, old, changed, inserts))
        && unchecked.add(new Change(old, changed));
  }

  boolean isMerging() {
    return merges && depth == 1 && !hasReadAll;
  }

  private void finish(SessionLocal session, GuardedTable table) {
    if (!waiting.isEmpty() || !unchecked.isEmpty()) {
      readOwnChanges(session, table);
      waiting.forEach(row -> table.store(session, row));
      List<Change> updates =
          unchecked.stream().filter(each -> each.old() != null && each.changed() != null).toList();
      KeyCascades.beforeUpdate(
          session,
          table,
          action ->
              updates.forEach(
                  each ->
                      action.accept(requireNonNull(each.old()), requireNonNull(each.changed()))));
      // The children of a deleted row go before those of another move to its key.
      unchecked.sort(Comparator.comparing(each -> each.changed() != null));
      unchecked.forEach(each -> table.fireAfterRow(session, each.old(), each.changed(), false));
    }
    merged.clear();
    waiting.clear();
    unchecked.clear();
    if (restoreSnapshot != null) {
      restoreSnapshot.run();
      restoreSnapshot = null;
    }
  }

  /** Nobody else commits during a write, so only the statement's own changes come into sight. */
  private void readOwnChanges(SessionLocal session, GuardedTable table) {
    hasReadAll = true;
    if (!table.keysOfChildren().isEmpty()) {
      restoreSnapshot = H2Privates.suspendSnapshot(session);
    }
  }
}
