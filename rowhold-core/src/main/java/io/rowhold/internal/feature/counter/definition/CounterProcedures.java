package io.rowhold.internal.feature.counter.definition;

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

  /** The procedure's name with its schema, if it can serve the counter. */
  default QualifiedName resolve(CounterDefinition counter, QualifiedName procedure)
      throws SQLException {
    Signature signature = describe(procedure);
    List<ProcedureStatement.Parameter> parameters = signature.parameters();
    int scopes = counter.scopes().size();
    DefinitionRules.refuseIf(
        parameters.size() != scopes + 1
            || !parameters.subList(0, scopes).stream()
                .allMatch(ProcedureStatement.Parameter::takesValue)
            || !parameters.get(scopes).givesValue()
            || !parameters.get(scopes).type().isExactNumber()
            || parameters.get(scopes).type().scale() != 0,
        counter,
        "needs "
            + procedure
            + " to have an IN parameter for each scope, and then an OUT one for a whole number.");
    return signature.name();
  }
}
