package io.rowhold.internal.engine;

import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements. Trees arrive bound: tables are qualified, and all that varies is a Parameter,
 * whose index points into the values. Locking modifiers and INTO are not written.
 */
public interface Statements {
  /** Renders a statement, with no round trip. The result holds nothing that needs closing. */
  Prepared prepare(DataStatement statement) throws SQLException;

  /**
   * Runs DDL without committing other work. CREATE makes a missing schema.
   *
   * @param values those of the query in CREATE TABLE AS
   * @throws SQLException DDL_CLASH if it can't run beside the transaction's own changes
   */
  void define(Definition definition, @Nullable Object[] values) throws SQLException;

  /**
   * Runs a statement as written, whose inputs are all Parameters. It never ends the transaction.
   *
   * @throws SQLException {@link NativeStatement#syntaxError} if the engine can't parse it
   */
  NativeResult passThrough(NativeStatement statement, @Nullable Object[] values, RowSink sink)
      throws SQLException;

  /**
   * Whether it runs ON CONFLICT with a list of columns, or with DO UPDATE. Every engine runs the
   * bare DO NOTHING.
   */
  boolean resolvesConflictsByKey();

  /** Whether a unique key must hold only at the end of a write, and not after each of its rows. */
  boolean checksKeysAtEnd();

  /** Whether FOR UPDATE locks only the rows that a query returns, also with LIMIT or a join. */
  boolean locksOnlyReturnedRows();

  /** A rendered statement. */
  interface Prepared {
    /** The text that is sent. */
    Sql sql();

    /**
     * How the engine would run it, as lines of its own words. Nothing runs, but it may take locks.
     */
    List<String> plan(@Nullable Object[] values) throws SQLException;

    /** Streams a query's rows into the sink. */
    void query(@Nullable Object[] values, RowSink sink) throws SQLException;

    /** Runs a write, and returns how many rows it affected. */
    long write(@Nullable Object[] values) throws SQLException;

    /** As {@link #query}, for a whole transaction that changes nothing and reads a row at most. */
    default void queryAlone(@Nullable Object[] values, RowSink sink) throws SQLException {
      query(values, sink);
    }

    /**
     * As {@link #write}, for a whole transaction. The engine may commit it in the same round trip.
     *
     * @throws SQLException COMMIT_OUTCOME_UNKNOWN if the connection is lost on the way
     */
    default long writeAlone(@Nullable Object[] values) throws SQLException {
      return write(values);
    }

    /**
     * Runs a write. For each row the sink gets the values of its RETURNING list, if it has one, and
     * then these columns. A write with RETURNING can be run in no other way.
     */
    long writeReturning(@Nullable Object[] values, List<Name> columns, RowSink sink)
        throws SQLException;

    /** Runs a write once for each list of values, in few round trips, and returns each count. */
    long[] writeAll(List<@Nullable Object[]> values) throws SQLException;

    /**
     * A quicker way to repeat this INSERT into its table, if the engine has one with the same
     * result. The INSERT must have succeeded once in this transaction.
     */
    default Optional<BulkInsert> inBulk(Table table) {
      return Optional.empty();
    }
  }

  /** Runs an INSERT once for each list of values, while the later ones are still being made. */
  interface BulkInsert {
    long insertAll(ValueFeed values) throws SQLException;
  }

  /** Lists of values, and then null. It makes no call to the engine. */
  interface ValueFeed {
    @Nullable Object @Nullable [] next() throws SQLException;
  }

  /**
   * What a native statement did, besides the rows that went to the sink.
   *
   * @param lasting whether it took effect outside the transaction, so that no rollback undoes it
   */
  record NativeResult(long count, boolean lasting) {}
}
