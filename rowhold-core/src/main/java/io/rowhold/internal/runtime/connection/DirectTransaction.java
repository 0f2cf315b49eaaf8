package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DirectAccess.State;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Keeps a connection's transaction in step with the engine's, which a program in the native dialect
 * begins and ends by itself.
 *
 * <p>A savepoint that Rowhold doesn't know was set in a text of several statements. Such a text is
 * refused once Rowhold has a part in the transaction, so that savepoint is older than all its work.
 */
public final class DirectTransaction {
  private final Connection connection;
  private final Transaction transaction;
  private final DirectAccess access;
  private boolean engineWasIdle = true;

  public DirectTransaction(Connection connection, DirectAccess access) {
    this.connection = connection;
    this.transaction = connection.transaction();
    this.access = access;
    transaction.guardWith(this::requireNotFailed);
  }

  /** Learns what the program has done unseen, as with COPY on the unwrapped connection. */
  public void catchUp() {
    if (access.state() != State.IDLE) {
      transaction.adopt(false);
    } else if (!engineWasIdle && transaction.isOpen()) {
      end(false, false);
    }
  }

  /** Leaves the driver as the program expects to find it. */
  public void handBack(boolean autoCommit) throws SQLException {
    engineWasIdle = access.state() == State.IDLE;
    access.setAutoCommit(autoCommit && !transaction.isOpen());
  }

  void end(boolean committed, boolean automatic) {
    access.noteEnd();
    transaction.endedDirectly(committed, automatic);
  }

  void savepointSet(Name name) {
    transaction
        .undoLog()
        .markAgain(
            name,
            access.noteSavepoint(name),
            connection.observers().stream().map(Observer::savepoint).toList());
  }

  void rolledBackTo(Name name) throws SQLException {
    if (transaction.undoLog().has(name)) {
      UndoLog.Mark mark = transaction.undoLog().backTo(name);
      access.noteRollbackTo(mark.savepoint());
      transaction.returnedTo(mark);
    } else {
      end(false, false);
    }
  }

  void released(Name name) throws SQLException {
    UndoLog log = transaction.undoLog();
    Optional<UndoLog.Mark> first =
        log.has(name) ? Optional.of(log.release(name)) : log.releaseAll();
    first.ifPresent(mark -> access.noteRelease(mark.savepoint()));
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
