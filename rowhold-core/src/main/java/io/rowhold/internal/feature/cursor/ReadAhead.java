package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and locks a cursor's rows in blocks that grow from one row. */
final class ReadAhead {
  private static final int MOST_ROWS = 16_384;
  private static final long MOST_HEAP_BYTES = 4 << 20;

  /** Later rows may be far wider than those that have been seen. */
  private static final int FASTEST_GROWTH = 16;

  private final Connection connection;
  private final CursorTable table;
  private final RowList list;
  private final RowLayout layout;
  private final boolean inBlocks;
  private final Deque<FetchedRow> ahead = new ArrayDeque<>();

  private final Requalification filter;
  private long position;
  private long readTo;
  private int blockRows = 1;
  private long fittingRows = 1;
  private long takenSinceDrop;
  private long lockings;
  private boolean locks = true;
  private RowVersions.@Nullable Hold versionHold;

  ReadAhead(
      Connection connection, CursorTable table, RowList list, RowLayout layout, boolean claimed) {
    this.connection = connection;
    this.table = table;
    this.list = list;
    this.layout = layout;
    this.filter = new Requalification(connection, table, layout);
    // A row that isn't locked might change before its turn, and a worker must leave to the others
    // the rows that it hasn't come to.
    this.inBlocks =
        table.locking() == CursorTable.Locking.AT_FETCH
            && table.query().canReadAhead()
            && (claimed || !table.query().skipsLocked());
  }

  /**
   * The index in the list from which the next row is looked for, which is also the place of the
   * current row, counted from 1. Past the end it is one more than the size.
   */
  long position() {
    return position;
  }

  /** The columns that this transaction may have set in rows of the list. */
  Set<Name> ownColumns() {
    return filter.ownColumns();
  }

  /** How often rows have been locked so far. */
  long lockings() {
    return lockings;
  }

  long nextLocking() {
    return ++lockings;
  }

  void stopLocking() {
    locks = false;
  }

  boolean needsRead() {
    return ahead.isEmpty() && readTo < list.size();
  }

  /** The next row, once no read is needed. Null at the end. */
  @Nullable FetchedRow peek() {
    return ahead.peekFirst();
  }

  void advance() {
    FetchedRow row = ahead.pollFirst();
    position = row == null ? list.size() + 1 : row.index + 1;
    takenSinceDrop++;
  }

  void moveTo(long index) {
    position = index;
    drop();
  }

  /** Forgets the rows ahead. The next block is no larger than the run that was of use. */
  void drop() {
    ahead.clear();
    readTo = position;
    if (takenSinceDrop > 0) {
      blockRows = (int) Math.min(blockRows, takenSinceDrop);
    }
    takenSinceDrop = 0;
  }

  /**
   * After a rollback to a savepoint, only rows that were locked before it are as they were read.
   */
  void dropUnlessLockedBy(long locking) {
    FetchedRow last = ahead.peekLast();
    if (last == null || !last.isLocked() || last.lockedAt > locking || lockings > locking) {
      drop();
    }
  }

  /**
   * Reads the next block, inside a statement. It waits only for the very next row: a wait or an
   * error that belongs to a later row must arrive at that row's FETCH.
   */
  void read() throws SQLException {
    int count = (int) Math.min(blockRows, list.size() - readTo);
    Optional<List<FetchedRow>> block = count > 1 ? readUnlessLocked(count) : Optional.empty();
    List<FetchedRow> rows = block.isPresent() ? block.get() : read(readTo, 1, table.fetchLock());
    int covered = block.isPresent() ? count : 1;
    keep(rows, covered);
  }

  boolean isInBlocks() {
    return inBlocks;
  }

  /**
   * The rows ahead, inside a statement. It reads the next block if there are none, and then on
   * towards a number of rows while it need not wait.
   */
  List<FetchedRow> readTowards(int wanted) throws SQLException {
    connection.transaction().onUndo(this::drop);
    while (needsRead()) {
      read();
    }
    while (readTo < list.size() && ahead.size() < Math.min(wanted, fittingRows)) {
      int count =
          (int)
              Math.min(
                  Math.min(
                      Math.min(wanted, fittingRows) - ahead.size(),
                      (long) FASTEST_GROWTH * Math.max(ahead.size(), blockRows)),
                  list.size() - readTo);
      Optional<List<FetchedRow>> block = readUnlessLocked(count);
      if (block.isEmpty()) {
        break;
      }
      keep(block.get(), count);
    }
    return List.copyOf(ahead);
  }

  /** Whether no row is left beyond those that have been read. */
  boolean hasReadAll() {
    return readTo >= list.size();
  }

  private Optional<List<FetchedRow>> readUnlessLocked(int count) throws SQLException {
    return connection
        .transaction()
        .attempt(() -> read(readTo, count, RowLocking.NOWAIT), error -> true);
  }

  private void keep(List<FetchedRow> rows, int covered) {
    ahead.addAll(rows);
    readTo += covered;
    if (inBlocks) {
      long heapBytes =
          1
              + rows.stream()
                  .mapToLong(row -> Spool.heapBytes(requireNonNull(row.stored).values()))
                  .sum();
      fittingRows =
          Math.max(
              1,
              Math.min(
                  Math.min(MOST_ROWS, layout.rowsThatFit()),
                  MOST_HEAP_BYTES * covered / heapBytes));
      blockRows = (int) Math.min(2L * covered, fittingRows);
    }
  }

  /** Reads one row, inside a statement, and doesn't move. Null if a FETCH would pass over it. */
  @Nullable FetchedRow readAt(long index) throws SQLException {
    List<FetchedRow> rows = read(index, 1, table.fetchLock());
    return rows.isEmpty() ? null : rows.get(0);
  }

  /** Locks every listed row, inside the OPEN. No select list is computed twice for that. */
  void lockAll() throws SQLException {
    if (table.locking() != CursorTable.Locking.AT_FETCH || list.size() == 0) {
      return;
    }
    if (list.size() == 1) {
      read();
      return;
    }
    RowVersions versions = table.versions();
    TableRows.RowReader locker =
        table
            .rows()
            .reader(versions == null ? table.rows().identity() : List.of(versions.column()));
    for (long start = 0; start < list.size(); start += MOST_ROWS) {
      List<Wanted> wanted = new ArrayList<>();
      for (long index = start; index < Math.min(start + MOST_ROWS, list.size()); index++) {
        addUnlessGone(index, wanted);
      }
      find(wanted, ids -> locker.read(ids, table.values(), table.rowLock()), 0);
    }
  }

  /** Reads one row again and locks it, inside a statement. False if it is gone. */
  boolean refresh(FetchedRow row) throws SQLException {
    Wanted wanted =
        new Wanted(row, list.moves().present(row.listedId), list.version(row.index), new Object[0]);
    StoredRow stored = find(List.of(wanted), table.rowLock()).get(0);
    if (stored != null) {
      fill(row, stored, table.deletesOnly() ? FetchedRow.UNLOCKED : nextLocking());
    }
    return stored != null;
  }

  private List<FetchedRow> read(long start, int count, RowLocking usual) throws SQLException {
    RowLocking lock = locks ? usual : RowLocking.NONE;
    list.confirm(start, start + count);
    List<Wanted> wanted = new ArrayList<>(count);
    for (long index = start; index < start + count; index++) {
      addUnlessGone(index, wanted);
    }
    RowVersions versions = table.versions();
    versionHold =
        versions != null && table.locking() == CursorTable.Locking.AT_WRITE
            ? versions.hold()
            : null;
    List<@Nullable StoredRow> stored =
        wanted.isEmpty()
            ? List.of()
            : Observe.block(
                "fetch", table.definition().name(), () -> find(wanted, lock), List::size);
    long locking = lock == RowLocking.NONE ? FetchedRow.UNLOCKED : nextLocking();
    List<FetchedRow> found = new ArrayList<>(stored.size());
    for (int i = 0; i < stored.size(); i++) {
      addIfQualified(wanted.get(i), stored.get(i), locking, found);
    }
    return found;
  }

  /** One entry for each, which is null if the row is gone. */
  private List<@Nullable StoredRow> find(List<Wanted> wanted, RowLocking lock) throws SQLException {
    // Rows are read together only if none needs parameters of its own.
    return find(
        wanted,
        ids -> reader().read(ids, wanted.get(0).row.parameters, lock),
        layout.versionSlot());
  }

  private List<@Nullable StoredRow> find(
      List<Wanted> wanted, RowFinder.Reading reading, int versionSlot) throws SQLException {
    List<RowId> ids = new ArrayList<>(wanted.size());
    for (Wanted each : wanted) {
      if (each.id != null) {
        ids.add(each.id);
      }
    }
    Iterator<@Nullable StoredRow> byId =
        ids.isEmpty() ? Collections.emptyIterator() : reading.read(ids).iterator();
    List<@Nullable StoredRow> found = new ArrayList<>(wanted.size());
    Map<Integer, RowFinder.Sought> strays = new LinkedHashMap<>();
    for (Wanted each : wanted) {
      StoredRow row = each.id == null ? null : byId.next();
      if (each.version != null && !RowFinder.has(row, each.version, versionSlot)) {
        strays.put(found.size(), new RowFinder.Sought(each.row.listedId, each.version, row));
      }
      found.add(row);
    }
    if (!strays.isEmpty()) {
      new RowFinder(table, requireNonNull(table.versions()), list.moves())
          .follow(List.copyOf(strays.values()), reading, versionSlot);
      strays.forEach((place, stray) -> found.set(place, stray.found()));
    }
    return found;
  }

  /** A listed row, with its present id as far as that is known, and what was listed of it. */
  @SuppressWarnings("ArrayRecordComponent") // None is compared.
  private record Wanted(
      FetchedRow row,
      @Nullable RowId id,
      @Nullable Object version,
      @Nullable Object[] listedFilter) {}

  private void addUnlessGone(long index, List<Wanted> wanted) throws SQLException {
    RowId listed = list.id(index);
    RowId id = list.moves().present(listed);
    Object version = list.version(index);
    if (id != null || version != null) {
      @Nullable Object[] values = list.values(index);
      int width = layout.filterWidth();
      @Nullable Object[] parameters =
          values.length == width
              ? table.values()
              : table.valuesWith(Arrays.copyOfRange(values, width, values.length));
      wanted.add(
          new Wanted(
              new FetchedRow(index, listed, parameters),
              id,
              version,
              values.length == width ? values : Arrays.copyOf(values, width)));
    }
  }

  private void addIfQualified(
      Wanted wanted, @Nullable StoredRow stored, long locking, List<FetchedRow> found)
      throws SQLException {
    if (stored == null && table.losesUpdatedRows() && !table.query().skipsLocked()) {
      throw table.lostRow();
    }
    StoredRow row = stored == null ? null : filter.test(wanted.row, stored, wanted.listedFilter);
    if (row != null) {
      fill(wanted.row, row, locking);
      found.add(wanted.row);
    }
  }

  private TableRows.RowReader reader() throws SQLException {
    if (table.locking() == CursorTable.Locking.AT_WRITE_WITH_CHECK
        || connection.transaction().hasSavepoints()) {
      layout.includeWholeRow();
    }
    return layout.reader();
  }

  private void fill(FetchedRow row, StoredRow stored, long locking) {
    row.stored = stored;
    row.version = layout.versionSlot() < 0 ? null : stored.values()[layout.versionSlot()];
    row.versionHold = versionHold;
    if (!row.isLocked()) {
      row.lockedAt = locking;
      row.original = layout.wholeRow(stored);
      row.changedByAnother = false;
      row.lockedForOwnChange = false;
    }
  }
}
