package io.rowhold.internal.feature.counter.watch;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one counter is to number at the commit, in the order in which they came to need it.
 */
final class AwaitedRows {
  final QualifiedName table;

  private final Transaction transaction;
  private final Map<Long, Long> placeByRow = new HashMap<>();
  private long places;

  AwaitedRows(QualifiedName table, Transaction transaction) {
    this.table = table;
    this.transaction = transaction;
  }

  void add(long row) {
    if (!placeByRow.containsKey(row)) {
      set(row, places++);
    }
  }

  /**
   * Follows one statement's deletes and changes of row numbers. Rows may swap those, so all places
   * are read before any is written.
   */
  void follow(List<RowNumbering.Write> writes) {
    Map<Long, Long> moved = new HashMap<>();
    for (RowNumbering.Write write : writes) {
      Long from = write.oldRow();
      Long place = from == null || from.equals(write.newRow()) ? null : set(from, null);
      if (place != null && write.newRow() != null) {
        moved.put(write.newRow(), place);
      }
    }
    moved.forEach(this::set);
  }

  Set<Long> rows() {
    return placeByRow.keySet();
  }

  List<Long> inOrder() {
    return placeByRow.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Gives the place that the row had. */
  private @Nullable Long set(long row, @Nullable Long place) {
    Long earlier = placeByRow.get(row);
    placeByRow.compute(row, (key, old) -> place);
    transaction.onUndo(() -> placeByRow.compute(row, (key, old) -> earlier));
    return earlier;
  }
}
