package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.support.spool.Spool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a pass has written and drawn, in order, and what of it has been undone. */
final class Journal {
  private static final long MOST_HEAP_BYTES = 8 << 20;

  /** A write or a draw. */
  abstract static class Entry {
    static final int STANDS = Integer.MAX_VALUE;

    int place;

    /** The size of the journal when it was undone. */
    int undoneAt = STANDS;

    boolean stands() {
      return undoneAt == STANDS;
    }

    /** Whether it had been done, and not yet undone, when another was. */
    boolean stoodAt(Entry other) {
      return place < other.place && undoneAt > other.place;
    }

    void undo() {}
  }

  /** One run of a statement. */
  static final class Write extends Entry {
    final WriteSite site;
    final @Nullable Object[] values;

    /** How many writes of the same row come before it. */
    final int wave;

    Write(WriteSite site, @Nullable Object[] values, int wave) {
      this.site = site;
      this.values = values;
      this.wave = wave;
    }
  }

  private final Map<WrittenTable, List<Write>> writes = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<WrittenTable, Map<RowId, Integer>> writesByKey = new HashMap<>();
  private final Set<WriteSite> failedSites = new HashSet<>();
  private long heapBytes;

  int size() {
    return entries.size();
  }

  boolean isFull() {
    return heapBytes > MOST_HEAP_BYTES;
  }

  boolean isOverfull() {
    return heapBytes > 2 * MOST_HEAP_BYTES;
  }

  void add(Entry entry) {
    entry.place = entries.size();
    entries.add(entry);
    if (entry instanceof Write write) {
      heapBytes += Spool.heapBytes(write.values);
      writes.computeIfAbsent(write.site.table(), unused -> new ArrayList<>()).add(write);
    }
  }

  /** Counts the heap that a question takes, or that a write will in a later pass. */
  void reserve(@Nullable Object[] values) {
    heapBytes += Spool.heapBytes(values);
  }

  /** Counts a write to the row that has a key, undone or not, and returns how many came before. */
  int countWrite(WrittenTable table, RowId key) {
    return writesByKey.computeIfAbsent(table, unused -> new HashMap<>()).merge(key, 1, Integer::sum)
        - 1;
  }

  boolean hasWritten(WrittenTable table, RowId key) {
    return writesByKey.getOrDefault(table, Map.of()).containsKey(key);
  }

  /** Notes a statement that would have failed. */
  void failed(WriteSite site) {
    failedSites.add(site);
  }

  Set<WriteSite> failedSites() {
    return failedSites;
  }

  void undoTo(int mark) {
    for (Entry entry : entries.subList(mark, entries.size())) {
      if (entry.stands()) {
        entry.undoneAt = entries.size();
        entry.undo();
      }
    }
  }

  /** In the order of the writes, for each table that has any. */
  Map<WrittenTable, List<Write>> writes() {
    return writes;
  }
}
