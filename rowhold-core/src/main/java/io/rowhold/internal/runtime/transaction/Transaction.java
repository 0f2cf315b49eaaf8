package io.rowhold.internal.runtime.transaction;

import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.runtime.transaction.TransactionState.Activity;
import io.rowhold.internal.runtime.transaction.TransactionState.Definitions;
import io.rowhold.internal.runtime.transaction.TransactionState.LastEnd;
import io.rowhold.internal.runtime.transaction.TransactionState.Phase;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The transaction of one connection: statements that are all or nothing, savepoints, commit and
 * rollback. {@link CommitPolicy} says when it ends without the program asking.
 */
public final class Transaction {
  private final TransactionHost host;
  private final Transactions engine;
  private final TransactionState state = new TransactionState();
  private final UndoLog undoLog = new UndoLog();
  private Step guard = () -> {};
  private long statements;

  public Transaction(TransactionHost host, Transactions engine) {
    this.host = host;
    this.engine = engine;
  }

  public boolean isOpen() {
    return state.phase() != Phase.IDLE;
  }

  /** Whether BEGIN WORK or BT opened it, which suspends auto-commit. */
  public boolean isExplicit() {
    return state.levels() > 0;
  }

  public boolean isInStatement() {
    return state.activity() == Activity.IN_STATEMENT;
  }

  /** Whether a statement or a savepoint of it stands. */
  public boolean hasReachedEngine() {
    return engineHasWork();
  }

  public boolean hasSavepoints() {
    return undoLog.hasMarks();
  }

  public boolean hasSavepoint(Name name) {
    return undoLog.has(name);
  }

  /** Whether an error rolled a transaction back, and the program has ended none since. */
  public boolean wasEndedByError() {
    return state.lastEnd() == LastEnd.ERROR;
  }

  /** Where the native dialect reports what the program does through the engine's own driver. */
  public DriverReports driverReports() {
    return new DriverReports(this, host, state, undoLog);
  }

  /** Opens a transaction unless one is open. The engine hears of it with the first statement. */
  public void join() throws SQLException {
    guard.run();
    start();
    state.joinedByRowhold();
  }

  /** Opens a transaction unless one is open, for work that is not Rowhold's own. */
  void start() throws SQLException {
    if (!isOpen()) {
      host.requireLink();
      host.admitTransaction();
      state.begun();
    }
  }

  /** Opens an explicit transaction, or in Teradata mode one more level of it. */
  public void begin() throws SQLException {
    join();
    state.setLevels(state.levels() + 1);
  }

  /** Ends a level, and commits unless there is another around it. */
  void endLevel() throws SQLException {
    if (state.levels() > 1) {
      state.setLevels(state.levels() - 1);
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
    return asStatement(work, true);
  }

  /** Reads the catalog for the next statement, and leaves the engine as if nothing had run. */
  public void lookAhead(Step reading) throws SQLException {
    asStatement(
        () -> {
          reading.run();
          return true;
        },
        engineHasWork());
  }

  private <T> T asStatement(Work<T> work, boolean keeps) throws SQLException {
    if (isInStatement()) {
      return work.run();
    }
    host.checkCancelled();
    statements++;
    join();
    vitalStep(this::prepareForWork);
    // With nothing before it, a statement is undone by a plain rollback, and needs no savepoint.
    Transactions.Savepoint savepoint = engineHasWork() ? vital(engine::savepoint) : null;
    int undoStart = undoLog.size();
    T result;
    state.setActivity(Activity.IN_STATEMENT);
    try {
      result = host.watched(() -> host.cancellable(work));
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
      state.setActivity(Activity.BETWEEN_STATEMENTS);
    }
    if (!keeps) {
      vitalStep(engine::rollback);
      undone(undoStart);
      return result;
    }
    state.reachedEngine();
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

  /** Runs part of a statement, and then gives back its locks and undoes whatever it has changed. */
  public void runAndUndo(Step step) throws SQLException {
    Transactions.Savepoint savepoint = engine.savepoint();
    int undoStart = undoLog.size();
    step.run();
    engine.rollbackTo(savepoint);
    undone(undoStart);
    engine.release(savepoint);
  }

  /**
   * Registers a step that reverses a change in memory if the running statement, or a savepoint
   * before it, is rolled back. For a rollback of the whole transaction there is {@link
   * Observer#rolledBack}.
   */
  public void onUndo(Runnable step) {
    if (isInStatement() || undoLog.hasMarks()) {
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
          if (isOpen() && !isInStatement()) {
            prepareEngine();
          }
          tidying.run();
        });
  }

  /** Sets a savepoint, which replaces an earlier one of its name. */
  public void setSavepoint(Name name) throws SQLException {
    forgetSavepoint(name);
    undoLog.mark(name, newSavepoint(), observersAtSavepoint());
  }

  /** Forgets a savepoint, if there is one, and keeps the later ones. */
  public void forgetSavepoint(Name name) throws SQLException {
    // A loop that sets one savepoint again and again would otherwise pile them up in the engine.
    if (undoLog.isLatest(name)) {
      release(name);
    }
    undoLog.forget(name);
  }

  /** Sets the savepoint of an atomic block, under a name that no program can write. */
  public void beginAtomicBlock(Name name) throws SQLException {
    undoLog.markAtomicBlock(name, newSavepoint(), observersAtSavepoint());
  }

  public void endAtomicBlock(Name name, boolean undo) throws SQLException {
    if (undo) {
      rollbackTo(name);
    }
    release(name);
  }

  /**
   * Forgets the savepoints after one, those of atomic blocks too, so that it can be returned to.
   */
  public void abandonAtomicBlocksAfter(Name name) {
    undoLog.forgetAfter(name);
  }

  public boolean isInAtomicBlock() {
    return undoLog.isInAtomicBlock();
  }

  private Transactions.Savepoint newSavepoint() throws SQLException {
    join();
    Transactions.Savepoint savepoint =
        vital(
            () -> {
              prepareForWork();
              return engine.savepoint();
            });
    state.reachedEngine();
    return savepoint;
  }

  /** Undoes what followed the savepoint, which stays. */
  public void rollbackTo(Name name) throws SQLException {
    UndoLog.Mark mark = undoLog.backTo(name);
    vitalStep(() -> engine.rollbackTo(mark.savepoint()));
    returnedTo(mark);
  }

  void returnedTo(UndoLog.Mark mark) {
    undone(mark.steps());
    mark.observers().forEach(Runnable::run);
  }

  /** Forgets the savepoint and all later ones. */
  public void release(Name name) throws SQLException {
    Transactions.Savepoint savepoint = undoLog.release(name).savepoint();
    vitalStep(() -> engine.release(savepoint));
  }

  /** An automatic commit is one that auto-commit makes. */
  public void commit(boolean automatic) throws SQLException {
    host.requireLink();
    if (isOpen()) {
      vitalStep(
          () -> {
            prepareToCommit(automatic);
            if (engineHasWork()) {
              host.cancellable(
                  () -> {
                    engine.commit();
                    return true;
                  });
            }
          });
      committed(automatic);
    }
    forgetError();
  }

  public void rollback() throws SQLException {
    if (state.definitions() == Definitions.LASTING) {
      host.warnThatDefinitionsStay();
    }
    if (isOpen()) {
      vitalStep(engine::rollback);
      rolledBack();
    }
    forgetError();
  }

  /** For a call that needs nothing of the engine, though without Rowhold it would have. */
  public void keepAlive() throws SQLException {
    if (engineHasWork() && !isInStatement() && engine.mayBeTakenForIdle()) {
      vitalStep(engine::showLife);
    }
  }

  /** How many statements the connection has run. */
  public long statementCount() {
    return statements;
  }

  /** Does what an error does that has ended a statement whose work is undone already. */
  public SQLException fail(SQLException error) {
    return endsTransaction(error) ? abort(error) : error;
  }

  /** Rolls back because of an error, and returns the error with words that say so. */
  public SQLException abort(SQLException error) {
    if (!isOpen()) {
      return error;
    }
    boolean lost =
        Condition.CONNECTION_LOST.is(error) || Condition.COMMIT_OUTCOME_UNKNOWN.is(error);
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
    state.setLastEnd(LastEnd.ERROR);
    if (lost) {
      host.dropLink();
    }
    return Condition.COMMIT_OUTCOME_UNKNOWN.is(error)
        ? error
        : Condition.reworded(
            error,
            error.getMessage()
                + " The transaction on connection '"
                + host.connectionName()
                + "' was rolled back.");
  }

  /**
   * Whether a rollback would discard changes. The first write is never put off, so the engine
   * knows.
   */
  public boolean hasChanges() {
    try {
      return engineHasWork() && engine.hasChanges();
    } catch (SQLException e) {
      return true;
    }
  }

  /** Makes {@link #wasEndedByError} false. */
  public void forgetError() {
    state.setLastEnd(LastEnd.ORDERLY);
  }

  /** Notes DDL that took effect outside the transaction. */
  public void noteLastingDefinition() {
    state.defined(Definitions.LASTING);
  }

  /** Notes DDL, after which what is known of tables is in doubt, and again at each rollback. */
  public void noteDefinition() {
    state.defined(Definitions.UNDOABLE);
    host.definitionsChanged();
  }

  /** Forgets the transaction of a connection that is closing. The engine rolls it back. */
  public void abandon() {
    ended();
  }

  void guardWith(Step check) {
    guard = check;
  }

  /** Whether a feature wants auto-commit to leave the transaction open for now. */
  boolean isHeldOpen() {
    for (Observer observer : host.observers()) {
      if (observer.holdsTransactionOpen()) {
        return true;
      }
    }
    return false;
  }

  /** What takes the observers back to where they are now. */
  List<Runnable> observersAtSavepoint() {
    return host.observers().stream().map(Observer::savepoint).toList();
  }

  void prepareToCommit(boolean automatic) throws SQLException {
    prepareEngine();
    for (Observer observer : host.observers()) {
      observer.beforeCommit(automatic);
    }
  }

  private void prepareForWork() throws SQLException {
    host.characterize();
    prepareEngine();
  }

  private void prepareEngine() throws SQLException {
    host.applySettings();
    for (Observer observer : host.observers()) {
      observer.flush();
    }
  }

  private boolean endsTransaction(SQLException error) {
    Condition condition = Condition.of(error);
    boolean timeout = condition.number() == Condition.TIMED_OUT.number();
    return condition.rollsBackTransaction() && !(timeout && host.timeoutUndoesStatementOnly());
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
    host.locksFreed();
    if (state.definitions() != Definitions.NONE) {
      host.definitionsChanged();
    }
  }

  void committed(boolean automatic) {
    ended();
    host.observers().forEach(observer -> observer.committed(automatic));
  }

  void rolledBack() {
    ended();
    host.observers().forEach(Observer::rolledBack);
  }

  private void ended() {
    undoLog.clear();
    undone(0);
    host.transactionEnded();
    state.ended();
  }

  private boolean engineHasWork() {
    return state.phase() == Phase.AT_ENGINE;
  }

  /** Runs work whose failure rolls the transaction back. */
  private <T> T vital(Work<T> work) throws SQLException {
    try {
      return host.watched(work);
    } catch (SQLException e) {
      throw abort(e);
    } catch (RuntimeException | Error e) {
      throw abort(Condition.ENGINE_ERROR.error("Rowhold failed: " + e + ".", e));
    }
  }

  /** Runs a step between statements. If it fails, the transaction is rolled back. */
  public void vitalStep(Step step) throws SQLException {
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
