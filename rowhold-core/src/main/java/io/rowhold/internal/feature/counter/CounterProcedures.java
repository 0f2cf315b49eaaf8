package io.rowhold.internal.feature.counter;

import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the method PROCEDURE needs of its session's stored procedures. */
public interface CounterProcedures {
  /** A procedure's name with its schema, and its parameters. */
  record Signature(QualifiedName name, List<ProcedureStatement.Parameter> parameters) {}

  Signature describe(QualifiedName procedure) throws SQLException;

  /**
   * Runs a procedure inside the running statement. It reads and sets a value for each parameter.
   */
  void call(QualifiedName procedure, @Nullable Object[] values) throws SQLException;
}
