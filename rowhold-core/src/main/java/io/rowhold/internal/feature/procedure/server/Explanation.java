package io.rowhold.internal.feature.procedure.server;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.feature.procedure.blocks.Blocks;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.store.StoredProcedure;
import io.rowhold.internal.feature.procedure.translate.Circumstances;
import io.rowhold.internal.feature.procedure.translate.Obstacle;
import io.rowhold.internal.feature.procedure.translate.Remark;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.feature.procedure.translate.Translator;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * EXPLAIN: says for each loop of a program, and of the procedures that it calls, how it would run.
 */
final class Explanation {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("procedure", DataType.TEXT, true),
          new ResultColumn("line", DataType.INTEGER, false),
          new ResultColumn("loop", DataType.TEXT, false),
          new ResultColumn("way", DataType.TEXT, false),
          new ResultColumn("reason", DataType.TEXT, true));

  private final Connection connection;
  private final @Nullable Workplace place;
  private final LoopWay allowed;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final Set<QualifiedName> explained = new HashSet<>();

  private record Verdict(String way, List<String> reasons) {
    Verdict(LoopWay way, List<String> reasons) {
      this(way.name().toLowerCase(Locale.ROOT), reasons);
    }

    static Verdict interpreter(String reason) {
      return new Verdict(LoopWay.INTERPRETER, List.of(reason));
    }
  }

  private Explanation(Connection connection, @Nullable Workplace place, LoopWay allowed) {
    this.connection = connection;
    this.place = place;
    this.allowed = allowed;
  }

  /** The place is null if no loop goes to the server. */
  static Outcome of(
      Activation run, Connection connection, @Nullable Workplace place, LoopWay allowed)
      throws SQLException {
    Explanation explanation = new Explanation(connection, place, allowed);
    Name home = run.caller().homeSchema();
    boolean alone = connection.isUntouched();
    try {
      explanation.explain(run, home);
    } finally {
      run.caller().setHomeSchema(home);
    }
    if (alone) {
      connection.transaction().rollback();
    }
    return Outcome.of(COLUMNS, explanation.rows);
  }

  private void explain(Activation run, @Nullable Name home) throws SQLException {
    StoredProcedure procedure = run.procedure();
    if (procedure != null && !explained.add(procedure.name())) {
      return;
    }
    run.caller().setHomeSchema(procedure == null ? home : procedure.home());
    for (Instruction.Turn turn : run.program().all(Instruction.Turn.class)) {
      Verdict verdict = verdict(turn.loop(), run);
      rows.add(
          new @Nullable Object[] {
            procedure == null ? null : procedure.tree().procedure().toString(),
            turn.loop().position().line(),
            turn.loop().keyword(),
            verdict.way,
            verdict.reasons.isEmpty() ? null : String.join("; ", verdict.reasons)
          });
    }
    List<StoredProcedure> called = new ArrayList<>();
    for (Instruction.Execute execute : run.program().all(Instruction.Execute.class)) {
      if (execute.statement() instanceof ProcedureStatement.Call call) {
        Optional.ofNullable(run.calls().stored(call.procedure())).ifPresent(called::add);
      }
    }
    for (StoredProcedure callee : called) {
      explain(run.callee(callee), home);
    }
  }

  private Verdict verdict(Loop loop, Activation run) throws SQLException {
    Workplace server = place;
    if (server == null) {
      return Verdict.interpreter(
          allowed == LoopWay.INTERPRETER
              ? "the option loops says so"
              : "the "
                  + connection.environment().engine().name()
                  + " engine runs in this process, so there is no round trip to save");
    }
    Circumstances now = Circumstances.of(server, run, run.program().nestAt(loop.head().address()));
    Circumstances expected = run.program().isAfterBt(loop.head().address()) ? now.insideBt() : now;
    List<SQLException> failure = new ArrayList<>();
    return connection
        .transaction()
        .attempt(
            () -> {
              try {
                connection.engine().locks().limitWaits(Duration.ZERO);
                ExpectedCursors open = new ExpectedCursors(loop, run, server);
                boolean isOneStatement =
                    allowed == LoopWay.AUTO
                        && !expected.commitsEachStatement()
                        && new SingleStatement(loop, run, server).isPossible();
                return isOneStatement
                    ? new Verdict("statement", List.of())
                    : verdict(Translator.translate(loop, run, server, expected, open));
              } catch (Obstacle tooLarge) {
                return Verdict.interpreter("the loop " + tooLarge.reason());
              }
            },
            failure::add)
        .orElseGet(
            () ->
                Verdict.interpreter(
                    "line "
                        + loop.position().line()
                        + " can't be prepared now: "
                        + failure.get(0).getMessage()));
  }

  private Verdict verdict(Translation translation) throws SQLException {
    List<String> reasons =
        new ArrayList<>(
            translation.obstacles().stream()
                .sorted(Comparator.comparingInt(Remark::line))
                .map(Remark::toString)
                .toList());
    if (!translation.savesTrips()) {
      return reasons.isEmpty()
          ? Verdict.interpreter("it needs nothing of the engine")
          : new Verdict(LoopWay.INTERPRETER, reasons);
    }
    reasons.replaceAll(reason -> reason + ", which the interpreter does");
    Optional<String> dependence =
        allowed == LoopWay.ROUTINE
            ? Optional.of("the option loops says so")
            : Blocks.obstacle(translation, requireNonNull(place)).map(Remark::toString);
    dependence.ifPresent(reason -> reasons.add(0, reason));
    return new Verdict(dependence.isPresent() ? LoopWay.ROUTINE : LoopWay.BLOCKS, reasons);
  }
}
