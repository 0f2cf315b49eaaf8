package io.rowhold.internal.feature.counter;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.HashMap;
import java.util.Map;

/**
 * The order in which a transaction inserted rows, in the tables whose row numbers don't tell it.
 */
final class InsertionOrder {
  private final Transaction transaction;
  private final Map<QualifiedName, Map<Long, Long>> placesByTable = new HashMap<>();
  private long rowsInserted;

  InsertionOrder(Transaction transaction) {
    this.transaction = transaction;
  }

  void inserted(QualifiedName table, long rowNumber) {
    Map<Long, Long> places = placesByTable.computeIfAbsent(table, unused -> new HashMap<>());
    Long deleted = places.put(rowNumber, rowsInserted++);
    if (deleted != null) {
      transaction.onUndo(() -> places.put(rowNumber, deleted));
    }
  }

  /** Rows may swap their numbers, so all places are read before any is written. */
  void follow(RowNumbering.Moves moves) {
    Map<Long, Long> places = placesByTable.get(moves.table());
    if (places == null) {
      return;
    }
    Map<Long, Long> before = new HashMap<>();
    Map<Long, Long> after = new HashMap<>();
    moves
        .rowNumbers()
        .forEach(
            (from, to) -> {
              before.put(to, placeOf(moves.table(), to));
              after.put(to, placeOf(moves.table(), from));
            });
    places.putAll(after);
    transaction.onUndo(() -> places.putAll(before));
  }

  /** A row that wasn't seen to be inserted comes last. */
  long placeOf(QualifiedName table, long rowNumber) {
    return placesByTable.getOrDefault(table, Map.of()).getOrDefault(rowNumber, Long.MAX_VALUE);
  }

  void clear() {
    placesByTable.clear();
  }
}
