package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Savepoints go into the ledger. Rollbacks and commits go to the server at once. */
public final class PostgresTransactions implements Transactions {
  /**
   * Finds the writes that Rowhold didn't see, such as a function's. A transaction id alone proves
   * none, since a row lock takes one too.
   */
  private static final String UNSEEN_CHANGES =
      """
      SELECT pg_current_xact_id_if_assigned() IS NOT NULL AND (? OR EXISTS (
        SELECT FROM pg_locks held JOIN pg_class written ON written.oid = held.relation
        WHERE held.pid = pg_backend_pid() AND held.mode = 'RowExclusiveLock' AND written.relkind = 'r'
          AND coalesce(pg_partition_root(written.oid), written.oid)
            <> ALL (CAST(CAST(? AS text[]) AS regclass[]))))
      """;

  private final Pipeline pipeline;
  private final Link link;
  private final Ledger ledger;
  private final AccessMode accessMode;
  private final Undoable<String> preparedId = new Undoable<>();

  public PostgresTransactions(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.link = pipeline.link();
    this.ledger = pipeline.ledger();
    this.accessMode = new AccessMode(pipeline);
  }

  @Override
  public Savepoint savepoint() {
    return ledger.setSavepoint();
  }

  /**
   * A round trip may fail before it has set its savepoint, in a lock that was asked for earlier. A
   * rollback to that savepoint fails with the same error, and the caller must go back further.
   */
  @Override
  public void rollbackTo(Savepoint savepoint) throws SQLException {
    Ledger.Level level = (Ledger.Level) savepoint;
    if (!ledger.isSet(level)) {
      throw Condition.ENGINE_ERROR.errorWithState(
          "3B001", "The savepoint has been released, or its transaction has ended.", null);
    }
    if (level.name != null) {
      Optional<SQLException> earlier = link.lastFailure();
      try {
        command("ROLLBACK TO " + level.name);
      } catch (SQLException e) {
        throw "3B001".equals(e.getSQLState())
            ? earlier.map(error -> Condition.reworded(error, "" + error.getMessage())).orElse(e)
            : e;
      }
    }
    ledger.undoTo(level);
    // The rollback may have undone what the gate sent when the driver was first shared.
    if (pipeline.isShared()) {
      pipeline.share();
    }
  }

  @Override
  public void release(Savepoint savepoint) {
    Ledger.Level level = (Ledger.Level) savepoint;
    if (ledger.isSet(level)) {
      ledger.release(level);
    }
  }

  @Override
  public void commit() throws SQLException {
    Relay relay = link.isIdle() ? null : link.relay();
    String first;
    try {
      prepareToCommit();
      first = relay == null ? null : relay.beforeCommit();
    } catch (SQLException e) {
      try {
        rollback();
      } catch (SQLException failedRollback) {
        e.addSuppressed(failedRollback);
      }
      throw e;
    }
    boolean inDoubtIfLost = !link.isIdle() && !link.driver().isClosed();
    String id = preparedId.get();
    String last =
        id == null
            ? "COMMIT"
            : PostgresDialect.writer().text("PREPARE TRANSACTION ").string(id).toSql().text();
    try {
      if (relay != null && first != null) {
        end(() -> new RelayedCommit(link, relay).make(first, last));
      } else {
        end(id == null ? link.driver()::commit : () -> link.driver().execSQLUpdate(last));
      }
    } catch (SQLException e) {
      if (relay != null && relay.leavesInDoubt(e)) {
        throw Condition.COMMIT_OUTCOME_UNKNOWN.error(
            "A server of the cluster did not confirm the commit, which may or may not have taken effect. Look before you repeat the work.",
            e);
      }
      throw inDoubtIfLost && Condition.CONNECTION_LOST.is(e) ? link.outcomeUnknown(e) : e;
    }
  }

  @Override
  public void prepareAtCommit(String id) throws SQLException {
    pipeline.execute(
        Call.of("SELECT")
            .with(Call.Trait.READS_CATALOG)); // The server may have no transaction yet.
    preparedId.set(id, ledger.scope());
  }

  @Override
  public void rollback() throws SQLException {
    if (link.driver().isClosed() || (link.isIdle() && link.driver().getAutoCommit())) {
      ledger.endTransaction(); // The server has rolled back by itself.
    } else {
      end(link.driver()::rollback);
    }
  }

  @Override
  public boolean hasChanges() throws SQLException {
    boolean seen = ledger.any(scope -> scope.changedData);
    if (seen || link.isIdle() || link.hasFailed() || link.driver().isClosed()) {
      return seen;
    }
    String[] lockedOnly =
        ledger.tablesLocked(Locks.TableLock.INTENT_WRITE).stream()
            .map(PostgresDialect::quote)
            .toArray(String[]::new);
    return pipeline.test(
        Call.of(UNSEEN_CHANGES, ledger.any(scope -> scope.ranNativeStatement), lockedOnly));
  }

  @Override
  public boolean mayBeTakenForIdle() {
    return pipeline.limits().mayBeTakenForIdle();
  }

  @Override
  public void showLife() throws SQLException {
    pipeline.limits().read();
  }

  @Override
  public boolean undoesDefinitions() {
    return true;
  }

  @Override
  public void characterize(@Nullable Boolean readOnly, boolean repeatable) throws SQLException {
    accessMode.apply(readOnly, repeatable);
  }

  @Override
  public boolean readsSnapshot() {
    return accessMode.readsSnapshot();
  }

  @Override
  public boolean refusesWrites() {
    return accessMode.refusesWrites();
  }

  private void prepareToCommit() throws SQLException {
    // The server would turn the COMMIT into a ROLLBACK, and report no error.
    if (link.hasFailed()) {
      throw Condition.COMMIT_AFTER_ROLLBACK.error(
          "An earlier error has spoiled the transaction, so it is rolled back and not committed.",
          link.lastFailure().orElse(null));
    }
    pipeline.announce(Call.of("COMMIT"));
    // Deferred constraints and triggers may wait for locks.
    if (ledger.hasRequestedLocks() || (!link.isIdle() && !ledger.hasAppliedSettings())) {
      pipeline.flush();
    }
  }

  private void command(String sql) throws SQLException {
    perform(() -> link.driver().execSQLUpdate(sql));
  }

  private void end(Step step) throws SQLException {
    try {
      perform(step);
      link.driver().clearWarnings(); // The server's notices would pile up.
    } finally {
      ledger.endTransaction();
      pipeline.tidyIfIdle();
    }
  }

  private void perform(Step step) throws SQLException {
    link.perform(
        Call.of(""),
        Preamble.NONE,
        () -> {
          step.run();
          return true;
        });
  }

  private interface Step {
    void run() throws SQLException;
  }
}
