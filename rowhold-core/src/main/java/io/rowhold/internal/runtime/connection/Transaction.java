package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The transaction of one connection: what an error undoes, savepoints, commit and rollback. */
public final class Transaction {
  private final Connection connection;
  private final Transactions engine;
  private final UndoLog undoLog = new UndoLog();

  private volatile boolean open;
  private int nesting;
  private boolean inStatement;
  private boolean engineHasWork;
  private boolean defined;
  private boolean definitionStays;
  private boolean endedByError;
  private boolean lost;
  private boolean hasOwnWork;
  private Step guard = () -> {};

  Transaction(Connection connection) {
    this.connection = connection;
    this.engine = connection.engine().transactions();
  }

  public boolean isOpen() {
    return open;
  }

  /** Whether BEGIN WORK or BT opened it, which suspends auto-commit. */
  public boolean isExplicit() {
    return nesting > 0;
  }

  public boolean isInStatement() {
    return inStatement;
  }

  public boolean hasSavepoints() {
    return undoLog.hasMarks();
  }

  /** Whether an error rolled a transaction back, and the program has ended none since. */
  public boolean wasEndedByError() {
    return endedByError;
  }

  /** Opens a transaction unless one is open. The engine hears of it with the first statement. */
  public void join() throws SQLException {
    guard.run();
    start();
    hasOwnWork = true;
  }

  /** Opens a transaction unless one is open, for work that is not Rowhold's own. */
  void start() throws SQLException {
    if (!open) {
      requireLink();
      connection.session().admitTransaction(connection);
      open = true;
    }
  }

  /** Opens a transaction, or in Teradata mode one more level of it. */
  void begin() throws SQLException {
    join();
    nesting++;
  }

  /** Ends a level, and commits unless there is another around it. */
  void endLevel() throws SQLException {
    if (nesting > 1) {
      nesting--;
    } else {
      commit(false);
    }
  }

  /**
   * Runs work as one statement: after the writes that were put off, and all or nothing. An error
   * undoes the statement, or the transaction where its condition says so. Inside another statement,
   * the work is just part of that one.
   */
  public <T> T atomically(Work<T> work) throws SQLException {
    if (inStatement) {
      return work.run();
    }
    connection.caller().cancellation().check();
    join();
    // With nothing before it, a statement is undone by a plain rollback, and needs no savepoint.
    vitalStep(this::prepareEngine);
    Transactions.Savepoint savepoint = engineHasWork ? vital(engine::savepoint) : null;
    int undoStart = undoLog.size();
    T result;
    inStatement = true;
    try {
      result = connection.watched(() -> cancellable(work));
    } catch (SQLException e) {
      if (endsTransaction(e)) {
        throw abort(e);
      }
      undoStatement(savepoint, undoStart, e);
      throw e;
    } catch (RuntimeException | Error e) {
      undoStatement(savepoint, undoStart, e);
      throw e;
    } finally {
      inStatement = false;
    }
    engineHasWork = true;
    undoLog.trim();
    if (savepoint != null) {
      vitalStep(() -> engine.release(savepoint));
    }
    return result;
  }

  /**
   * Runs part of a statement that may fail harmlessly.
   *
   * @return empty if it failed with an error that the test accepts, and was undone
   */
  public <T> Optional<T> attempt(Work<T> work, Predicate<SQLException> harmless)
      throws SQLException {
    return atomically(
        () -> {
          Transactions.Savepoint savepoint = engine.savepoint();
          int undoStart = undoLog.size();
          Optional<T> result;
          try {
            result = Optional.of(work.run());
          } catch (SQLException e) {
            if (Condition.CONNECTION_LOST.is(e) || Condition.CANCELLED.is(e) || !harmless.test(e)) {
              throw e;
            }
            engine.rollbackTo(savepoint);
            undone(undoStart);
            result = Optional.empty();
          }
          engine.release(savepoint);
          return result;
        });
  }

  /**
   * Registers a step that reverses a change in memory if the running statement, or a savepoint
   * before it, is rolled back. For a rollback of the whole transaction there is {@link
   * Observer#rolledBack}.
   */
  public void onUndo(Runnable step) {
    if (inStatement || undoLog.hasMarks()) {
      undoLog.add(step);
    }
  }

  /**
   * Sends the writes that were put off and then tidies up. Neither can be cancelled or left half
   * done.
   */
  public void flushThen(Step tidying) throws SQLException {
    vitalStep(
        () -> {
          if (open && !inStatement) {
            prepareEngine();
          }
          tidying.run();
        });
  }

  void setSavepoint(Name name) throws SQLException {
    join();
    Transactions.Savepoint savepoint =
        vital(
            () -> {
              prepareEngine();
              return engine.savepoint();
            });
    engineHasWork = true;
    undoLog.mark(
        name, savepoint, connection.observers().stream().map(Observer::savepoint).toList());
  }

  void rollbackTo(Name name) throws SQLException {
    UndoLog.Mark mark = undoLog.backTo(name);
    vitalStep(() -> engine.rollbackTo(mark.savepoint()));
    returnedTo(mark);
  }

  void returnedTo(UndoLog.Mark mark) {
    undone(mark.steps());
    mark.observers().forEach(Runnable::run);
  }

  void release(Name name) throws SQLException {
    Transactions.Savepoint savepoint = undoLog.release(name).savepoint();
    vitalStep(() -> engine.release(savepoint));
  }

  /** An automatic commit is one that auto-commit makes. */
  public void commit(boolean automatic) throws SQLException {
    requireLink();
    if (open) {
      vitalStep(
          () -> {
            prepareToCommit(automatic);
            if (engineHasWork) {
              cancellable(
                  () -> {
                    engine.commit();
                    return true;
                  });
            }
          });
      ended();
      connection.observers().forEach(observer -> observer.committed(automatic));
    }
    endedByError = false;
  }

  public void rollback() throws SQLException {
    if (definitionStays) {
      connection
          .caller()
          .warn(
              Condition.DDL_STAYS,
              "The rollback did not undo this transaction's DDL, which on the "
                  + connection.environment().engine().name()
                  + " engine takes effect at once. Reverse it with DDL if you need to.");
    }
    if (open) {
      vitalStep(engine::rollback);
      rolledBack();
    }
    endedByError = false;
  }

  /** Rolls back because of an error, and returns the error with words that say so. */
  public SQLException abort(SQLException error) {
    if (!open) {
      return error;
    }
    lost |= Condition.CONNECTION_LOST.is(error) || Condition.COMMIT_OUTCOME_UNKNOWN.is(error);
    try {
      if (!lost) {
        engine.rollback();
      }
    } catch (SQLException e) {
      // The engine may still hold half a transaction, which must never be committed.
      error.addSuppressed(e);
      lost = true;
    }
    rolledBack();
    endedByError = true;
    if (lost) {
      connection.engine().close();
    }
    return Condition.COMMIT_OUTCOME_UNKNOWN.is(error)
        ? error
        : Condition.reworded(
            error,
            error.getMessage()
                + " The transaction on connection '"
                + connection.name()
                + "' was rolled back.");
  }

  /** A write is put off only after one like it has reached the engine, so the engine knows. */
  public boolean hasChanges() {
    try {
      return open && engineHasWork && engine.hasChanges();
    } catch (SQLException e) {
      return true;
    }
  }

  public void forgetError() {
    endedByError = false;
  }

  /** Notes DDL that took effect outside the transaction. */
  public void noteLastingDefinition() {
    definitionStays = true;
  }

  void noteDefinition() {
    defined = true;
    connection.tables().definitionsChanged();
  }

  void abandon() {
    ended();
    lost = true;
  }

  /** Whether Rowhold's own statements have a part in it. */
  boolean hasOwnWork() {
    return hasOwnWork;
  }

  UndoLog undoLog() {
    return undoLog;
  }

  /** Sets a check that may refuse Rowhold's own work before it starts. */
  void guardWith(Step check) {
    guard = check;
  }

  /** Takes over a transaction that the program has begun through the engine's driver. */
  void adopt(boolean explicit) {
    open = true;
    engineHasWork = true;
    nesting = Math.max(nesting, explicit ? 1 : 0);
  }

  /** Notes that the program has ended it through the engine's driver. */
  void endedDirectly(boolean committed, boolean automatic) {
    if (committed) {
      ended();
      connection.observers().forEach(observer -> observer.committed(automatic));
    } else {
      rolledBack();
    }
  }

  /** Runs Rowhold's share of a call to the engine's driver. No savepoint could undo it alone. */
  void besideDirectCall(Step step) throws SQLException {
    inStatement = true;
    try {
      vitalStep(step);
    } finally {
      inStatement = false;
    }
    undoLog.trim();
  }

  void prepareToCommit(boolean automatic) throws SQLException {
    prepareEngine();
    for (Observer observer : connection.observers()) {
      observer.beforeCommit(automatic);
    }
  }

  private void prepareEngine() throws SQLException {
    Settings settings = connection.settings();
    connection.engine().locks().limitWaits(settings.timeout());
    connection.waiter().present(settings.priority(), settings.label(), settings.timeout());
    for (Observer observer : connection.observers()) {
      observer.flush();
    }
  }

  private <T> T cancellable(Work<T> work) throws SQLException {
    return connection.caller().cancellation().allow(connection.engine(), work);
  }

  private boolean endsTransaction(SQLException error) {
    Condition condition = Condition.of(error);
    boolean timeout = condition.number() == Condition.TIMED_OUT.number();
    return condition.rollsBackTransaction()
        && !(timeout && connection.settings().timeoutUndoesStatementOnly());
  }

  private void undoStatement(
      Transactions.@Nullable Savepoint savepoint, int undoStart, Throwable cause)
      throws SQLException {
    try {
      if (savepoint == null) {
        engine.rollback();
      } else {
        engine.rollbackTo(savepoint);
        engine.release(savepoint);
      }
    } catch (SQLException e) {
      e.addSuppressed(cause);
      throw abort(e);
    }
    undone(undoStart);
  }

  private void undone(int undoStart) {
    undoLog.undoTo(undoStart);
    connection.tables().locksFreed();
    if (defined) {
      connection.tables().definitionsChanged();
    }
  }

  private void rolledBack() {
    ended();
    connection.observers().forEach(Observer::rolledBack);
  }

  private void ended() {
    undoLog.clear();
    undone(0);
    connection.settings().transactionEnded();
    open = false;
    nesting = 0;
    hasOwnWork = false;
    engineHasWork = false;
    defined = false;
    definitionStays = false;
  }

  private void requireLink() throws SQLException {
    if (lost) {
      throw Condition.CONNECTION_LOST.error(
          "Connection '"
              + connection.name()
              + "' to "
              + connection.environment()
              + " is lost. DISCONNECT it and connect again.");
    }
  }

  /** Runs work that the transaction can't go on without. */
  private <T> T vital(Work<T> work) throws SQLException {
    try {
      return connection.watched(work);
    } catch (SQLException e) {
      throw abort(e);
    } catch (RuntimeException | Error e) {
      throw abort(Condition.ENGINE_ERROR.error("Rowhold failed: " + e + ".", e));
    }
  }

  void vitalStep(Step step) throws SQLException {
    vital(
        () -> {
          step.run();
          return true;
        });
  }

  /** Work with no result. */
  public interface Step {
    void run() throws SQLException;
  }
}
