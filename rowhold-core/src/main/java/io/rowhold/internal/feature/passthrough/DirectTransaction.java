package io.rowhold.internal.feature.passthrough;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DirectAccess.State;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.DriverReports;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;

/**
 * Keeps a connection's transaction in step with the engine's, which a program in the native dialect
 * begins and ends by itself.
 *
 * <p>A savepoint that Rowhold doesn't know was set in a text of several statements. Such a text is
 * refused once Rowhold has a part in the transaction, so that savepoint is older than all its work.
 */
final class DirectTransaction {

  private final Transaction transaction;
  private final DriverReports reports;
  private final DirectAccess access;
  private boolean engineWasIdle = true;

  DirectTransaction(Connection connection, DirectAccess access) {

    this.transaction = connection.transaction();
    this.access = access;
    this.reports = transaction.driverReports();
    reports.guardWith(this::requireNotFailed);
  }

  /** Learns what the program has done unseen, as with COPY on the unwrapped connection. */
  void catchUp() {
    if (access.state() != State.IDLE) {
      reports.began(false);
    } else if (!engineWasIdle && transaction.isOpen()) {
      end(false, false);
    }
  }

  /** Leaves the driver as the program expects to find it. */
  void handBack(boolean autoCommit) throws SQLException {
    engineWasIdle = access.state() == State.IDLE;
    access.setAutoCommit(autoCommit && !transaction.isOpen());
  }

  void end(boolean committed, boolean automatic) {
    access.noteEnd();
    if (committed) {
      reports.committed(automatic);
    } else {
      reports.rolledBack();
    }
  }

  void savepointSet(Name name) {
    reports.savepointSet(name, access.noteSavepoint(name));
  }

  void rolledBackTo(Name name) throws SQLException {
    if (transaction.hasSavepoint(name)) {
      reports.rolledBackTo(name, access::noteRollbackTo);
    } else {
      end(false, false);
    }
  }

  void released(Name name) throws SQLException {
    reports.released(name).ifPresent(access::noteRelease);
  }

  private void requireNotFailed() throws SQLException {
    if (access.state() == State.FAILED) {
      throw Condition.ENGINE_ERROR.errorWithState(
          "25P02",
          "An earlier error has aborted the transaction. Roll it back, or to a savepoint.",
          null);
    }
  }
}
