package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes the cursors of one connection to a routine on the server, and takes them back. */
public final class CursorTransfers {
  private static final long MOST_HEAP_BYTES = 4 << 20;

  private final Cursors cursors;
  private final Connection connection;

  /** Says why a routine can't do something with a cursor. The message completes "line 7 ...". */
  public static final class Unsuited extends Exception {
    private static final long serialVersionUID = 1;

    private Unsuited(String reason) {
      super(reason, null, false, false);
    }

    static void when(boolean inTheWay, String reason) throws Unsuited {
      if (inTheWay) {
        throw new Unsuited(reason);
      }
    }
  }

  /** The columns of an open cursor and, if it is updatable, its query. */
  public record Shape(List<ResultColumn> columns, @Nullable KeyedQuery query) {}

  /**
   * The next rows of an open cursor. Of an updatable one they are what was listed, with a key of
   * NULLs for a row that is known to be gone.
   *
   * @param complete whether it has no others
   * @param parameters the values of an updatable one's query
   * @param currentKey null unless an updatable one is on a row
   * @param hasOwnChanges whether the transaction may have set columns of its WHERE in rows to come
   */
  @SuppressWarnings("ArrayRecordComponent") // None is compared.
  public record Feed(
      List<@Nullable Object[]> rows,
      boolean complete,
      @Nullable Object[] parameters,
      @Nullable RowId currentKey,
      boolean hasOwnChanges) {}

  /**
   * Where a routine has left an updatable cursor. Rows are numbered from 1 among those of its feed,
   * and 0 is the one that it was on before.
   *
   * @param readAhead whether the rows came from {@link #readAhead}
   * @param current null if it is on no row
   * @param key the present one of that row
   * @param written the row that was last written through it, if any was
   */
  public record Standing(
      @Nullable Long current,
      @Nullable RowId key,
      boolean locked,
      @Nullable Long written,
      boolean readAhead) {}

  /** An updatable cursor that is open while a statement writes. */
  public record Bystander(Name name, Table table, boolean isWrittenThrough) {}

  public CursorTransfers(Cursors cursors) {
    this.cursors = cursors;
    this.connection = cursors.connection();
  }

  /** Whether a row of one table may be a row of the other, as in a partition and its parent. */
  public static boolean mayShareRows(Table one, Table other) {
    return WriteEffects.mayShareRows(one, other);
  }

  public List<Declaration> updatable() {
    return cursors.updatable().stream().map(cursor -> cursor.declaration).toList();
  }

  public Bystander bystander(Declaration updatable, boolean mayBeWrittenThrough)
      throws SQLException {
    UpdatableCursor cursor = (UpdatableCursor) updatable.openOn(connection);
    return new Bystander(
        cursor.name(),
        cursor.table().definition(),
        mayBeWrittenThrough || cursor.writes().hasWritten());
  }

  /** Whether an OPEN would try to make it updatable. */
  public boolean opensUpdatable(Declaration declaration) {
    return declaration.isPositioned() && !OpenCursor.opensDetached(connection);
  }

  /** Binds the query of an updatable cursor that a routine is to open. */
  public KeyedQuery bind(DataStatement.Select select, CursorRules rules, Binding binding)
      throws Unsuited, SQLException {
    KeyedQuery query = bindAny(select, rules, binding);
    Unsuited.when(query.isJoin() && query.claims(), "claims some of the rows of a join");
    return query;
  }

  /** The same for one that the interpreter is to open. */
  public KeyedQuery bindAny(DataStatement.Select select, CursorRules rules, Binding binding)
      throws Unsuited, SQLException {
    StatementLocks.refuseChecksum(select.locks());
    try {
      CursorQuery query =
          CursorQuery.bind(select, select.skipsLocked() ? CursorRules.EXTENDED : rules, binding);
      return new KeyedQuery(
          new CursorTable(connection, query, select.locks(), new Object[0]), null);
    } catch (BrokenRule rule) {
      throw new Unsuited("has a query for update that can't be updatable. " + rule.explanation());
    }
  }

  /**
   * Empty unless the writes through a cursor that is yet to be opened may go as one. Call it inside
   * a statement.
   */
  public Optional<WholeWrite> whole(Declaration declaration, CursorRules rules)
      throws SQLException {
    return opensUpdatable(declaration)
            && cursors.mayWriteBehind()
            && cursors.updatable().isEmpty()
            && declaration.statement().query() instanceof DataStatement.Select select
        ? WholeWrite.of(cursors, select, rules, declaration.variables())
        : Optional.empty();
  }

  public Shape shapeOf(Declaration open) throws Unsuited, SQLException {
    OpenCursor cursor = open.openOn(connection);
    return new Shape(
        cursor.columns(),
        cursor instanceof UpdatableCursor updatable
            ? new KeyedQuery(updatable.table(), updatable)
            : null);
  }

  /** Whether it is open here with this shape, or for null not open at all. */
  public boolean has(Declaration declaration, @Nullable Shape shape) {
    List<OpenCursor> open = declaration.openCursors();
    if (shape == null || open.size() != 1) {
      return shape == null && open.isEmpty();
    }
    OpenCursor cursor = open.get(0);
    return cursor.connection.equals(connection)
        && cursor.columns().equals(shape.columns)
        && (cursor instanceof UpdatableCursor updatable
            ? shape.query != null && shape.query.fits(updatable)
            : shape.query == null);
  }

  /** How many rows an open cursor has before it; 0 for one that is not open here. */
  public long rowsAhead(Declaration declaration) throws SQLException {
    if (!declaration.isOpenOn(connection)) {
      return 0;
    }
    OpenCursor cursor = declaration.openOn(connection);
    return Math.max(0, cursor.rowCount() - cursor.place());
  }

  /**
   * Whether a commit has freed locks that only its next FETCH or write may take again: that of its
   * current row, or those of its table, which a {@link #feed} would take.
   */
  public boolean hasLostLocks(Declaration open) throws SQLException {
    return open.openOn(connection) instanceof UpdatableCursor cursor
        && ((cursor.currentIfAny() != null && !cursor.currentRow().isLocked())
            || (!cursor.table().isSecured() && rowsAhead(open) > 0));
  }

  /** Gives some of the next rows, and doesn't move. Call it inside a statement. */
  public Feed feed(Declaration open, int mostRows) throws SQLException {
    OpenCursor cursor = open.openOn(connection);
    long end = Math.min(cursor.rowCount(), cursor.place() + mostRows);
    if (!(cursor instanceof UpdatableCursor updatable)) {
      List<@Nullable Object[]> rows = listed(cursor, end);
      return new Feed(
          rows, cursor.place() + rows.size() >= cursor.rowCount(), new Object[0], null, false);
    }
    // A FETCH past the last row locks nothing.
    List<@Nullable Object[]> rows =
        cursor.place() >= end
            ? List.of()
            : updatable.onTable(
                () -> {
                  updatable.feed().confirm(cursor.place(), end);
                  return listed(cursor, end);
                });
    FetchedRow current = updatable.currentIfAny();
    return new Feed(
        rows,
        cursor.place() + rows.size() >= cursor.rowCount(),
        updatable.table().values(),
        current == null ? null : updatable.presentId(current),
        updatable.feed().mayHaveChangedFilter());
  }

  /**
   * As {@link #feed}, but locks the rows of an updatable cursor, and gives the key and the columns
   * of each.
   *
   * @param wanted how many to read at least. Beyond that it reads no further ahead than a FETCH
   *     would
   */
  public Feed readAhead(Declaration open, int wanted) throws SQLException {
    if (rowsAhead(open) == 0) {
      return feed(open, wanted);
    }
    UpdatableCursor cursor = (UpdatableCursor) open.openOn(connection);
    return cursor.onTable(
        () -> {
          List<@Nullable Object[]> rows = cursor.feed().read(wanted);
          FetchedRow current = cursor.currentIfAny();
          return new Feed(
              rows,
              cursor.readAhead().hasReadAll(),
              cursor.table().values(),
              current == null ? null : cursor.presentId(current),
              false);
        });
  }

  private static List<@Nullable Object[]> listed(OpenCursor cursor, long end) throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    long heapBytes = 0;
    boolean continued = false;
    for (long next = cursor.place();
        continued || (next < end && heapBytes < MOST_HEAP_BYTES);
        next++) {
      @Nullable Object[] row = cursor.listed(next);
      rows.add(row);
      heapBytes += Spool.heapBytes(row);
      continued = cursor.isContinued(row);
    }
    return rows;
  }

  /** Moves past rows that a routine has fetched. One more than there were stands for the end. */
  public void advance(Declaration open, long rows, @Nullable Standing standing)
      throws SQLException {
    open.openOn(connection).skip(rows, standing);
  }

  /**
   * As {@link #adopt}, for rows in groups, which no feed then divides. The last row has no sequel.
   */
  public void adoptGroups(
      Declaration declaration, Spool rows, Predicate<@Nullable Object[]> hasSequel)
      throws SQLException {
    adopt(declaration, rows, null, new Object[0]);
    ((ReadOnlyCursor) declaration.openOn(connection)).feedTogether(hasSequel);
  }

  /** Opens a cursor on rows that a routine has found. It closes the spool in time. */
  public void adopt(
      Declaration declaration,
      Spool rows,
      @Nullable KeyedQuery query,
      @Nullable Object[] parameters)
      throws SQLException {
    boolean kept = declaration.statement().hold();
    if (query == null) {
      connection.transaction().join();
      cursors.add(new ReadOnlyCursor(declaration, cursors, kept, rows, null));
      return;
    }
    RowList list =
        new RowList(query.cursorTable().rows(), query.holdVersions(), connection.transaction());
    try (rows) {
      for (long i = 0; i < rows.size(); i++) {
        list.sink().accept(rows.get(i));
      }
      cursors.add(
          new UpdatableCursor(
              declaration,
              cursors,
              kept,
              query.cursorTable().withValues(parameters),
              list,
              rows.columns(),
              query.claims()));
    } catch (SQLException | RuntimeException e) {
      list.close();
      throw e;
    }
  }

  /**
   * Tells the updatable cursors that a routine may have set these columns, or any for null. It has
   * not touched the rows that some have read ahead.
   */
  public void noteWrites(@Nullable List<Name> columns, Set<Declaration> readAhead) {
    for (UpdatableCursor cursor : cursors.updatable()) {

      cursor.noteOwnColumns(columns);
      if (!readAhead.contains(cursor.declaration)) {
        cursor.forgetValues();
      }
    }
  }

  /** Tells the updatable cursors that a routine may have deleted from a table, or any for null. */
  public void noteRemovals(@Nullable Table table) {
    for (UpdatableCursor cursor : cursors.updatable()) {
      if (table == null || WriteEffects.mayShareRows(table, cursor.table().definition())) {
        cursor.removedRows().noteUnseenRemovals();
      }
    }
  }

  /** What an open updatable cursor has listed in a column of its key, if that is known. */
  public Optional<KeyRange> keyRange(Declaration open, int column) throws SQLException {
    return ((UpdatableCursor) open.openOn(connection)).feed().keyRange(column);
  }

  /** Whether an INSERT may give its row a key that a cursor on its table has listed. */
  public static boolean mayRepeatKey(DataStatement.Insert insert, Table table) {
    // A key that the table makes by itself is new.
    return insert.columns().isEmpty()
        || table.primaryKey().stream()
            .noneMatch(
                column ->
                    !insert.columns().contains(column)
                        && table.column(column).orElseThrow().traits().has(Traits.Trait.IDENTITY));
  }

  /** Refuses a write that another updatable cursor would have to follow, or be warned about. */
  public void requireNoConflict(Change change, DataStatement bound, List<Bystander> others)
      throws Unsuited, SQLException {
    Table target = requireNonNull(change.table());
    for (Bystander other : others) {
      Table table = other.table;
      // A table that only looks like the parent of the cursor's can't give it a row or a warning.
      boolean shares =
          connection.tables().baseTables(target).stream()
              .anyMatch(
                  base ->
                      base.name().equals(table.name())
                          || WriteEffects.arePartitionKin(base, table)
                          || (WriteEffects.mayShareRows(base, table)
                              && change.kind() != Change.Kind.INSERT
                              && !Collections.disjoint(change.columns(), table.primaryKey())));
      boolean searchedSafely =
          (change.kind() == Change.Kind.UPDATE || change.kind() == Change.Kind.DELETE)
              && !other.isWrittenThrough
              && !WriteEffects.setsPlace(change.columns(), table);

      boolean newKey =
          change.kind() == Change.Kind.INSERT
              && bound instanceof DataStatement.Insert insert
              && !mayRepeatKey(insert, table);
      Unsuited.when(
          WriteEffects.cascadesInto(change, target, table)
              || (shares && !(target.name().equals(table.name()) && (searchedSafely || newKey))),
          "writes " + target.name() + " beside the updatable cursor " + other.name);
    }
  }
}
