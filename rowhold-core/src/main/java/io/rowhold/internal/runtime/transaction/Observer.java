package io.rowhold.internal.runtime.transaction;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import java.sql.SQLException;

/** A feature that keeps state beside a connection's transaction. */
public interface Observer {
  /** Sends the writes that were put off. If that fails, the transaction is rolled back. */
  default void flush() throws SQLException {}

  /** Called inside the statement that makes the change. */
  default void beforeChange(Change change) throws SQLException {}

  /** Called inside the statement, once the change is made. */
  default void afterChange(Change change) throws SQLException {}

  /** Whether {@link #inserted} must be told of the table's new rows. */
  default boolean followsKeysOf(Table table) {
    return false;
  }

  default void inserted(Table table, RowId key) throws SQLException {}

  /** Whether auto-commit should wait, as it does for an updatable cursor that is open. */
  default boolean holdsTransactionOpen() {
    return false;
  }

  /** Called at a program's SAVEPOINT. The result is run after each rollback to it. */
  default Runnable savepoint() {
    return () -> {};
  }

  /** The last work of a transaction. If it fails, the transaction is rolled back. */
  default void beforeCommit(boolean automatic) throws SQLException {}

  /** An automatic commit is one that auto-commit made. */
  default void committed(boolean automatic) {}

  default void rolledBack() {}

  /** The connection goes to another user of a pool, who must learn nothing of the last. */
  default void handedOver() {}

  /** Called before each request of a connection that is exposed to work that Rowhold can't see. */
  default void mayHaveMissedWork() {}

  /** The transaction has ended unseen, and may have committed. {@link #rolledBack} follows. */
  default void endedUnseen() {}

  default void disconnecting() {}
}
