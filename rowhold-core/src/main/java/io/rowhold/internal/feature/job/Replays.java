package io.rowhold.internal.feature.job;

import io.rowhold.internal.feature.job.source.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The turns of the open transaction, so that a retry need not run the program's code again. */
final class Replays {
  private static final long MOST_HEAP_BYTES = 12 << 20;

  private record Occasion(String key, @Nullable String handledState) {}

  private final RowKey key;
  private final List<Turn> recent = new ArrayList<>();
  private final Map<Occasion, Turn> undone = new HashMap<>();
  private long heapBytes;

  Replays(RowKey key) {
    this.key = key;
  }

  void keep(Turn turn) {
    if (turn.replayable && heapBytes < MOST_HEAP_BYTES) {
      recent.add(turn);
      heapBytes += turn.heapBytes;
    }
  }

  /** The undone turn that had the same row and error as a new one, or null. It is given once. */
  @Nullable Turn take(Turn fresh) {
    Turn earlier = undone.isEmpty() ? null : undone.remove(occasion(fresh));
    if (earlier == null) {
      return null;
    }
    heapBytes -= earlier.heapBytes;
    return Arrays.deepEquals(earlier.row, fresh.row) ? earlier : null;
  }

  void rolledBack() {
    recent.forEach(turn -> undone.put(occasion(turn), turn));
    recent.clear();
  }

  /** Undone turns are kept only while short transactions are still working through them. */
  void committed(boolean keepUndone) {
    recent.clear();
    if (!keepUndone) {
      undone.clear();
    }
    heapBytes = undone.values().stream().mapToLong(turn -> turn.heapBytes).sum();
  }

  private Occasion occasion(Turn turn) {
    return new Occasion(
        key.of(turn.row), turn.handled == null ? null : String.valueOf(turn.handled.getSQLState()));
  }
}
