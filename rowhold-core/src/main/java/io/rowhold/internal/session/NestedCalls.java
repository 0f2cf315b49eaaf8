package io.rowhold.internal.session;

import io.rowhold.internal.feature.counter.definition.CounterProcedures;
import io.rowhold.internal.feature.procedure.Procedures;
import io.rowhold.internal.feature.procedure.interpret.StatementRunner;
import io.rowhold.internal.feature.procedure.store.StoredProcedure;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The one door by which a running statement enters the session again, at the top. A counter that
 * draws USING PROCEDURE calls its procedure here, and each statement of that procedure then makes
 * the same trip down as any other. Nothing else below the session calls upwards.
 */
record NestedCalls(
    Connection connection, Connections connections, Procedures procedures, StatementRunner session)
    implements CounterProcedures {
  @Override
  public Signature describe(QualifiedName procedure) throws SQLException {
    requireCurrent(procedure);
    StoredProcedure found = procedures.find(procedure);
    return new Signature(found.name(), found.tree().parameters());
  }

  @Override
  public void call(QualifiedName procedure, @Nullable Object[] values) throws SQLException {
    requireCurrent(procedure);
    // The procedure's queries are not the whole transaction, so they take their locks.
    connection
        .commitPolicy()
        .nested(() -> procedures.invoke(procedures.find(procedure), values, session));
  }

  private void requireCurrent(QualifiedName procedure) throws SQLException {
    if (!connection.equals(connections.currentIfAny())) {
      throw Condition.NOT_SUPPORTED.error(
          "A counter can call "
              + procedure
              + " only on the current connection. SET CONNECTION '"
              + connection.name()
              + "' first.");
    }
  }
}
