package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.List;

/** Runs transaction control and settings on a session's current connection. */
public final class TransactionStatements {
  private static final String FOR_ANSI = "Use BEGIN WORK and COMMIT, or SET SESSION MODE TERADATA.";

  private TransactionStatements() {}

  /** The condition of an ABORT has been tested by now. */
  public static void execute(
      TransactionStatement statement, Connections connections, Variables variables)
      throws SQLException {
    Connection connection = connections.current();
    Transaction transaction = connection.transaction();
    if (statement instanceof TransactionStatement.Begin begin) {
      begin(begin, connection, variables);
    } else if (statement instanceof TransactionStatement.BeginNested) {
      beginNested(connection);
    } else if (statement instanceof TransactionStatement.EndNested) {
      endNested(connection);
    } else if (statement instanceof TransactionStatement.Abort abort) {
      throw abort(abort, transaction);
    } else if (statement instanceof TransactionStatement.Commit commit) {
      connection
          .caller()
          .requireMode(
              SessionMode.ANSI, "COMMIT", "A statement commits by itself, and ET ends a BT.");
      connections.transactionToEnd().commit(false);
      if (commit.release()) {
        connections.disconnect(connection);
      }
    } else if (statement instanceof TransactionStatement.Prepare prepare) {
      connection.atomically(
          () -> {
            connection.engine().transactions().prepareAtCommit(prepare.id());
            return true;
          });
      connection.commitPolicy().commitIfWhole(transaction);
    } else if (statement instanceof TransactionStatement.Rollback rollback) {
      connections.transactionToEnd().rollback();
      if (rollback.release()) {
        connections.disconnect(connection);
      }
    } else if (statement instanceof TransactionStatement.Savepoint savepoint) {
      transaction.setSavepoint(savepoint.name());
    } else if (statement instanceof TransactionStatement.RollbackTo back) {
      transaction.rollbackTo(back.savepoint());
    } else if (statement instanceof TransactionStatement.ReleaseSavepoint release) {
      transaction.release(release.savepoint());
    } else if (statement instanceof TransactionStatement.SetSession set) {
      keepReadOnly(set.settings(), connection);
      connection.settings().setForSession(set.settings(), variables);
    } else {
      List<TransactionStatement.Setting> settings =
          ((TransactionStatement.SetTransaction) statement).settings();
      keepReadOnly(settings, connection);
      connection.settings().setForTransaction(settings, variables);
    }
  }

  private static void keepReadOnly(
      List<TransactionStatement.Setting> settings, Connection connection) throws SQLException {
    if (connection.isReadOnly()
        && connection.transaction().hasReachedEngine()
        && settings.contains(new TransactionStatement.AccessMode(false))) {
      throw Condition.TRANSACTION_ALREADY_BEGUN.error(
          "A read-only transaction can't become READ WRITE once it has begun to read. COMMIT or ROLLBACK it first.");
    }
  }

  private static void begin(
      TransactionStatement.Begin begin, Connection connection, Variables variables)
      throws SQLException {
    if (connection.transaction().isOpen()) {
      throw Condition.TRANSACTION_ALREADY_BEGUN.error(
          "Connection '"
              + connection.name()
              + "' is in a transaction already. COMMIT or ROLLBACK it first.");
    }
    connection.settings().setForTransaction(begin.settings(), variables);
    connection.transaction().begin();
  }

  private static void beginNested(Connection connection) throws SQLException {
    connection.caller().requireMode(SessionMode.TERADATA, "BT or BEGIN TRANSACTION", FOR_ANSI);
    connection.commitPolicy().beginNested(connection.transaction());
  }

  private static void endNested(Connection connection) throws SQLException {
    connection.caller().requireMode(SessionMode.TERADATA, "ET or END TRANSACTION", FOR_ANSI);
    connection.commitPolicy().endNested(connection.transaction());
  }

  private static SQLException abort(TransactionStatement.Abort abort, Transaction transaction) {
    SQLException error =
        abort.reason() == null
            ? Condition.ABORTED.error("The condition of an ABORT holds.")
            : Condition.ABORTED_WITH_TEXT.error("ABORT: " + abort.reason() + ".");
    // A statement that this is part of rolls back as the error leaves it.
    return transaction.isInStatement() ? error : transaction.abort(error);
  }
}
