package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.data.Formula;
import io.rowhold.internal.feature.procedure.SqlStep.Done;
import io.rowhold.internal.runtime.connection.Caller;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a procedure or a block, and its way to the session. */
final class Activation implements AutoCloseable {
  private final Services services;
  private final Calls calls;
  private final StatementRunner session;
  private final Frame frame;
  private final Status status;
  private final DynamicSql dynamicSql = new DynamicSql(this);
  private final ResultSets resultSets = new ResultSets();

  /** Set where the run is part of a statement, as when a counter draws from a procedure. */
  private final @Nullable Transaction enclosing;

  /** A block sees the variables and cursors of its session. */
  Activation(
      Services services,
      Calls calls,
      StatementRunner session,
      Variables outer,
      @Nullable Declarations cursors) {
    this.services = services;
    this.calls = calls;
    this.session = session;
    this.frame = new Frame(outer, cursors, null, services.connections().caller().mode());
    this.status = new Status(frame);
    Connection current = services.connections().currentIfAny();
    this.enclosing =
        current != null && current.transaction().isInStatement() ? current.transaction() : null;
  }

  /** The run of a procedure that this one calls, which sees nothing of it. */
  Activation callee() {
    return new Activation(services, calls, session, Arguments.NONE, null);
  }

  Services services() {
    return services;
  }

  Caller caller() {
    return services.connections().caller();
  }

  Frame frame() {
    return frame;
  }

  Status status() {
    return status;
  }

  DynamicSql dynamicSql() {
    return dynamicSql;
  }

  ResultSets resultSets() {
    return resultSets;
  }

  /** Runs the body. The error that ends it is a {@link Raised}. */
  void run(ControlStatement.Step body, Frame scope) throws SQLException {
    try {
      new Compiler(this, scope, new Handlers(null, this)).steps(List.of(body)).run();
    } catch (Handlers.Unhandled e) {
      throw e.condition;
    }
  }

  Formula formula(Expression expression, Variables variables) throws SQLException {
    return formula(expression, null, variables);
  }

  /** With a target, the value is converted for that variable. */
  Formula formula(Expression expression, @Nullable Expression target, Variables variables)
      throws SQLException {
    Formula formula = services.calculator().formula(expression, target, variables);
    return enclosing == null
        ? formula
        : () -> guarded(() -> Optional.ofNullable(formula.compute())).orElse(null);
  }

  Done sql(Statement statement, Variables variables, Declarations cursors) throws SQLException {
    if (statement instanceof ProcedureStatement.Call call) {
      if (call.dynamicText() != null) {
        return dynamicSql.immediately(call.dynamicText(), variables, cursors);
      }
      calls.call(call, variables, this, false);
      return Done.NOTHING;
    }
    if (enclosing != null
        && (statement instanceof TransactionStatement
            || statement instanceof ConnectionStatement)) {
      throw Condition.NOT_SUPPORTED.error(
          "A procedure that runs inside a statement can't steer transactions or connections. Leave that to its caller.");
    }
    Outcome outcome = guarded(() -> delegate(statement, variables, cursors));
    outcome.results().forEach(Rows::close);
    return new Done(outcome.count(), outcome.count() == 0 && looksForRows(statement));
  }

  /** Runs several statements, each with its variables. Writes and DDL stand or fall together. */
  Done together(List<Statement> statements, IntFunction<Variables> variables, Declarations cursors)
      throws SQLException {
    Work<Done> all =
        () -> {
          Done total = new Done(0, !statements.isEmpty());
          for (int i = 0; i < statements.size(); i++) {
            Done done = sql(statements.get(i), variables.apply(i), cursors);
            total =
                new Done(total.rows() + done.rows(), total.foundNothing() && done.foundNothing());
          }
          return total;
        };
    boolean atomic =
        statements.size() > 1
            && statements.stream()
                .allMatch(each -> each instanceof DataStatement || each instanceof Definition);
    return atomic ? guarded(() -> services.connections().current().atomically(all)) : all.run();
  }

  Outcome delegate(Statement statement, Variables variables, Declarations cursors)
      throws SQLException {
    return session.run(statement, variables, cursors);
  }

  /** Inside a statement, work is undone by itself only if it has a savepoint of its own. */
  <T> T guarded(Work<T> work) throws SQLException {
    if (enclosing == null) {
      return work.run();
    }
    List<SQLException> failure = new ArrayList<>();
    Optional<T> result = enclosing.attempt(work, failure::add);
    return result.orElseThrow(() -> failure.get(0));
  }

  /**
   * A handler could keep a cancelled request running. And inside a statement, a transaction is
   * rolled back only once the error has ended that statement.
   */
  boolean mayHandle(SQLException error) {
    return !Condition.CANCELLED.is(error)
        && (enclosing == null || !Condition.of(error).rollsBackTransaction());
  }

  @Override
  public void close() {
    resultSets.close();
  }

  private static boolean looksForRows(Statement statement) {
    return statement instanceof DataStatement.Select
        || statement instanceof DataStatement.Update
        // This is what UPDATE ... FROM is read as.
        || (statement instanceof DataStatement.Merge merge
            && merge.actions().stream().allMatch(DataStatement.MergeUpdate.class::isInstance))
        || statement instanceof DataStatement.Delete
        || statement instanceof CursorStatement.Fetch
        || statement instanceof CursorStatement.Refetch
        || statement instanceof CursorStatement.Write;
  }
}
