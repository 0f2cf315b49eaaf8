package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cursor that gives each row as it is now, and through which the row can be written. */
final class UpdatableCursor extends OpenCursor {
  private final CursorTable table;
  private final RowList list;
  private final RowLayout layout;
  private final List<ResultColumn> columns;
  private final ReadAhead readAhead;
  private final ChangeCheck check;
  private final CurrentRowCheck identity;
  private final PositionedWrites writes;
  private final RemovedRows removed;
  private final RoutineFeed feed;

  private @Nullable FetchedRow current;
  private @Nullable FetchedRow currentAtCommit;
  private long positionAtCommit;

  UpdatableCursor(
      Declaration declaration,
      Cursors siblings,
      boolean kept,
      CursorTable table,
      RowList list,
      List<ResultColumn> columns,
      boolean claimed)
      throws SQLException {
    super(declaration, siblings, kept);
    this.table = table;
    this.list = list;
    this.columns = columns;
    this.layout = new RowLayout(table.rows(), table.query(), columns);
    if (declaration.servesDriver()) {
      layout.includePrinted(columns);
    }
    this.readAhead = new ReadAhead(connection, table, list, layout, claimed);
    this.check = new ChangeCheck(declaration.name(), table, list.moves());
    this.identity = new CurrentRowCheck(declaration.name(), table, list);
    this.writes = new PositionedWrites(this, table, layout, check, identity);
    this.removed = new RemovedRows(this, table, list);
    this.feed = new RoutineFeed(this, list, layout, readAhead, check);
    list.confirmWith(removed::beforeRead);
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public @Nullable Object @Nullable [] refetch() throws SQLException {
    enter();
    nextTurn();
    FetchedRow row = currentRow();
    if (!onTable(() -> readAhead.refresh(row))) {
      current = null;
      return null;
    }
    return layout.selected(row);
  }

  @Override
  long write(CursorStatement.Write statement, Variables variables, RowSink returned)
      throws SQLException {
    enterToWrite();
    long count = writes.run(statement, variables, returned);
    if (statement instanceof CursorStatement.Delete) {
      RowId key = presentId(currentRow());
      current = null;
      // Only a scrollable cursor can come to the row again.
      if (count > 0 && key != null && declaration.statement().scroll()) {
        removed.removed(key);
      }
    }
    return count;
  }

  @Override
  public long place() {
    return readAhead.position();
  }

  @Override
  @Nullable Object @Nullable [] moveToNext(RowSink into) throws SQLException {
    while (readAhead.needsRead()) {
      onTable(
          () -> {
            readAhead.read();
            return true;
          });
    }
    writes.startPending();
    FetchedRow next = readAhead.peek();
    @Nullable Object[] row = deliver(next, into);
    readAhead.advance();
    current = next;
    return row;
  }

  @Override
  @Nullable Object @Nullable [] moveTo(Destination destination, RowSink into) throws SQLException {
    long place = destination.place();
    FetchedRow found = null;
    while (place >= 1 && place <= list.size()) {
      long index = place - 1;
      found = onTable(() -> Optional.ofNullable(readAhead.readAt(index))).orElse(null);
      if (found != null || destination.step() == 0) {
        break;
      }
      place += destination.step();
    }
    @Nullable Object[] row = deliver(found, into);
    readAhead.moveTo(place);
    current = found;
    return row;
  }

  @Override
  @Nullable Object[] listed(long index) throws SQLException {
    return list.present(index);
  }

  @Override
  void skip(long rows, CursorTransfers.@Nullable Standing standing) throws SQLException {
    nextTurn();
    current = feed.skip(rows, requireNonNull(standing));
    if (standing.written() != null) {
      writes.noteWritten(standing.written().equals(standing.current()) ? current : null);
    }
  }

  private @Nullable Object @Nullable [] deliver(@Nullable FetchedRow row, RowSink into)
      throws SQLException {
    if (row == null) {
      return null;
    }
    @Nullable Object[] selected = layout.selected(row);
    into.accept(selected);
    return selected;
  }

  @Override
  public @Nullable Object @Nullable [] present() throws SQLException {
    FetchedRow row = current;
    if (row == null || row.stored != null) {
      return row == null ? null : layout.selected(row);
    }
    return readUnlocked(row, table.query().selected());
  }

  @Override
  public @Nullable Object @Nullable [] printed() throws SQLException {
    FetchedRow row = current;
    if (row == null || row.stored != null) {
      return row == null ? null : layout.printed(row);
    }
    return readUnlocked(row, layout.printedValues());
  }

  private @Nullable Object @Nullable [] readUnlocked(FetchedRow row, List<Expression> values)
      throws SQLException {
    enter();
    RowId id = presentId(row);
    return onTable(
            () ->
                Optional.ofNullable(
                    id == null
                        ? null
                        : table
                            .rows()
                            .reader(values)
                            .read(List.of(id), row.parameters, TableRows.RowLocking.NONE)
                            .get(0)))
        .map(StoredRow::values)
        .orElse(null);
  }

  @Override
  public boolean isThreatenedBy(String nativeSql) {
    return new NativeWrites(nativeSql, connection.tables()).threatensCursorOn(table.definition());
  }

  @Override
  public void stopLocking() {
    readAhead.stopLocking();
  }

  @Override
  boolean canBeKept() {
    return table.outlastsTransaction();
  }

  /** Runs a statement while the table is locked and known. */
  <T> T onTable(Work<T> work) throws SQLException {
    return connection
        .freshness()
        .rerunnable(
            () -> {
              if (!table.secure()) {
                end("the columns or the key of " + table.definition().name() + " have changed");
                throw declaration.notOpen();
              }
              return work.run();
            });
  }

  void lockAll() throws SQLException {
    readAhead.lockAll();
  }

  CursorTable table() {
    return table;
  }

  ReadAhead readAhead() {
    return readAhead;
  }

  RoutineFeed feed() {
    return feed;
  }

  PositionedWrites writes() {
    return writes;
  }

  RemovedRows removedRows() {
    return removed;
  }

  @Nullable FetchedRow currentIfAny() {
    return current;
  }

  FetchedRow currentRow() throws SQLException {
    if (current == null) {
      throw declaration.notOnRow();
    }
    return current;
  }

  /** The id of the current row if this cursor has written it, else null. */
  @Nullable RowId writtenRow() {
    return current != null && current.written ? presentId(current) : null;
  }

  @Nullable RowId presentId(FetchedRow row) {
    return list.moves().present(row.listedId);
  }

  void noteLocked(FetchedRow row) {
    if (!row.isLocked()) {
      row.lockedAt = readAhead.nextLocking();
    }
  }

  void keyMoved(RowId from, RowId to) throws SQLException {
    feed.noteMovedKey();
    list.moves().moved(from, to);
    sweepMoves();
  }

  void keyTaken(RowId key) throws SQLException {
    list.moves().taken(key);
    sweepMoves();
  }

  /** The transaction is about to run something else that may write this cursor's rows. */
  void beforeOwnChange() throws SQLException {
    FetchedRow row = current;
    if (row != null && check.appliesTo(row) && !row.lockedForOwnChange && table.secure()) {
      check.beforeOwnChange(row);
      connection.transaction().onUndo(() -> row.lockedForOwnChange = false);
    }
  }

  /** The transaction has set these columns in some of the rows. Null stands for any. */
  void noteOwnColumns(@Nullable List<Name> names) {
    readAhead
        .ownColumns()
        .addAll(
            names != null
                ? names
                : table.definition().columns().stream().map(Table.Column::name).toList());
  }

  /** Forgets the values that were read. The locks on those rows stay. */
  void forgetValues() {
    readAhead.drop();
    if (current != null) {
      current.stored = null;
    }
  }

  void beforeCommit() throws SQLException {
    if (removed.hasAnchors()) {
      connection.atomically(
          () -> {
            removed.releaseAnchors();
            return true;
          });
    }
    FetchedRow row = current;
    if (row != null && (row.isLocked() || row.lockedForOwnChange)) {
      connection.atomically(
          () -> {
            if (table.secure()) {
              check.beforeCommit(row);
              identity.beforeCommit(row);
            }
            return true;
          });
    }
  }

  /** What to do after each rollback to a savepoint that is set now. */
  Runnable savepoint() {
    long lockings = readAhead.lockings();
    return () -> afterRollbackTo(lockings);
  }

  private void afterRollbackTo(long lockings) {
    nextTurn();
    readAhead.dropUnlessLockedBy(lockings);
    if (current != null) {
      current.stored = null;
    }
    writes.forgetProofs();
    if (current != null && current.lockedAt > lockings) {
      current.lockedAt = FetchedRow.UNLOCKED;
    }
  }

  @Override
  void stayAfterRollback(boolean ofTransaction) {
    if (ofTransaction) {
      positionAtCommit = readAhead.position();
      currentAtCommit = current;
      returnToCommitted();
    } else {
      afterRollbackTo(FetchedRow.UNLOCKED);
      table.loosen();
    }
  }

  @Override
  void markCommitted() {
    positionAtCommit = readAhead.position();
    currentAtCommit = current;
    list.moves().markCommitted();
    removed.markCommitted();
    returnToCommitted();
  }

  @Override
  void returnToCommitted() {
    current = currentAtCommit == null ? null : currentAtCommit.afterTransaction();
    readAhead.moveTo(positionAtCommit);
    readAhead.ownColumns().clear();
    list.moves().returnToCommitted();
    removed.returnToCommitted();
    table.loosen();
    writes.transactionEnded();
  }

  @Override
  void release() throws SQLException {
    list.close();
    try {
      removed.close();
    } finally {
      table.close();
    }
  }

  private void sweepMoves() throws SQLException {
    list.sweepMoves(firstNeeded());
  }

  /** The index of the first row that the cursor is on or can still come to. */
  long firstNeeded() {
    return declaration.statement().scroll() ? 0 : Math.max(readAhead.position() - 1, 0);
  }

  @Override
  public long rowCount() {
    return list.size();
  }
}
