package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;

/** Runs the SQL statements of a block as its session would. */
public interface StatementRunner {
  Outcome run(Statement statement, Variables variables, Declarations cursors) throws SQLException;
}
