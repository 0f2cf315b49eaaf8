package io.rowhold.internal.feature.job.statement;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.procedure.interpret.StatementRunner;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A job's way into its session. Each call is a request, and the program's code runs between them.
 * It keeps that code from ending a transaction, which would part the job's work from its place.
 */
public final class JobLink implements Observer, AutoCloseable {
  private final Requests requests;
  private final Connection connection;
  private final StatementRunner session;
  private final Consumer<SQLWarning> warnings;
  private final Declarations cursors = new Declarations(null);
  private final long cancelsAtStart;
  private boolean guarding;
  private boolean lost;

  public JobLink(
      Requests requests,
      Connection connection,
      StatementRunner session,
      Consumer<SQLWarning> warnings) {
    this.requests = requests;
    this.connection = connection;
    this.session = session;
    this.warnings = warnings;
    this.cancelsAtStart = connection.caller().cancellation().cancels();
    connection.observe(this);
  }

  public Connection connection() {
    return connection;
  }

  public StatementRunner session() {
    return session;
  }

  public <T> T request(Work<T> work) throws SQLException {
    Transaction.Step watcher = requests.beforeEach(null);
    try {
      return requests.runOn(
          connection,
          RequestKind.CURSOR_WORK,
          warnings,
          () -> {
            requireIntact();
            requests.connections().noteOwnStatement();
            return work.run();
          });
    } finally {
      requests.beforeEach(watcher);
    }
  }

  public void requireNotCancelled() throws SQLException {
    if (connection.caller().cancellation().cancels() != cancelsAtStart) {
      throw Condition.CANCELLED.error(
          "The job was cancelled. What it had not committed is undone.");
    }
  }

  public void step(Transaction.Step step) throws SQLException {
    request(
        () -> {
          step.run();
          return true;
        });
  }

  /** Has a step run before each use of this connection that goes round the job. Null ends that. */
  public void beforeOtherUse(Transaction.@Nullable Step step) {
    requests.beforeEach(
        step == null
            ? null
            : () -> {
              if (connection.equals(requests.connections().currentIfAny())) {
                step.run();
              }
            });
  }

  /** Runs a statement, inside a request. The caller closes its results. */
  public Outcome run(Statement statement, Variables values) throws SQLException {
    if (!connection.equals(requests.connections().currentIfAny())) {
      throw Condition.LEAVING_TRANSACTION.error(
          "The job runs on the connection '"
              + connection.name()
              + "', which is no longer current. Set it again in the code that left it.");
    }
    return session.run(statement, values, cursors);
  }

  /** The same, and reads its first result. */
  public Found read(Statement statement, Variables values) throws SQLException {
    Outcome outcome = run(statement, values);
    outcome.laterResults().forEach(Rows::close);
    try (Rows rows = outcome.rows()) {
      List<@Nullable Object[]> all = new ArrayList<>();
      for (@Nullable Object[] row = rows == null ? null : rows.next();
          row != null;
          row = requireNonNull(rows).next()) {
        all.add(row);
      }
      return new Found(rows == null ? List.of() : rows.columns(), all);
    }
  }

  /** Says whether the job has work in the open transaction that only it may commit. */
  public void guard(boolean on) {
    guarding = on;
    lost = false;
  }

  @Override
  public void beforeCommit(boolean automatic) throws SQLException {
    if (guarding) {
      throw Condition.INSIDE_ATOMIC_BLOCK.error(
          "A job's code can't commit on the job's connection. Use commitEvery, or another connection.");
    }
  }

  @Override
  public void rolledBack() {
    lost = guarding;
  }

  @Override
  public void close() {
    connection.stopObserving(this);
  }

  private void requireIntact() throws SQLException {
    if (lost) {
      throw Condition.COMMIT_AFTER_ROLLBACK.error(
          "The job's transaction was rolled back while its code ran. Let that code throw its errors, and leave rollbacks to the job.");
    }
  }
}
