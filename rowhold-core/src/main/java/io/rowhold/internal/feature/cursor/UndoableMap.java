package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A map that goes back with its transaction. A commit or a rollback costs only as much as has
 * changed since the last one.
 */
final class UndoableMap<K, V> {
  private final Consumer<Runnable> onUndo;
  private final Map<K, V> entries = new HashMap<>();

  /** What each changed key had at the last commit. Null before the first, when none is needed. */
  private @Nullable Map<K, Optional<V>> atCommit;

  UndoableMap(Consumer<Runnable> onUndo) {
    this.onUndo = onUndo;
  }

  int size() {
    return entries.size();
  }

  @Nullable V get(K key) {
    return entries.isEmpty() ? null : entries.get(key);
  }

  /** A null value removes the key. Returns the old value. */
  @Nullable V set(K key, @Nullable V value) {
    V old = put(key, value);
    onUndo.accept(() -> put(key, old));
    return old;
  }

  /**
   * Drops the entries that are of no more use. Only a rollback of the transaction restores them.
   */
  void retain(BiPredicate<K, V> needed) {
    for (K key : List.copyOf(entries.keySet())) {
      if (!needed.test(key, requireNonNull(entries.get(key)))) {
        put(key, null);
      }
    }
  }

  void markCommitted() {
    atCommit = new HashMap<>();
  }

  void returnToCommitted() {
    if (atCommit != null) {
      atCommit.forEach((key, value) -> entries.compute(key, (unused, now) -> value.orElse(null)));
      markCommitted();
    }
  }

  private @Nullable V put(K key, @Nullable V value) {
    V old = value == null ? entries.remove(key) : entries.put(key, value);
    if (atCommit != null) {
      atCommit.putIfAbsent(key, Optional.ofNullable(old));
      // An entry that is as it was takes no room.
      atCommit.remove(key, Optional.ofNullable(value));
    }
    return old;
  }
}
