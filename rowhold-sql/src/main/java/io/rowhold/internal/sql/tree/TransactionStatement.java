package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Transaction control and settings. */
public sealed interface TransactionStatement extends Statement {
  /** BEGIN WORK, or START TRANSACTION. */
  record Begin(List<Setting> settings) implements TransactionStatement {}

  /** Teradata's BT, or BEGIN TRANSACTION. */
  record BeginNested() implements TransactionStatement {}

  /** Teradata's ET, or END TRANSACTION. */
  record EndNested() implements TransactionStatement {}

  /** An error that rolls back. It has a reason, a condition, or both. */
  record Abort(@Nullable String reason, @Nullable Expression condition)
      implements TransactionStatement {}

  record Commit(boolean release) implements TransactionStatement {}

  /** The first phase of a two-phase commit. The second goes to the engine as typed. */
  record Prepare(String id) implements TransactionStatement {}

  record Rollback(boolean release) implements TransactionStatement {}

  record Savepoint(Name name) implements TransactionStatement {}

  record RollbackTo(Name savepoint) implements TransactionStatement {}

  record ReleaseSavepoint(Name savepoint) implements TransactionStatement {}

  /** SET SESSION, or a bare SET USER TIMEOUT. */
  record SetSession(List<Setting> settings) implements TransactionStatement {}

  record SetTransaction(List<Setting> settings) implements TransactionStatement {}

  /** One attribute of a transaction. An expression is a literal or a variable. */
  sealed interface Setting {}

  record IsolationLevel(Isolation level) implements Setting {}

  /** READ ONLY or READ WRITE. */
  record AccessMode(boolean readOnly) implements Setting {}

  record Priority(Expression number) implements Setting {}

  record Label(Expression text) implements Setting {}

  record UserTimeout(Timeout timeout) implements Setting {}

  record OnTimeout(boolean rollbackQueryOnly) implements Setting {}
}
