package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The writes that a cursor has put off, one entry a row. They are sent before the next block is
 * read, at the latest.
 */
final class PendingWrites {
  private static final long MOST_HEAP_BYTES = 4 << 20;

  /** No columns mean that the row is deleted. */
  private record Entry(FetchedRow row, StoredRow stored, List<Table.Column> columns) {}

  private final CursorTable table;
  private final RowLayout layout;
  private final List<Entry> entries = new ArrayList<>();
  private long heapBytes;

  PendingWrites(CursorTable table, RowLayout layout) {
    this.table = table;
    this.layout = layout;
  }

  boolean isFull() {
    return heapBytes > MOST_HEAP_BYTES;
  }

  /** Notes the new values of these columns, which the row holds already. */
  void update(FetchedRow row, List<Table.Column> columns) {
    StoredRow stored = requireNonNull(row.stored);
    Entry earlier = takeEntryOf(row);
    entries.add(
        new Entry(
            row,
            stored,
            earlier == null
                ? columns
                : Stream.concat(earlier.columns.stream(), columns.stream()).distinct().toList()));
    heapBytes += Spool.heapBytes(stored.values());
  }

  void delete(FetchedRow row) {
    takeEntryOf(row);
    entries.add(new Entry(row, requireNonNull(row.stored), List.of()));
  }

  /**
   * Sends one statement for each set of columns. Their order can't matter, since no constraint is
   * involved.
   */
  void flush() throws SQLException {
    if (entries.isEmpty()) {
      return;
    }
    Map<List<Table.Column>, List<StoredRow>> groups = new LinkedHashMap<>();
    List<Table.Column> lastColumns = null;
    List<StoredRow> group = List.of();
    for (Entry entry : entries) {
      if (!entry.columns.equals(lastColumns)) {
        lastColumns = entry.columns;
        group = groups.computeIfAbsent(lastColumns, unused -> new ArrayList<>());
      }
      group.add(entry.stored);
      // The engine's shortcut to the row ends with this write.
      entry.row.stored = null;
    }
    discard();
    for (Map.Entry<List<Table.Column>, List<StoredRow>> each : groups.entrySet()) {
      Observe.block(
          "write",
          table.definition().name(),
          () -> send(each.getKey(), each.getValue()),
          sent -> sent);
    }
  }

  void discard() {
    entries.clear();
    heapBytes = 0;
  }

  private int send(List<Table.Column> columns, List<StoredRow> rows) throws SQLException {
    if (columns.isEmpty()) {
      table.rows().deleteAll(rows);
      return rows.size();
    }
    int[] slots = columns.stream().mapToInt(column -> layout.slotOf(column.name())).toArray();
    rows.replaceAll(row -> new StoredRow(row.id(), row.shortcut(), RowLayout.project(row, slots)));
    table.rows().updateAll(columns, rows);
    return rows.size();
  }

  /** Only the current row is written, so its entry can only be the last. */
  private @Nullable Entry takeEntryOf(FetchedRow row) {
    int last = entries.size() - 1;
    return last >= 0 && entries.get(last).row.equals(row) ? entries.remove(last) : null;
  }
}
