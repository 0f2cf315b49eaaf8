package io.rowhold.internal.feature.procedure.server;

import io.rowhold.internal.engine.Shards;
import io.rowhold.internal.feature.cursor.WholeWrite;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.interpret.Frame;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.StatusUse;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.support.observe.Observe;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a FOR loop whose body is one write through its cursor as one searched write, on a cluster.
 */
record SingleStatement(Loop loop, Activation run, Workplace place) {
  private record Found(WholeWrite write, WholeWrite.Bound bound) {}

  /**
   * It never waits, and is undone after an error: the turns then show which row is to blame.
   *
   * @return the number of rows; empty if the loop is still to be run
   */
  Optional<Long> attempt() throws SQLException {
    Connection connection = place.connection();
    if (body() == null
        || run.caller().runWatch().profile() != null
        || connection.commitPolicy().commitsEachStatementNow()) {
      return Optional.empty();
    }
    Work<Optional<Long>> write =
        () -> {
          connection.engine().locks().limitWaits(Duration.ZERO);
          Optional<Found> found = find();
          return found.isEmpty()
              ? Optional.empty()
              : Optional.of(found.get().write.run(found.get().bound));
        };
    return connection
        .commitPolicy()
        .step(
            () ->
                connection.atomically(
                    () -> connection.transaction().attempt(write, this::leaveToTurns)))
        .flatMap(Function.identity());
  }

  /** Call it inside a statement. */
  boolean isPossible() throws SQLException {
    return find().isPresent();
  }

  private boolean leaveToTurns(SQLException error) {
    Observe.retry("statement", "at " + loop.position(), error);
    return !Condition.NODE_LOST.is(error);
  }

  private Optional<Found> find() throws SQLException {
    Step body = body();
    CursorDeclaration rows = loop.rows();
    if (body == null || rows == null) {
      return Optional.empty();
    }
    Frame frame = run.frame();
    Optional<WholeWrite> whole =
        place.cursors().whole(frame.declaration(rows), run.services().cursors().rules());
    if (whole.isEmpty()) {
      return Optional.empty();
    }
    Frame.Row row = frame.declareRow(rows, whole.get().columns());
    CursorStatement.Write write =
        (CursorStatement.Write) ((Instruction.Execute) body.instruction()).statement();
    return whole
        .get()
        .bind(write, frame.variables(body.scope()), row.variables())
        .map(bound -> new Found(whole.get(), bound));
  }

  /** Null unless that is the only step, each turn would run it alike, and the engine has shards. */
  private @Nullable Step body() {
    Step step = run.program().onlyStepOf(loop);
    if (step == null
        || loop.rows() == null
        || run.caller().mode() != SessionMode.ANSI
        || place.connection().engine().ability(Shards.class).isEmpty()) {
      return null;
    }
    return step.instruction() instanceof Instruction.Execute execute
            && execute.statement() instanceof CursorStatement.Write write
            && loop.rows().equals(step.region().cursor(write.cursor()))
            && !StatusUse.mentions(write)
        ? step
        : null;
  }
}
