package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.statement.bind.RowSource;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a routine on the server gets of an updatable cursor, and where it leaves the cursor. */
final class RoutineFeed {
  private final UpdatableCursor cursor;
  private final RowList list;
  private final RowLayout layout;
  private final ReadAhead readAhead;
  private final ChangeCheck check;
  private final Map<Integer, Optional<KeyRange>> keyRanges = new HashMap<>();
  private boolean keysHaveMoved;

  RoutineFeed(
      UpdatableCursor cursor,
      RowList list,
      RowLayout layout,
      ReadAhead readAhead,
      ChangeCheck check) {
    this.cursor = cursor;
    this.list = list;
    this.layout = layout;
    this.readAhead = readAhead;
    this.check = check;
  }

  /** Call it inside a statement, before these rows are {@link OpenCursor#listed}. */
  void confirm(long from, long to) throws SQLException {
    list.confirm(from, to);
  }

  /**
   * The key and the columns of the next rows, which are then locked. Call it inside a statement.
   */
  List<@Nullable Object[]> read(int wanted) throws SQLException {
    return readAhead.readTowards(wanted).stream()
        .<@Nullable Object[]>map(this::keyAndColumns)
        .toList();
  }

  /** Whether the transaction may have set a column of the query's WHERE in some of the rows. */
  boolean mayHaveChangedFilter() {
    return cursor.table().query().filterColumns().stream()
        .map(RowSource::columnOf)
        .anyMatch(readAhead.ownColumns()::contains);
  }

  /** Of a column of the key, by its place there. Empty if it is not known. */
  Optional<KeyRange> keyRange(int column) throws SQLException {
    if (keysHaveMoved) {
      return Optional.empty();
    }
    if (!keyRanges.containsKey(column)) {
      keyRanges.put(column, Optional.ofNullable(KeyRange.of(list, column)));
    }
    return requireNonNull(keyRanges.get(column));
  }

  void noteMovedKey() {
    keysHaveMoved = true;
  }

  /** Moves past the rows that the routine has fetched, and returns the one that it is on. */
  @Nullable FetchedRow skip(long rows, CursorTransfers.Standing standing) throws SQLException {
    Long number = standing.current();
    if (standing.readAhead()) {
      FetchedRow last = takeReadRows(rows);
      return number == null ? null : last;
    }
    long start = readAhead.position();
    readAhead.moveTo(Math.min(start + rows, list.size() + 1));
    if (number == null || number <= 0) {
      return number == null ? null : cursor.currentIfAny();
    }
    list.moves().found(list.id(start + number - 1), requireNonNull(standing.key()));
    return fetched(start + number - 1, standing.locked());
  }

  private @Nullable Object[] keyAndColumns(FetchedRow row) {
    RowId key = requireNonNull(cursor.presentId(row));
    @Nullable Object[] selected = layout.selected(row);
    @Nullable Object[] values = new Object[key.size() + selected.length];
    for (int i = 0; i < key.size(); i++) {
      values[i] = key.get(i);
    }
    System.arraycopy(selected, 0, values, key.size(), selected.length);
    return values;
  }

  private @Nullable FetchedRow takeReadRows(long rows) {
    FetchedRow last = cursor.currentIfAny();
    for (long i = 0; i < rows; i++) {
      last = readAhead.peek();
      readAhead.advance();
    }
    if (last != null) {
      last.stored = null;
    }
    return last;
  }

  private FetchedRow fetched(long index, boolean locked) throws SQLException {
    @Nullable Object[] listed = list.values(index);
    FetchedRow row =
        new FetchedRow(
            index,
            list.id(index),
            cursor
                .table()
                .valuesWith(Arrays.copyOfRange(listed, layout.filterWidth(), listed.length)));
    row.version = list.version(index);
    if (locked) {
      cursor.noteLocked(row);
    }
    if (!locked || cursor.connection.transaction().hasSavepoints()) {
      cursor.onTable(
          () -> {
            check.remember(row);
            return true;
          });
    }
    return row;
  }
}
