package io.rowhold.internal.feature.passthrough;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DirectAccess.State;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.DriverReports;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Keeps a connection's transaction in step with the engine's, which a program begins and ends by
 * itself in the native dialect, or once it has unwrapped the driver's connection.
 *
 * <p>A savepoint that Rowhold doesn't know was set in a text of several statements. Such a text is
 * refused once Rowhold has a part in the transaction, so that savepoint is older than all its work.
 */
public final class DirectTransaction implements Requests.DriverSharing {
  private final Connection connection;
  private final Transaction transaction;
  private final DriverReports reports;
  private final DirectAccess access;
  private boolean engineWasIdle = true;
  private boolean servingResultSet;
  private boolean hasConstructs;

  /** Whether Rowhold has nothing to send, since only the driver has run since it last did. */
  private boolean prepared;

  DirectTransaction(Connection connection, DirectAccess access) {
    this.connection = connection;
    this.transaction = connection.transaction();
    this.access = access;
    this.reports = transaction.driverReports();
    reports.guardWith(this::requireNotFailed);
  }

  /** Readies a connection for work that Rowhold won't see. Synchronize on the requests. */
  public static void expose(Requests requests, Connection connection) throws SQLException {
    requests.runOn(
        connection,
        RequestKind.READ,
        Requests.UNHEARD,
        () -> {
          connection.expose();
          return true;
        });
    Optional<DirectAccess> access = connection.engine().directAccess();
    if (access.isPresent() && !requests.sharesDriverOf(connection)) {
      DirectTransaction transaction = new DirectTransaction(connection, access.get());
      requests.shareDriver(connection, transaction);
      transaction.takeOver();
      transaction.handBack();
    }
  }

  @Override
  public void takeOver() throws SQLException {
    catchUp();
    hasConstructs |= !servingResultSet;
    prepared = false;
    access.setAutoCommit(false);
  }

  /** Opens a transaction unless one is open, and sends what Rowhold has put off. */
  void prepareForStatement() throws SQLException {
    if (prepared && access.keepsSettings()) {
      reports.openTransaction();
    } else {
      reports.prepareForStatement();
      // What was set for one transaction must be set back after it.
      prepared = !connection.settings().areSetForTransaction();
    }
  }

  void setServingResultSet(boolean serving) {
    servingResultSet = serving;
  }

  /** Whether the program has used a construct of Rowhold's in this transaction. */
  boolean hasConstructs() {
    return hasConstructs && reports.hasOwnWork();
  }

  /** Learns what the program has done unseen, as with COPY on the unwrapped connection. */
  void catchUp() {
    if (access.state() != State.IDLE) {
      reports.began(false);
    } else if (!engineWasIdle && transaction.isOpen()) {
      connection.tellObservers(Observer::endedUnseen);
      end(false, false);
    }
    hasConstructs &= transaction.isOpen();
    if (connection.isExposed()) {
      connection.tellObservers(Observer::mayHaveMissedWork);
    }
  }

  @Override
  public void handBack() throws SQLException {
    if (connection.isExposed()
        && connection.commitPolicy().waitsForCursor(transaction)
        && transaction.isOpen()
        && access.state() != State.FAILED) {
      // What the program does unseen must commit by itself, so no cursor may hold locks.
      transaction.commit(true);
    }
    engineWasIdle = access.state() == State.IDLE;
    access.setAutoCommit(connection.commitPolicy().autoCommit() && !transaction.isOpen());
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
    boolean known = transaction.hasSavepoint(name);
    reports.released(name).ifPresent(savepoint -> access.noteRelease(savepoint, !known));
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
