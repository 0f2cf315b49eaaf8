package io.rowhold.internal.feature.procedure.store;

import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A procedure that is written in Java. It hides a stored one of the same name. */
public record BuiltIn(
    QualifiedName name, List<ProcedureStatement.Parameter> parameters, Body body) {
  /** The work of a built-in procedure. */
  @FunctionalInterface
  public interface Body {
    /** Reads and sets the values, of which there is one for each parameter, in its type. */
    void run(@Nullable Object[] values) throws SQLException;
  }
}
