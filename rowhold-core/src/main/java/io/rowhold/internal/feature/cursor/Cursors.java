package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open cursors of one connection, kept in step with its transaction. */
public final class Cursors implements Observer {
  private final Connection connection;
  private final Inputs inputs;
  private final boolean writeBehind;
  private final Interference interference;

  // Replaced and never changed, since a cursor may close while they are gone through.
  private List<OpenCursor> open = List.of();
  private List<UpdatableCursor> updatable = List.of();

  private Set<UpdatableCursor> sharingRows = Set.of();
  private long rowsLocked;

  public Cursors(Connection connection, Inputs inputs, boolean writeBehind) {
    this.connection = connection;
    this.inputs = inputs;
    this.writeBehind = writeBehind;
    this.interference = new Interference(connection, inputs, () -> updatable);
  }

  @Override
  public boolean holdsTransactionOpen() {
    return hasUpdatable();
  }

  public boolean hasUpdatable() {
    return !updatable.isEmpty();
  }

  @Override
  public void flush() throws SQLException {
    for (UpdatableCursor cursor : updatable) {
      cursor.writes().flush();
    }
  }

  @Override
  public void beforeChange(Change change) throws SQLException {
    if (hasUpdatable()) {
      observe(change, () -> interference.before(change, null));
    }
  }

  @Override
  public void afterChange(Change change) throws SQLException {
    if (hasUpdatable()) {
      observe(change, () -> interference.after(change, null));
    }
  }

  @Override
  public boolean followsKeysOf(Table table) {
    return !keyedCursorsOn(table).isEmpty();
  }

  @Override
  public void inserted(Table table, RowId key) throws SQLException {
    for (UpdatableCursor cursor : keyedCursorsOn(table)) {
      cursor.keyTaken(key);
    }
  }

  @Override
  public Runnable savepoint() {
    List<OpenCursor> earlier = open;
    List<Runnable> steps = updatable.stream().map(UpdatableCursor::savepoint).toList();
    long lockedBefore = rowsLocked;
    return () -> {
      open.stream()
          .filter(cursor -> !earlier.contains(cursor))
          .forEach(OpenCursor::rolledBackToBeforeOpen);
      steps.forEach(Runnable::run);
      rowsLocked = lockedBefore;
    };
  }

  @Override
  public void beforeCommit(boolean automatic) throws SQLException {
    for (UpdatableCursor cursor : updatable) {
      if (cursor.outlastsCommit(automatic)) {
        cursor.beforeCommit();
      }
    }
  }

  @Override
  public void committed(boolean automatic) {
    open.forEach(cursor -> cursor.committed(automatic));
    rowsLocked = 0;
  }

  @Override
  public void rolledBack() {
    open.forEach(OpenCursor::rolledBack);
    rowsLocked = 0;
  }

  @Override
  public void mayHaveMissedWork() {
    for (UpdatableCursor cursor : updatable) {
      cursor.noteOwnColumns(null);
      cursor.forgetValues();
    }
  }

  /** A kept cursor would repeat rows after a commit, or pass over them after a rollback. */
  @Override
  public void endedUnseen() {
    for (OpenCursor cursor : open) {
      if (!cursor.staysAtRollback()) {
        cursor.discard("its transaction was ended through the engine's own driver");
      }
    }
  }

  @Override
  public void disconnecting() {
    open.forEach(cursor -> cursor.discard("its connection has ended"));
  }

  Connection connection() {
    return connection;
  }

  Inputs inputs() {
    return inputs;
  }

  List<UpdatableCursor> updatable() {
    return updatable;
  }

  Interference interference() {
    return interference;
  }

  void requireRoom() throws SQLException {
    if (open.size() >= Limits.OPEN_CURSORS) {
      throw Condition.OVER_LIMIT.error(
          "A connection holds at most "
              + Limits.OPEN_CURSORS
              + " open cursors. CLOSE those that are done with.");
    }
  }

  void add(OpenCursor cursor) {
    cursor.declaration.opened(connection, cursor);
    setOpen(Stream.concat(open.stream(), Stream.of(cursor)).toList());
  }

  void remove(OpenCursor cursor) {
    setOpen(open.stream().filter(other -> !other.equals(cursor)).toList());
  }

  /** What, outside the cursor itself, keeps its writes from being put off. Null if nothing does. */
  @Nullable String obstacleFor(UpdatableCursor cursor) {
    if (!writeBehind) {
      return "writeBehind is off";
    }
    if (connection.commitPolicy().commitsEachWrite(connection.transaction())) {
      return "auto-commit commits each write";
    }
    if (connection.isExposed() && cursor.declaration.outlastsRequests()) {
      return "the program holds an object of the engine's driver, whose work Rowhold can't see";
    }
    return sharingRows.contains(cursor) ? "another updatable cursor is open on the table" : null;
  }

  boolean mayWriteBehind() {
    return writeBehind && !connection.commitPolicy().commitsEachWrite(connection.transaction());
  }

  /** Counts a row that a cursor has written for the first time. */
  void countRowLock() throws SQLException {
    Long most = connection.settings().environmentOptions().maximumRowLocks();
    rowsLocked++;
    if (most != null && rowsLocked > most) {
      throw connection
          .transaction()
          .abort(
              Condition.TOO_MANY_ROW_LOCKS.error(
                  "The transaction has written more than "
                      + most
                      + " rows through cursors. Commit more often with a kept cursor, or raise"
                      + " MAXIMUM ROW LOCKS."));
    }
  }

  private List<UpdatableCursor> keyedCursorsOn(Table table) {
    return updatable.isEmpty()
        ? updatable
        : updatable.stream()
            .filter(
                cursor ->
                    cursor.table().isKeyed()
                        && cursor.table().definition().name().equals(table.name()))
            .toList();
  }

  private void setOpen(List<OpenCursor> cursors) {
    open = cursors;
    updatable =
        cursors.stream()
            .filter(UpdatableCursor.class::isInstance)
            .map(UpdatableCursor.class::cast)
            .toList();
    sharingRows =
        updatable.stream()
            .filter(
                cursor ->
                    updatable.stream()
                        .anyMatch(
                            other ->
                                !other.equals(cursor)
                                    && WriteEffects.mayShareRows(
                                        cursor.table().definition(), other.table().definition())))
            .collect(Collectors.toSet());
  }

  /** The tables that native SQL names are looked up only to save the cursors work. */
  private void observe(Change change, Transaction.Step step) throws SQLException {
    if (change.nativeSql().isEmpty()) {
      step.run();
    } else {
      connection.freshness().trusting(step);
    }
  }
}
