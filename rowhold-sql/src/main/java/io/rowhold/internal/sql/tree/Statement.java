package io.rowhold.internal.sql.tree;

/** Any statement. Each topic is owned by one feature. */
public sealed interface Statement
    permits DataStatement,
        Definition,
        CursorStatement,
        ConnectionStatement,
        TransactionStatement,
        CounterStatement,
        ControlStatement,
        ProcedureStatement,
        Load,
        Unload,
        Show,
        SessionSetting,
        NativeStatement {
  /** Whether it begins or ends a transaction, or leaves the current one for another. */
  default boolean steersTransaction() {
    return this instanceof TransactionStatement.Begin
        || this instanceof TransactionStatement.BeginNested
        || this instanceof TransactionStatement.EndNested
        || this instanceof TransactionStatement.Abort
        || this instanceof TransactionStatement.Commit
        || this instanceof TransactionStatement.Rollback
        || (this instanceof ConnectionStatement
            && !(this instanceof ConnectionStatement.SetCursorRules));
  }
}
