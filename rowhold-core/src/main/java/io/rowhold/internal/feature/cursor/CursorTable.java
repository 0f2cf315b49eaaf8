package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.lock.StatementLocks;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.LockRequest.Severity;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table of an updatable cursor: the locks that keep it as it is known, and single rows of it.
 */
final class CursorTable {
  /** When the cursor locks a row. */
  enum Locking {
    AT_FETCH,
    /** ACCESS, or a role that may only delete. */
    AT_WRITE,
    /** CHECKSUM. */
    AT_WRITE_WITH_CHECK
  }

  private final Connection connection;
  private final CursorQuery query;
  private final List<LockRequest> modifiers;
  private final @Nullable Object[] values;
  private final Locking locking;
  private final boolean nowait;
  private Table definition;
  private @Nullable TableRows rows;
  private boolean secured;
  private boolean underAutoCommit;

  CursorTable(
      Connection connection,
      CursorQuery query,
      List<LockRequest> modifiers,
      @Nullable Object[] values)
      throws SQLException {
    this.connection = connection;
    this.query = query;
    this.modifiers = modifiers;
    this.values = values;
    this.definition = query.table();
    Set<Severity> severities = EnumSet.noneOf(Severity.class);
    boolean anyNowait = query.ifLocked() == ForUpdate.IfLocked.NOWAIT;
    for (LockRequest modifier : modifiers) {
      if (covers(modifier)) {
        severities.add(modifier.severity());
        anyNowait |= modifier.nowait();
      }
    }
    this.nowait = anyNowait;
    if (deletesOnly()) {
      this.locking = Locking.AT_WRITE;
    } else if (query.skipsLocked()) {
      this.locking = Locking.AT_FETCH;
    } else if (severities.contains(Severity.CHECKSUM)) {
      this.locking = Locking.AT_WRITE_WITH_CHECK;
    } else {
      this.locking =
          severities.equals(Set.of(Severity.ACCESS)) ? Locking.AT_WRITE : Locking.AT_FETCH;
    }
  }

  /** As last confirmed. */
  Table definition() {
    return definition;
  }

  CursorQuery query() {
    return query;
  }

  /** Of the query's variables, as at OPEN. */
  @Nullable Object[] values() {
    return values;
  }

  Locking locking() {
    return locking;
  }

  RowLocking rowLock() {
    return deletesOnly() ? RowLocking.NONE : nowait ? RowLocking.NOWAIT : RowLocking.WAIT;
  }

  /** Whether the role can lock a row only by deleting it. */
  boolean deletesOnly() {
    return definition.limits().contains(Table.Limit.DELETES_ONLY) && !query.skipsLocked();
  }

  /** As {@link TableRows#versions}. */
  @Nullable RowVersions versions() throws SQLException {
    return rows().versions();
  }

  /** How a FETCH locks the row that it comes to. */
  RowLocking fetchLock() {
    if (query.skipsLocked()) {
      return RowLocking.SKIP_LOCKED;
    }
    return locking == Locking.AT_FETCH ? rowLock() : RowLocking.NONE;
  }

  /** The query's values, and after them those of one row. */
  @Nullable Object[] valuesWith(@Nullable Object[] ofRow) {
    if (ofRow.length == 0) {
      return values;
    }
    @Nullable Object[] all = Arrays.copyOf(values, values.length + ofRow.length);
    System.arraycopy(ofRow, 0, all, values.length, ofRow.length);
    return all;
  }

  boolean isKeyed() {
    return !definition.primaryKey().isEmpty();
  }

  /** Call it before {@link #rows}, if each write is going to be committed. */
  void expectCommits() {
    underAutoCommit = true;
  }

  /** Whether its rows can be found again in a later transaction. */
  boolean outlastsTransaction() {
    return isKeyed() || underAutoCommit;
  }

  /** As {@link TableRows#losesUpdatedRows}. */
  boolean losesUpdatedRows() {
    return rows != null && rows.losesUpdatedRows();
  }

  SQLException lostRow() {
    return Condition.ROW_CHANGED.error(
        "A row of "
            + definition.name()
            + " has been changed or deleted since the cursor was opened. Under auto-commit it can't be found again without a primary key. Add one, or turn auto-commit off.");
  }

  TableRows rows() throws SQLException {
    if (rows == null) {
      rows =
          underAutoCommit
              ? connection.engine().lastingRows(definition, RowSource.ALIAS)
              : connection.engine().rows(definition, RowSource.ALIAS);
    }
    return rows;
  }

  /**
   * Takes the table's locks unless they are held, and then reads its definition.
   *
   * @return false if its columns or its key are no longer those that the query was bound to
   */
  boolean secure() throws SQLException {
    if (secured) {
      return true;
    }
    connection.requireWritable(definition);
    Locks locks = connection.engine().locks();
    locks.takeAll(locks(), values);
    Table now = connection.tables().confirmed(definition.name());
    locks.acquireRequested();
    if (!shape(now).equals(shape(definition))) {
      return false;
    }
    definition = now;
    secured = true;
    connection.transaction().onUndo(this::loosen);
    return true;
  }

  /** Those that keep the table as it is known. */
  List<Locks.Request> locks() throws SQLException {
    boolean writer = locking == Locking.AT_FETCH;
    List<Usage.Read> reads = new ArrayList<>(query.usage().reads());
    if (!writer) {
      reads.add(new Usage.Read(definition, query.key()));
    }
    if (query.skipsLocked()) {
      // Workers that share a table must not lock it against each other.
      reads.removeIf(
          read ->
              read.table().name().equals(definition.name()) || read.table().equals(query.object()));
    }
    List<Locks.Request> requests =
        new ArrayList<>(
            StatementLocks.of(
                connection,
                reads,
                writer && !query.skipsLocked()
                    ? new StatementLocks.Write(definition, true, query.key(), nowait)
                    : null,
                query.skipsLocked() ? StatementLocks.withoutRowLocks(modifiers) : modifiers,
                connection.settings().locksReads()));
    requests.add(
        new Locks.OfTable(
            definition, writer ? Locks.TableLock.INTENT_WRITE : Locks.TableLock.ACCESS, nowait));
    return requests;
  }

  /** The same query with other values, as another OPEN would have it. */
  CursorTable withValues(@Nullable Object[] others) throws SQLException {
    return new CursorTable(connection, query, modifiers, others);
  }

  /** Whether its locks leave no other transaction a way to change its rows. */
  boolean keepsWritersOut() {
    return locking == Locking.AT_FETCH
        && !query.skipsLocked()
        && connection.settings().locksReads();
  }

  /** Whether MAXIMUM ROW LOCKS counts the rows that are written. */
  boolean countsRowLocks() {
    return connection.settings().environmentOptions().maximumRowLocks() != null;
  }

  SQLException foundTwice() {
    return Condition.SEVERAL_ROWS.error(
        "A row of "
            + definition.name()
            + " has changed since OPEN, and the cursor's join now gives it more than once. Join on a unique key.");
  }

  boolean isSecured() {
    return secured;
  }

  /** Notes that the locks are gone, or that the transaction's own DDL has got past them. */
  void loosen() {
    secured = false;
  }

  /** Reads some values of one row. Null if it is gone. */
  @Nullable StoredRow read(List<Expression> wanted, @Nullable RowId id, RowLocking lock)
      throws SQLException {
    return id == null ? null : rows().reader(wanted).read(List.of(id), values, lock).get(0);
  }

  /**
   * Tests a row again, given what its filter columns hold now.
   *
   * @return the values of the tables that it is joined to, if any; null if it no longer qualifies
   */
  @Nullable Object @Nullable [] requalify(RowId id, @Nullable Object[] filterValues)
      throws SQLException {
    JoinedRows joined = query.joined();
    if (joined == null) {
      return satisfies(id, requireNonNull(query.filter())) ? new Object[0] : null;
    }
    try (Spool found = new Spool()) {
      connection
          .engine()
          .statements()
          .prepare(joined.forOneRow(definition, query.filterColumns(), query.filter()))
          .query(valuesWith(filterValues), found);
      if (found.size() > 1) {
        throw foundTwice();
      }
      return found.size() == 0
          ? null
          : Arrays.copyOfRange(found.get(0), 1, 1 + joined.columns().size());
    }
  }

  boolean satisfies(RowId id, Expression condition) throws SQLException {
    StoredRow row = read(List.of(condition), id, RowLocking.NONE);
    return row != null && Boolean.TRUE.equals(row.values()[0]);
  }

  void close() throws SQLException {
    if (rows != null) {
      rows.close();
    }
  }

  private boolean covers(LockRequest modifier) throws SQLException {
    for (Table object : StatementLocks.objectsOf(modifier, connection)) {
      if (connection.tables().baseTables(object).stream()
          .anyMatch(table -> table.name().equals(definition.name()))) {
        return true;
      }
    }
    return modifier.scope() == LockRequest.Scope.ROW;
  }

  private static List<?> shape(Table table) {
    return List.of(
        table.kind(),
        table.primaryKey(),
        table.columns().stream().map(column -> List.of(column.name(), column.type())).toList());
  }
}
