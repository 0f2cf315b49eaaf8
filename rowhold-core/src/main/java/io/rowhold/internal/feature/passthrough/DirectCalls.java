package io.rowhold.internal.feature.passthrough;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DirectAccess.State;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.DriverReports;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.sql.SQLException;

/**
 * Surrounds a program's calls to the engine's own driver with what Rowhold needs: pending writes go
 * first, open cursors hear of the call, and the watcher sees its waits. It sets no savepoint.
 */
final class DirectCalls {
  private final Connection connection;
  private final Transaction transaction;
  private final DriverReports reports;
  private final DirectAccess access;
  private final DirectTransaction direct;

  DirectCalls(Connection connection, DirectAccess access, DirectTransaction direct) {
    this.connection = connection;
    this.transaction = connection.transaction();
    this.reports = transaction.driverReports();
    this.access = access;
    this.direct = direct;
  }

  /** Tells open cursors of a call in a transaction of its own, since they may take locks. */
  boolean forewarn(NativeText text) throws SQLException {
    return connection.atomically(
        () -> {
          connection.forewarn(Change.ofNative(text.sql()));
          return true;
        });
  }

  /** Makes a call, and reports to the transaction what it did. */
  <T> T run(NativeText text, boolean autoCommit, boolean forewarned, Work<T> call)
      throws SQLException {
    return reports.asOneCall(() -> runAndReport(text, autoCommit, forewarned, call));
  }

  private <T> T runAndReport(NativeText text, boolean autoCommit, boolean forewarned, Work<T> call)
      throws SQLException {
    Effect effect = text.effect();
    boolean failed = access.state() == State.FAILED;
    // Whether the driver commits the call by itself.
    boolean automatic = autoCommit && !transaction.isOpen();
    prepare(text, failed, forewarned);
    T result;
    try {
      result = reports.call(() -> access.run(effect, call::run));
    } catch (SQLException e) {
      throw failure(e, effect, autoCommit, automatic);
    } catch (RuntimeException | Error e) {
      settle(effect, autoCommit, automatic, false);
      throw e;
    }
    switch (effect) {
      case QUERY, WRITE, CHARACTERISTICS, DEFINITION -> reports.besideCall(() -> announce(text));
      case COMMIT, ROLLBACK -> {
        direct.end(effect == Effect.COMMIT && !failed, false);
        transaction.forgetError();
      }
      case SAVEPOINT -> direct.savepointSet(text.bareName());
      case ROLLBACK_TO -> direct.rolledBackTo(text.bareName());
      case RELEASE -> direct.released(text.bareName());
      case BEGIN, MIXED -> {}
    }
    settle(effect, autoCommit, automatic, true);
    return result;
  }

  /**
   * Makes a call that is undone alone if it fails, as auto-commit promises, though a cursor holds
   * the transaction.
   */
  <T> T runBesideCursor(NativeText text, Work<T> call) throws SQLException {
    Effect effect = text.effect();
    try {
      return connection.change(
          Change.ofNative(text.sql()),
          () -> {
            access.prepare(effect, text.sql());
            T result = access.run(effect, call::run);
            if (effect == Effect.DEFINITION) {
              connection.announce(Change.DEFINITION);
            }
            return result;
          });
    } catch (SQLException e) {
      throw asDriverGaveIt(e);
    }
  }

  private void prepare(NativeText text, boolean failed, boolean forewarned) throws SQLException {
    Effect effect = text.effect();
    boolean spoilt = transaction.wasEndedByError() || (failed && direct.hasConstructs());
    if (effect == Effect.COMMIT && spoilt) {
      transaction.rollback();
      throw Condition.COMMIT_AFTER_ROLLBACK.error(
          "An earlier error ended the transaction, so all of it was rolled back, not committed. Run the whole transaction again.");
    }
    if (effect == Effect.MIXED && (spoilt || direct.hasConstructs())) {
      throw Condition.NOT_SUPPORTED.error(
          "Rowhold has a part in this transaction, so BEGIN, COMMIT, ROLLBACK and savepoints can't come among other statements. Send each by itself.");
    }
    if (failed || effect == Effect.ROLLBACK || effect == Effect.ROLLBACK_TO) {
      return;
    }
    if (effect != Effect.COMMIT) {
      direct.prepareForStatement();
    } else if (transaction.isOpen()) {
      reports.prepareForCommit();
    } else {
      return;
    }
    reports.besideCall(
        () -> {
          if (!forewarned && (!effect.steersTransaction() || effect == Effect.MIXED)) {
            connection.forewarn(Change.ofNative(text.sql()));
          }
          // What is queued must not outlive a savepoint that Rowhold doesn't know.
          access.prepare(
              effect == Effect.RELEASE && !transaction.hasSavepoint(text.bareName())
                  ? Effect.MIXED
                  : effect,
              text.sql());
        });
  }

  private void announce(NativeText text) throws SQLException {
    Change.Kind kind =
        text.effect() == Effect.DEFINITION ? Change.Kind.DEFINITION : Change.Kind.UNKNOWN;
    connection.announce(Change.ofNative(kind, text.sql()));
  }

  private SQLException failure(
      SQLException error, Effect effect, boolean autoCommit, boolean automatic) {
    if (!Condition.of(error).rollsBackTransaction()) {
      settle(effect, autoCommit, automatic, false);
      return asDriverGaveIt(error);
    }
    if (automatic && access.state() == State.IDLE && !Condition.CONNECTION_LOST.is(error)) {
      direct.end(false, true);
      return error;
    }
    reports.began(false);
    try {
      access.setAutoCommit(false);
    } catch (SQLException e) {
      error.addSuppressed(e);
    }
    SQLException reworded = transaction.abort(error);
    if (autoCommit && effect == Effect.COMMIT) {
      transaction.forgetError();
    } else if (autoCommit) {
      // The program has said BEGIN, so what follows must not commit by itself.
      reports.began(true);
    }
    return asDriverGaveIt(reworded);
  }

  /** Brings the transaction in line with how the call has left the engine's. */
  private void settle(Effect effect, boolean autoCommit, boolean automatic, boolean succeeded) {
    boolean idle = access.state() == State.IDLE;
    if (effect == Effect.MIXED) {
      transaction.noteDefinition();
    }
    boolean mayHaveEnded = automatic || effect == Effect.COMMIT;
    if (transaction.isOpen() && (effect == Effect.MIXED || (idle && mayHaveEnded))) {
      direct.end(succeeded || automatic, automatic);
    }
    if (!idle) {
      reports.began(autoCommit);
    }
  }

  private static SQLException asDriverGaveIt(SQLException error) {
    return (Condition.CANCELLED.is(error) || Condition.CONNECTION_LOST.is(error))
            && error.getCause() instanceof SQLException own
        ? own
        : error;
  }
}
