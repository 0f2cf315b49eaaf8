package io.rowhold.internal.sql.tree;

import org.jspecify.annotations.Nullable;

/**
 * Statements about environments, connections and the session. Each expression is a literal or a
 * variable.
 */
public sealed interface ConnectionStatement extends Statement {
  /** By default, it connects only if the session has no connection. */
  record Connect(
      Expression locator,
      @Nullable Expression name,
      @Nullable Expression user,
      @Nullable Expression password,
      boolean byDefault)
      implements ConnectionStatement {
    @Override
    public String toString() {
      return "CONNECT";
    }
  }

  /** START DBE. An option that isn't given is null. ALLBASE's sizing options leave no trace. */
  record Start(
      Expression locator,
      @Nullable Expression name,
      StartMode mode,
      @Nullable Timeout maximumTimeout,
      @Nullable Timeout defaultTimeout,
      @Nullable RowLockLimit maximumRowLocks)
      implements ConnectionStatement {
    @Override
    public String toString() {
      return "START DBE";
    }
  }

  enum StartMode {
    EXISTING,
    NEW,
    NEWLOG
  }

  /** Null rows mean NONE. */
  record RowLockLimit(@Nullable Expression rows) {}

  record Stop() implements ConnectionStatement {}

  record SetConnection(Expression name) implements ConnectionStatement {}

  /** A null name means CURRENT, as does RELEASE. */
  record Disconnect(@Nullable Expression name) implements ConnectionStatement {}

  record DisconnectAll() implements ConnectionStatement {}

  record SetMultiTransaction(boolean on) implements ConnectionStatement {}

  record SetCursorRules(CursorRules rules) implements ConnectionStatement {}

  record SetMode(SessionMode mode) implements ConnectionStatement {}
}
