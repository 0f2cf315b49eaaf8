package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.WrittenTables;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.NativeWrite;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.RowSource;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the other work of a transaction means for its updatable cursors. Each call is made inside a
 * statement.
 */
final class Interference {
  /**
   * A cursor with fewer rows reads them again for less than it costs to ask what a statement
   * writes.
   */
  private static final int FEWEST_ROWS_TO_ASK = 16;

  private final Connection connection;
  private final Inputs inputs;
  private final Supplier<List<UpdatableCursor>> open;
  private final KnownWrites knownWrites;

  Interference(Connection connection, Inputs inputs, Supplier<List<UpdatableCursor>> open) {
    this.connection = connection;
    this.inputs = inputs;
    this.open = open;
    this.knownWrites = new KnownWrites(connection);
  }

  void before(Change change, @Nullable UpdatableCursor writer) throws SQLException {
    if (open.get().isEmpty()) {
      return;
    }
    NativeWrites text = new NativeWrites(change.nativeSql(), connection.tables());
    boolean redefines = change.kind() == Change.Kind.DEFINITION || text.outline().mayRedefine();
    boolean writes =
        change.kind() != Change.Kind.DEFINITION
            && !(change.kind() == Change.Kind.UNKNOWN && change.nativeSql().isEmpty())
            && !text.outline().plainQuery();
    WrittenTables known = paysToAsk(change, change.table()) ? knownWrites.of(change) : null;
    for (UpdatableCursor cursor : open.get()) {
      Table table = cursor.table().definition();
      Impact impact = new Impact(change, change.table(), known, table);
      RemovedRows removed = cursor.removedRows();
      // Anchors keep DDL from the table, and don't follow a row into another partition.
      if (redefines || WriteEffects.setsPartition(change.columns(), table)) {
        removed.releaseAnchors();
      }
      if (writes && !cursor.equals(writer) && impact.mayChange()) {
        cursor.beforeOwnChange();
      }
      if (writes
          && removed.isConcerned()
          && impact.mayInsertUnseen()
          && (change.table() != null || known != null || text.mayInsertInto(table))) {
        removed.beforeUnreportedInsert(!redefines);
      }
      if (impact.mayRemoveUnseen(writer != null)) {
        removed.beforeUnreportedRemoval();
      }
    }
  }

  void after(Change change, @Nullable UpdatableCursor writer) throws SQLException {
    // The write holds a lock now, so a trigger that another process has just added can't be missed.
    Table target =
        change.table() == null ? null : connection.tables().confirmed(change.table().name());
    NativeWrites text = new NativeWrites(change.nativeSql(), connection.tables());
    if (change.kind() == Change.Kind.DEFINITION
        && (change.nativeSql().isEmpty() || !text.outline().alteredNames().isEmpty())) {
      closeCursorsWithoutTables();
    }
    WrittenTables known = paysToAsk(change, target) ? knownWrites.confirmed(change) : null;
    for (UpdatableCursor cursor : open.get()) {
      Impact impact = new Impact(change, target, known, cursor.table().definition());
      if (target == null && known == null) {
        cursor.writes().forgetProofs();
        cursor.table().loosen();
      }
      noteOwnChange(impact, cursor, cursor.equals(writer));
      if (impact.mayRemoveUnseen(writer != null)) {
        RemovedRows removed = cursor.removedRows();
        removed.afterUnreportedRemoval(
            removed.isConcerned() && mayChangeKeys(change, target, text));
      }
      if (target != null) {
        checkPlaces(change, target, cursor, cursor.equals(writer));
      }
    }
    for (NativeWrite write : text.outline().writes()) {
      Table written =
          write.searched() ? connection.tables().find(write.table()).orElse(null) : null;
      if (written != null) {
        for (UpdatableCursor cursor : open.get()) {
          checkPlaces(
              new Change(Change.Kind.UPDATE, written, write.columns()), written, cursor, false);
        }
      }
    }
  }

  /** The next lock on such a table would fail, and the commit might be the one to take it. */
  private void closeCursorsWithoutTables() throws SQLException {
    for (UpdatableCursor cursor : open.get()) {
      QualifiedName table = cursor.table().definition().name();
      if (connection.tables().find(table).isEmpty()) {
        cursor.end("its table " + table + " has been dropped or renamed");
      }
    }
  }

  /** Under auto-commit a cursor reads its rows again after each write anyway. */
  private boolean paysToAsk(Change change, @Nullable Table target) {
    if ((target != null && !WriteEffects.spreads(change, target))
        || connection.commitPolicy().commitsEachWrite(connection.transaction())) {
      return false;
    }
    for (UpdatableCursor cursor : open.get()) {
      if (cursor.rowCount() >= FEWEST_ROWS_TO_ASK) {
        return true;
      }
    }
    return false;
  }

  private static void noteOwnChange(Impact impact, UpdatableCursor cursor, boolean isWriter) {
    if (!impact.mayChange()) {
      return;
    }
    // A trigger may set more columns of the rows that it is fired for.
    boolean setsMore =
        impact.target() == null || WriteEffects.spreads(impact.change(), impact.target());
    cursor.noteOwnColumns(setsMore ? null : impact.change().columns());
    if (impact.spreads() || !isWriter) {
      cursor.forgetValues();
    }
  }

  /**
   * Whether a trigger or function may have set a key. A statement that sets one itself closes the
   * cursor. The triggers of a MERGE count no more than those of an UPDATE.
   */
  private static boolean mayChangeKeys(Change change, @Nullable Table target, NativeWrites text)
      throws SQLException {
    return target == null
        ? text.spreads()
        : change.kind() != Change.Kind.MERGE && WriteEffects.spreads(change, target);
  }

  /** Closes a cursor whose rows may have moved. */
  private void checkPlaces(Change change, Table target, UpdatableCursor cursor, boolean isWriter)
      throws SQLException {
    if (change.isSearched()) {
      afterSearchedWrite(change, target, cursor);
    }
    if (isWriter
        ? WriteEffects.cascadesIntoItself(change, target)
        : WriteEffects.cascadesInto(change, target, cursor.table().definition())) {
      cursor.end("an update of " + target.name() + " has cascaded into the key of its table");
    }
  }

  void beforePositionedWrite(UpdatableCursor writer, RowId id, Change change) throws SQLException {
    before(change, writer);
    for (UpdatableCursor other : othersOnTableOf(writer)) {
      RowId written = other.writtenRow();
      if (written != null && latest(other, written).equals(latest(writer, id))) {
        connection
            .caller()
            .warn(
                Condition.CURSOR_CONFLICT,
                "Cursor conflict: the cursor "
                    + other.name()
                    + " is on the same row of "
                    + writer.table().definition().name()
                    + " and has written it.");
      }
    }
  }

  void afterPositionedWrite(UpdatableCursor writer, RowId before, RowId after, Change change)
      throws SQLException {
    Table table = writer.table().definition();
    boolean keyed = writer.table().isKeyed();
    boolean followed = !keyed && !writer.table().losesUpdatedRows();
    // The engine follows a keyless row by itself, but not into another partition.
    if (!before.equals(after)
        && (!followed
            || WriteEffects.setsPlace(change.columns(), table)
            || !table.hooks().isEmpty())) {
      writer.keyMoved(before, after);
      for (UpdatableCursor other : othersOnTableOf(writer)) {
        if (keyed || (!followed && other.table().losesUpdatedRows())) {
          other.keyMoved(before, after);
        } else if (WriteEffects.setsPlace(change.columns(), table)) {
          other.end(
              "the cursor "
                  + writer.name()
                  + " has moved a row of "
                  + table.name()
                  + ", which has no primary key, to another partition");
        }
      }
    }
    if (!followed && change.mayDelete()) {
      for (UpdatableCursor other : othersOnTableOf(writer)) {
        other.removedRows().removed(before);
      }
    }
    after(change, writer);
  }

  private void afterSearchedWrite(Change change, Table target, UpdatableCursor cursor)
      throws SQLException {
    Table table = cursor.table().definition();
    if (connection.tables().baseTables(target).stream()
        .noneMatch(
            base ->
                base.name().equals(table.name()) || WriteEffects.arePartitionKin(base, table))) {
      return;
    }
    cursor.writes().noteSearchedWrite();
    if (cursor.writes().hasWritten()) {
      connection
          .caller()
          .warn(
              Condition.CURSOR_CONFLICT,
              "Cursor conflict: this statement writes "
                  + table.name()
                  + " while the cursor "
                  + cursor.name()
                  + ", which has written to it, is open.");
    }
    if (WriteEffects.setsPlace(baseColumns(change.columns(), target, table), table)) {
      cursor.end(
          "a searched UPDATE has set a key or partition column of "
              + table.name()
              + ", so its rows can't be found again");
    }
  }

  /** The table's columns behind those of a view, or all of them if that can't be told. */
  private List<Name> baseColumns(List<Name> columns, Table target, Table table)
      throws SQLException {
    if (target.view() == null || columns.isEmpty()) {
      return columns;
    }
    try {
      RowSource source =
          Updatability.sourceOf(target, CursorRules.EXTENDED, new Binding(inputs, Arguments.NONE));
      List<Name> base = new ArrayList<>();
      for (Name column : columns) {
        base.add(source.column(column).name());
      }
      return base;
    } catch (BrokenRule e) {
      return table.columns().stream().map(Table.Column::name).toList();
    }
  }

  private List<UpdatableCursor> othersOnTableOf(UpdatableCursor writer) {
    QualifiedName table = writer.table().definition().name();
    return open.get().stream()
        .filter(other -> !other.equals(writer) && other.table().definition().name().equals(table))
        .toList();
  }

  /** Two cursors may know a keyless row by different ids. */
  private static RowId latest(UpdatableCursor cursor, RowId id) throws SQLException {
    CursorTable table = cursor.table();
    StoredRow row =
        table.isKeyed() ? null : table.read(table.rows().identity(), id, TableRows.RowLocking.NONE);
    return row == null ? id : row.id();
  }
}
