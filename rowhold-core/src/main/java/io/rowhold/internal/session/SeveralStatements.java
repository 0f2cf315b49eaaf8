package io.rowhold.internal.session;

import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.CommitPolicy;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.SessionSetting;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the statements of one request stand or fall together. BEGIN WORK, and a change of
 * connection or mode, begin a new such group. What COMMIT or ET has committed stays.
 */
public final class SeveralStatements {
  /** Runs one statement as a request of its own. */
  public interface Runner {
    void run(Request statement) throws SQLException;
  }

  private final Requests requests;
  private final Connections connections;
  private final CommitPolicy policy;
  private final Runner runner;
  private final Name start = Name.invented("request_");

  SeveralStatements(Requests requests, Runner runner) {
    this.requests = requests;
    this.connections = requests.connections();
    this.policy = connections.commitPolicy();
    this.runner = runner;
  }

  void run(List<Request> statements) throws SQLException {
    List<Request> group = new ArrayList<>();
    for (Request request : statements) {
      Statement statement = request.parsed().statement();
      if (statement instanceof ConnectionStatement
          || statement instanceof TransactionStatement.Begin) {
        runGroup(group);
        group.clear();
        runner.run(request);
      } else {
        group.add(request);
      }
    }
    runGroup(group);
  }

  private void runGroup(List<Request> group) throws SQLException {
    Transaction transaction = connections.currentTransaction();
    if (transaction == null || group.stream().filter(request -> !isSetting(request)).count() < 2) {
      for (Request request : group) {
        runner.run(request);
      }
    } else if (policy.commitsAutomatically()) {
      requests.runQuietly(RequestKind.BOUNDARY, () -> {});
      boolean wasExplicit = transaction.isExplicit();
      try {
        policy.withoutCommits(transaction, () -> runAll(group, transaction, true));
      } finally {
        if (!wasExplicit) {
          transaction.forgetError();
        }
      }
      requests.run(RequestKind.WRITE, group.get(0).warnings(), () -> true);
    } else {
      runAll(group, transaction, false);
    }
  }

  private void runAll(List<Request> group, Transaction transaction, boolean automatic)
      throws SQLException {
    // In Teradata mode an error rolls the whole transaction back.
    boolean ansi = connections.mode() == SessionMode.ANSI;
    boolean ownsTransaction = false;
    try {
      for (Request request : group) {
        ownsTransaction |= !transaction.isOpen() || (automatic && !transaction.isExplicit());
        if (ansi && !ownsTransaction && !isSetting(request) && !transaction.hasSavepoint(start)) {
          requests.runQuietly(RequestKind.READ, () -> transaction.setSavepoint(start));
        }
        runner.run(request);
      }
    } catch (SQLException e) {
      throw ansi ? undone(e, transaction, ownsTransaction) : requests.failure(e);
    }
    if (transaction.hasSavepoint(start)) {
      requests.runQuietly(RequestKind.READ, () -> transaction.forgetSavepoint(start));
    }
  }

  private SQLException undone(
      SQLException error, Transaction transaction, boolean ownsTransaction) {
    try {
      if (transaction.hasSavepoint(start)) {
        requests.runQuietly(RequestKind.READ, () -> transaction.endAtomicBlock(start, true));
      } else if (ownsTransaction && transaction.isOpen()) {
        requests.runQuietly(RequestKind.READ, transaction::rollback);
      }
    } catch (SQLException e) {
      error.addSuppressed(e);
    }
    return error;
  }

  private static boolean isSetting(Request request) {
    Statement statement = request.parsed().statement();
    return statement instanceof SessionSetting
        || statement instanceof TransactionStatement.SetSession
        || statement instanceof TransactionStatement.SetTransaction;
  }
}
