package io.rowhold.internal.engine;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The transaction of a connection. It begins by itself and reads committed data; Rowhold builds RR
 * from locks. After any error the caller rolls back, to a savepoint or wholly, before it goes on.
 */
public interface Transactions {
  /**
   * Sets a savepoint. Rowhold sets one around nearly every statement, so neither this nor {@link
   * #release} may cost a round trip of its own.
   */
  Savepoint savepoint() throws SQLException;

  /** Undoes what followed the savepoint and frees the locks taken since. The savepoint stays. */
  void rollbackTo(Savepoint savepoint) throws SQLException;

  /** Forgets the savepoint and all later ones. */
  void release(Savepoint savepoint) throws SQLException;

  /**
   * Returns once the commit is durable. If it fails, the transaction is over all the same.
   *
   * @throws SQLException COMMIT_OUTCOME_UNKNOWN if the connection is lost on the way
   */
  void commit() throws SQLException;

  /** Makes the open transaction's {@link #commit} only the first phase of a two-phase commit. */
  default void prepareAtCommit(String id) throws SQLException {
    throw Condition.NOT_SUPPORTED.error("PREPARE TRANSACTION needs PostgreSQL. Use COMMIT here.");
  }

  void rollback() throws SQLException;

  /** Whether the open transaction holds changes that a rollback would discard. Locks are none. */
  boolean hasChanges() throws SQLException;

  /** Whether the engine should hear from the program, lest it end the transaction as idle. */
  default boolean mayBeTakenForIdle() {
    return false;
  }

  /** Lets it hear, and changes nothing. */
  default void showLife() throws SQLException {}

  /** Whether DDL is part of the transaction. If not, it takes effect at once and stays. */
  boolean undoesDefinitions();

  /**
   * Says what the transaction is to be. It is cheap to call before every statement.
   *
   * @param readOnly whether the engine must refuse writes, also those that Rowhold can't see. Null
   *     leaves that to its own settings
   * @param repeatable whether its reads must be. An engine that can't give it locks gives a
   *     snapshot
   */
  void characterize(@Nullable Boolean readOnly, boolean repeatable) throws SQLException;

  /** Whether the open or latest transaction reads one snapshot, and so needs no READ locks. */
  default boolean readsSnapshot() {
    return false;
  }

  /**
   * Whether the engine's own settings make transactions read-only, as far as is known with no round
   * trip.
   */
  default boolean refusesWrites() {
    return false;
  }

  /** A point to go back to. */
  interface Savepoint {}
}
