package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.data.Formula;
import io.rowhold.internal.feature.procedure.ir.Program;
import io.rowhold.internal.feature.procedure.store.StoredProcedure;
import io.rowhold.internal.runtime.connection.Caller;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.NoData;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.observe.Profile;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a procedure or a block, and its way to the session. */
public final class Activation implements AutoCloseable {
  private final Calls calls;
  private final StatementRunner session;
  private final Program program;
  private final @Nullable StoredProcedure procedure;
  private final Frame frame;
  private final Status status;
  private final DynamicSql dynamicSql = new DynamicSql(this);
  private final ResultSets resultSets = new ResultSets();
  private final AtomicBlocks atomicBlocks;
  private final boolean callerHasHandlers;
  private boolean repeated;

  /** Set where the run is part of a statement, as when a counter draws from a procedure. */
  private final @Nullable Transaction enclosing;

  /** A block sees the variables and cursors of its session. */
  Activation(
      Calls calls,
      StatementRunner session,
      Program program,
      Variables outer,
      @Nullable Declarations cursors) {
    this(calls, session, program, null, outer, cursors, false);
  }

  private Activation(
      Calls calls,
      StatementRunner session,
      Program program,
      @Nullable StoredProcedure procedure,
      Variables outer,
      @Nullable Declarations cursors,
      boolean callerHasHandlers) {
    this.calls = calls;
    this.session = session;
    this.program = program;
    this.procedure = procedure;
    this.frame = new Frame(program, outer, cursors, caller().mode());
    this.status = new Status(frame);
    this.atomicBlocks = new AtomicBlocks(services().connections());
    this.callerHasHandlers = callerHasHandlers;
    Connection current = services().connections().currentIfAny();
    this.enclosing =
        current != null && current.transaction().isInStatement() ? current.transaction() : null;
  }

  /** The run of a procedure that this one calls, which sees nothing of it. */
  public Activation callee(StoredProcedure called) {
    Profile profile = caller().runWatch().profile();
    if (profile != null) {
      profile.noteSource(called.tree().procedure().toString(), 1, called.tree().source());
    }
    return new Activation(
        calls, session, Program.of(called.tree()), called, Arguments.NONE, null, hasHandlers());
  }

  public Services services() {
    return calls.services();
  }

  public Calls calls() {
    return calls;
  }

  public Caller caller() {
    return services().connections().caller();
  }

  public Program program() {
    return program;
  }

  /** Null for a block. */
  public @Nullable StoredProcedure procedure() {
    return procedure;
  }

  public Frame frame() {
    return frame;
  }

  public Status status() {
    return status;
  }

  public AtomicBlocks atomicBlocks() {
    return atomicBlocks;
  }

  public boolean isPartOfStatement() {
    return enclosing != null;
  }

  /** Whether an error that ends this run may still meet a handler. */
  public boolean callerHasHandlers() {
    return callerHasHandlers;
  }

  /**
   * Whether MESSAGE_TEXT may have other words than the interpreter's, which lets a block foresee
   * errors.
   */
  public boolean acceptsAnyWords() {
    return repeated;
  }

  /** Whether a routine is sure to have a row at hand for each FETCH inside an atomic block. */
  public boolean getsWholeTurns() {
    return repeated;
  }

  /** It is that of a {@link RepeatedBlock}. */
  void markRepeated() {
    repeated = true;
  }

  DynamicSql dynamicSql() {
    return dynamicSql;
  }

  ResultSets resultSets() {
    return resultSets;
  }

  Formula formula(Expression expression, Variables variables) throws SQLException {
    return formula(expression, null, variables);
  }

  /** With a target, the value is converted for that variable. */
  Formula formula(Expression expression, @Nullable Expression target, Variables variables)
      throws SQLException {
    Formula formula = services().calculator().formula(expression, target, variables);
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
    } else if (statement.steersTransaction() && atomicBlocks.isAnyOpen()) {
      throw Condition.insideAtomicBlock();
    }
    Outcome outcome = guarded(() -> delegate(statement, variables, cursors));
    outcome.results().forEach(Rows::close);
    return new Done(outcome.count(), outcome.count() == 0 && NoData.inProcedure(statement));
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
                .allMatch(
                    each ->
                        each instanceof DataStatement
                            || each instanceof Definition
                            || each instanceof NativeStatement
                            || each instanceof TransactionStatement.Abort);
    return atomic ? guarded(() -> services().connections().current().atomically(all)) : all.run();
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
   * A handler could keep a cancelled request running. Inside a statement, a transaction is rolled
   * back only once the error has ended that statement. And a caller's atomic block must not go on
   * without its first part.
   */
  boolean mayHandle(SQLException error) {
    return !Condition.CANCELLED.is(error)
        && (enclosing == null || !Condition.of(error).rollsBackTransaction())
        && !atomicBlocks.hasCallerLostOne();
  }

  @Override
  public void close() {
    resultSets.close();
  }

  private boolean hasHandlers() {
    return callerHasHandlers || program.hasHandlers();
  }
}
