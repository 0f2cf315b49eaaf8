package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Locks beyond those that writes take by themselves. Each lasts to the end of the transaction, or
 * until a rollback to an earlier savepoint.
 */
public interface Locks {
  /**
   * Bounds each later wait for a lock, which then fails with TIMED_OUT. Zero means don't wait, and
   * null no bound. It holds across transactions, and is cheap to call before every statement.
   */
  void limitWaits(@Nullable Duration limit) throws SQLException;

  /**
   * Locks a table, or for ACCESS and EXCLUSIVE also a view. A lock already held costs nothing. The
   * engine may send the request with the next call, or at the latest in {@link #acquireRequested}.
   *
   * @throws SQLException NOWAIT_REFUSED
   */
  void lockTable(Table table, TableLock mode, boolean nowait) throws SQLException;

  /** Returns once all requested table locks are held. */
  void acquireRequested() throws SQLException;

  /**
   * Locks the row that has this unique key, if there is one, against writers; if {@code exclusive},
   * as a write would. It waits for an uncommitted write to that row. It takes INTENT_READ or
   * INTENT_WRITE on the table first.
   *
   * @param key bound expressions over the values, one for each column, with no column in them
   * @return whether it has locked a row
   */
  boolean lockRow(
      Table table,
      List<Name> columns,
      List<Expression> key,
      @Nullable Object[] values,
      boolean exclusive,
      boolean nowait)
      throws SQLException;

  /** Whether a row has the key now. It neither locks nor waits for a row. */
  boolean hasRow(OfRow row, @Nullable Object[] values) throws SQLException;

  /** Takes one lock that a plan lists, given the values of the statement's parameters. */
  default void take(Request request, @Nullable Object[] values) throws SQLException {
    if (request instanceof OfRow row) {
      lockKey(row, values);
    } else {
      lockTable(request.table(), ((OfTable) request).mode(), request.nowait());
    }
  }

  private void lockKey(OfRow row, @Nullable Object[] values) throws SQLException {
    TableLock ifAbsent = row.ifAbsent();
    // Two writers of absent keys would deadlock if each took INTENT_WRITE before the table's lock.
    boolean absent = ifAbsent != null && row.exclusive() && !hasRow(row, values);
    if ((absent || !lockRow(row, values)) && ifAbsent != null) {
      lockTable(row.table(), ifAbsent, row.nowait());
      // A writer that it waited for may have added the row.
      lockRow(row, values);
    }
  }

  private boolean lockRow(OfRow row, @Nullable Object[] values) throws SQLException {
    return lockRow(row.table(), row.columns(), row.key(), values, row.exclusive(), row.nowait());
  }

  /** Takes locks in the order of the list. */
  default void takeAll(List<Request> requests, @Nullable Object[] values) throws SQLException {
    for (Request request : requests) {
      take(request, values);
    }
  }

  /**
   * The same, but the engine may take them in the round trip of the next statement. That then fails
   * with DEFINITION_CHANGED if a row has escaped its lock, and must be run again after {@link
   * #takeAll}.
   */
  default void requestAll(List<Request> requests, @Nullable Object[] values) throws SQLException {
    takeAll(requests, values);
  }

  /** A lock that is yet to be taken. */
  sealed interface Request {
    Table table();

    boolean nowait();
  }

  /** The arguments of {@link #lockTable}. */
  record OfTable(Table table, TableLock mode, boolean nowait) implements Request {}

  /**
   * The arguments of {@link #lockRow}.
   *
   * @param key bound expressions over the statement's parameters, one for each column
   * @param ifAbsent the lock on the table that keeps the key absent if no row has it; null for none
   */
  record OfRow(
      Table table,
      List<Name> columns,
      List<Expression> key,
      boolean exclusive,
      boolean nowait,
      @Nullable TableLock ifAbsent)
      implements Request {
    /** The same request over other parameters. */
    public OfRow withKey(List<Expression> other) {
      return new OfRow(table, columns, other, exclusive, nowait, ifAbsent);
    }
  }

  /** The modes of a table lock. They conflict as do the PostgreSQL modes named here. */
  enum TableLock {
    /** ACCESS SHARE. Every query takes it by itself. */
    ACCESS,
    /** ROW SHARE. */
    INTENT_READ,
    /** ROW EXCLUSIVE. Every write takes it by itself. */
    INTENT_WRITE,
    /** SHARE. */
    READ,
    /** SHARE ROW EXCLUSIVE: against other writers and READ locks. */
    SOLE_WRITER,
    /** EXCLUSIVE. */
    WRITE,
    /** ACCESS EXCLUSIVE. */
    EXCLUSIVE
  }
}
