package io.rowhold.internal.runtime.transaction;

import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps a transaction in step with the engine's when a program also works through the engine's own
 * driver. The methods named in the past tense record what that driver has done, and call no engine.
 */
public final class DriverReports {
  private final Transaction transaction;
  private final TransactionHost host;
  private final TransactionState state;
  private final UndoLog undoLog;

  DriverReports(
      Transaction transaction, TransactionHost host, TransactionState state, UndoLog undoLog) {
    this.transaction = transaction;
    this.host = host;
    this.state = state;
    this.undoLog = undoLog;
  }

  /** Sets a check that may refuse Rowhold's own work before it starts. */
  public void guardWith(Transaction.Step check) {
    transaction.guardWith(check);
  }

  /** Whether Rowhold's own statements have a part in the transaction. */
  public boolean hasOwnWork() {
    return state.workers() == TransactionState.Workers.ROWHOLD_TOO;
  }

  /** Opens a transaction unless one is open, and sends the writes that were put off. */
  public void prepareForStatement() throws SQLException {
    transaction.start();
    transaction.flushThen(() -> {});
  }

  /** The same where Rowhold has done nothing since the driver's last statement. */
  public void openTransaction() throws SQLException {
    transaction.start();
  }

  /** Lets the watcher of waits take the work for one call, which costs less than several. */
  public <T> T asOneCall(Work<T> work) throws SQLException {
    return host.watched(work);
  }

  /** Does all that Rowhold must do before the driver commits. */
  public void prepareForCommit() throws SQLException {
    transaction.vitalStep(() -> transaction.prepareToCommit(false));
  }

  /** Makes a call to the driver, where a cancel and the watcher of waits can reach it. */
  public <T> T call(Work<T> call) throws SQLException {
    return host.watched(() -> host.cancellable(call));
  }

  /**
   * Runs Rowhold's work before or after a call. If it fails the transaction is rolled back, since
   * no savepoint stands before the call.
   */
  public void besideCall(Transaction.Step step) throws SQLException {
    state.setActivity(TransactionState.Activity.IN_STATEMENT);
    try {
      transaction.vitalStep(step);
    } finally {
      state.setActivity(TransactionState.Activity.BETWEEN_STATEMENTS);
    }
    undoLog.trim();
  }

  /** The engine has a transaction open. It is explicit if BEGIN has suspended auto-commit. */
  public void began(boolean explicit) {
    state.begun();
    state.reachedEngine();
    state.setLevels(Math.max(state.levels(), explicit ? 1 : 0));
  }

  public void committed(boolean automatic) {
    transaction.committed(automatic);
  }

  public void rolledBack() {
    transaction.rolledBack();
  }

  /** As in the engine, the savepoint only hides an earlier one of its name. */
  public void savepointSet(Name name, Transactions.Savepoint savepoint) {
    undoLog.markAgain(name, savepoint, transaction.observersAtSavepoint());
  }

  /** Oldest first. */
  public List<Name> latestSavepoints(int most) {
    return undoLog.latest(most);
  }

  /** The savepoint must be known. The listener hears of it before the observers go back. */
  public void rolledBackTo(Name name, Consumer<Transactions.Savepoint> listener)
      throws SQLException {
    UndoLog.Mark mark = undoLog.backTo(name);
    listener.accept(mark.savepoint());
    transaction.returnedTo(mark);
  }

  /**
   * A savepoint that is not known is older than all that are, so they go with it.
   *
   * @return the oldest known savepoint that is now gone
   */
  public Optional<Transactions.Savepoint> released(Name name) throws SQLException {
    return (undoLog.has(name) ? Optional.of(undoLog.release(name)) : undoLog.releaseAll())
        .map(UndoLog.Mark::savepoint);
  }
}
