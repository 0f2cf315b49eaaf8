package io.rowhold.internal.session;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Transaction;
import io.rowhold.internal.runtime.connection.Work;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What Teradata mode adds to each statement: it may commit by itself, and any error undoes the
 * transaction.
 */
final class TeradataRules {
  private final Connections connections;

  TeradataRules(Connections connections) {
    this.connections = connections;
  }

  /** Runs a statement of a block or procedure. */
  Outcome step(Work<Outcome> statement) throws SQLException {
    if (connections.caller().mode() == SessionMode.ANSI) {
      return statement.run();
    }
    try {
      commitImplicit(); // A FOR loop's query, or an expression's, may have begun one.
      Outcome outcome = statement.run();
      commitImplicit();
      return outcome;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Applies the mode's rule to an error, and returns it with words that say what was undone. */
  SQLException failure(SQLException error) {
    Transaction transaction = betweenStatements();
    if (connections.caller().mode() == SessionMode.ANSI || transaction == null) {
      return error;
    }
    boolean heldOtherWork =
        transaction.isExplicit() || !connections.caller().commitsEachStatement();
    SQLException reworded = transaction.abort(error);
    if (heldOtherWork) {
      return reworded;
    }
    transaction.forgetError();
    return error;
  }

  private void commitImplicit() throws SQLException {
    Transaction transaction = betweenStatements();
    if (connections.caller().commitsEachStatement()
        && transaction != null
        && !transaction.isExplicit()) {
      transaction.commit(true);
    }
  }

  /** The open transaction, unless this runs as part of a statement, which must end first. */
  private @Nullable Transaction betweenStatements() {
    Connection current = connections.currentIfAny();
    return current != null
            && current.transaction().isOpen()
            && !current.transaction().isInStatement()
        ? current.transaction()
        : null;
  }
}
