package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What has become of the keys that a cursor listed at OPEN: which rows have another key now, and
 * which keys have gone to another row.
 */
final class KeyMoves {
  /** For a listed key, where its row is now. Empty if the row is gone. */
  private final UndoableMap<RowId, Optional<RowId>> fates;

  /** For the present key of a row that has moved, the key that it was listed under. */
  private final UndoableMap<RowId, RowId> listedKeys;

  /** The receiver gets a step that reverses each change, as {@code Transaction.onUndo} does. */
  KeyMoves(Consumer<Runnable> onUndo) {
    fates = new UndoableMap<>(onUndo);
    listedKeys = new UndoableMap<>(onUndo);
  }

  int size() {
    return fates.size();
  }

  boolean mentions(RowId listed) {
    return fates.get(listed) != null;
  }

  /** The present key of a listed row, or null if it is known to be gone. */
  @Nullable RowId present(RowId listed) {
    Optional<RowId> fate = fates.get(listed);
    return fate == null ? listed : fate.orElse(null);
  }

  void moved(RowId from, RowId to) {
    RowId listed = listedKeys.set(from, null);
    if (listed == null && !mentions(from)) {
      listed = from;
    }
    taken(to);
    if (listed != null) {
      fates.set(listed, Optional.of(to));
      listedKeys.set(to, listed);
    }
  }

  /** Notes where a listed row has turned out to be. That says nothing of other rows. */
  void found(RowId listed, RowId present) {
    if (!present.equals(present(listed))) {
      fates.set(listed, Optional.of(present));
      listedKeys.set(present, listed);
    }
  }

  /** Whichever listed row was thought to be at this key is gone, so another row may have it. */
  void taken(RowId key) {
    RowId former = listedKeys.set(key, null);
    if (former != null) {
      fates.set(former, Optional.empty());
    }
    if (!mentions(key)) {
      fates.set(key, Optional.empty());
    }
  }

  /** Forgets all but these listed keys. */
  void retain(Set<RowId> listed) {
    fates.retain((key, fate) -> listed.contains(key));
    listedKeys.retain((present, key) -> listed.contains(key));
  }

  void markCommitted() {
    fates.markCommitted();
    listedKeys.markCommitted();
  }

  void returnToCommitted() {
    fates.returnToCommitted();
    listedKeys.returnToCommitted();
  }
}
