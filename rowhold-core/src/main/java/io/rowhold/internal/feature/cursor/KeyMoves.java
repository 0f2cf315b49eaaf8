package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.runtime.transaction.Transaction;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What this transaction has done to the keys that a cursor listed at OPEN: which rows have another
 * key now, and which keys have gone to another row.
 */
final class KeyMoves {
  private final Transaction transaction;

  /**
   * For a listed key, where its row is now. Empty if the row is gone and another has had its key.
   */
  private Map<RowId, Optional<RowId>> fates = new HashMap<>();

  private Map<RowId, RowId> listedKeys = new HashMap<>();
  private boolean committed;
  private @Nullable KeyMoves atCommit;

  KeyMoves(Transaction transaction) {
    this.transaction = transaction;
  }

  int size() {
    return fates.size();
  }

  boolean mentions(RowId listed) {
    return fates.containsKey(listed);
  }

  /** The present key of a listed row, or null if it is known to be gone. */
  @Nullable RowId present(RowId listed) {
    Optional<RowId> fate = fates.isEmpty() ? null : fates.get(listed);
    return fate == null ? listed : fate.orElse(null);
  }

  void moved(RowId from, RowId to) {
    preserveCommitted();
    RowId listed = set(listedKeys, from, null);
    if (listed == null && !fates.containsKey(from)) {
      listed = from;
    }
    taken(to);
    if (listed != null) {
      set(fates, listed, Optional.of(to));
      set(listedKeys, to, listed);
    }
  }

  /** A row has arrived at this key, so whichever listed row was thought to be there is gone. */
  void taken(RowId key) {
    preserveCommitted();
    RowId former = set(listedKeys, key, null);
    if (former != null) {
      set(fates, former, Optional.empty());
    }
    if (!fates.containsKey(key)) {
      set(fates, key, Optional.empty());
    }
  }

  /** Forgets all but these listed keys. */
  void retain(Set<RowId> listed) {
    preserveCommitted();
    fates.keySet().retainAll(listed);
    listedKeys.values().retainAll(listed);
  }

  void markCommitted() {
    committed = true;
    atCommit = null;
  }

  void returnToCommitted() {
    if (atCommit != null) {
      fates = atCommit.fates;
      listedKeys = atCommit.listedKeys;
      atCommit = null;
    }
  }

  /** Copies only when something changes, since most transactions move no key. */
  private void preserveCommitted() {
    if (committed && atCommit == null) {
      atCommit = new KeyMoves(transaction);
      atCommit.fates.putAll(fates);
      atCommit.listedKeys.putAll(listedKeys);
    }
  }

  private <V> @Nullable V set(Map<RowId, V> map, RowId key, @Nullable V value) {
    V old = value == null ? map.remove(key) : map.put(key, value);
    transaction.onUndo(() -> map.compute(key, (unused, present) -> old));
    return old;
  }
}
