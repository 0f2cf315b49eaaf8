package io.rowhold.internal.feature.procedure.interpret;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.procedure.ir.Flow;
import io.rowhold.internal.feature.procedure.ir.Handlers;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Nest;
import io.rowhold.internal.feature.procedure.ir.Place;
import io.rowhold.internal.feature.procedure.ir.Program;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.runtime.connection.Cancellation;
import io.rowhold.internal.runtime.transaction.CommitPolicy;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.observe.RunWatch;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the program of one activation: it follows the jumps, and leads conditions to handlers. */
final class Interpreter implements AutoCloseable {
  private final Activation run;
  private final Program program;
  private final Step[] steps;
  private final Status status;
  private final Actions actions;
  private final SqlSteps sql;
  private final Cancellation cancellation;
  private final @Nullable Tracer tracer;

  /** By the address of each loop's head, once it has been reached. */
  private final @Nullable Shortcut[] shortcuts;

  private int address;
  private Nest nest;
  private @Nullable Resumption unfinished;

  private Interpreter(Activation run, @Nullable Shortcut[] shortcuts) {
    this.run = run;
    this.program = run.program();
    this.steps = program.steps().toArray(Step[]::new);
    this.shortcuts = shortcuts;
    this.status = run.status();
    this.actions = new Actions(run);
    this.sql = new SqlSteps(run);
    this.cancellation = run.caller().cancellation();
    this.nest = program.start().nest();
    RunWatch watch = run.caller().runWatch();
    this.tracer = watch.isOn() ? new Tracer(run, watch) : null;
  }

  /**
   * Runs to the end, from the start unless a resumption is given.
   *
   * @throws Raised an error that no handler took
   */
  static void run(Activation run, @Nullable Resumption from) throws SQLException {
    @Nullable Shortcut[] shortcuts = new Shortcut[run.program().steps().size()];
    try {
      run(run, from, shortcuts);
    } finally {
      close(shortcuts);
    }
  }

  static void close(@Nullable Shortcut[] shortcuts) {
    for (Shortcut shortcut : shortcuts) {
      if (shortcut != null) {
        shortcut.close();
      }
    }
  }

  /** The same with shortcuts that outlast the run. */
  static void run(Activation run, @Nullable Resumption from, @Nullable Shortcut[] shortcuts)
      throws SQLException {
    try (Interpreter interpreter = new Interpreter(run, shortcuts)) {
      if (from != null) {
        interpreter.resume(from);
      }
      interpreter.runToEnd();
    }
  }

  /** After an error that ends the run, this undoes its atomic blocks and closes its cursors. */
  @Override
  public void close() throws SQLException {
    try {
      while (nest.outer() != null) {
        leaveInnermost(true);
      }
    } finally {
      if (tracer != null) {
        tracer.close();
      }
    }
  }

  private void runToEnd() throws SQLException {
    while (address < steps.length) {
      if (tracer != null) {
        tracer.at(address, steps[address]);
      }
      try {
        if (unfinished == null) {
          perform(steps[address].instruction());
        } else {
          finish(unfinished);
        }
      } catch (SQLException e) {
        fail(Raised.of(e));
      }
    }
  }

  private void perform(Instruction instruction) throws SQLException {
    if (instruction instanceof Instruction.Assign assign) {
      actions.assign(assign, address);
      address++;
    } else if (instruction instanceof Instruction.Test test) {
      address = actions.holds(test, address) ? address + 1 : test.otherwise().address();
    } else if (instruction instanceof Instruction.Jump jump) {
      if (jump.into().equals(nest.region())) {
        address = jump.target().address();
      } else {
        follow(Flow.of(jump, nest));
      }
    } else if (instruction instanceof Instruction.Turn turn) {
      turn(turn.loop());
    } else if (instruction instanceof Instruction.OpenRows) {
      begin(run.program().loopOpenedAt(address));
    } else if (instruction instanceof Instruction.NextRow next) {
      boolean found = actions.nextRow(next.cursor());
      countRows(found ? 1 : 0);
      address = found ? address + 1 : next.atEnd().address();
    } else if (instruction instanceof Instruction.Execute execute) {
      withStatus(() -> sql.execute(execute.statement(), steps[address]));
    } else if (instruction instanceof Instruction.Open open) {
      withStatus(() -> sql.open(open, steps[address]));
    } else if (instruction instanceof Instruction.EndHandler end) {
      follow(Flow.of(end, nest));
    } else {
      performPlain(instruction);
      address++;
    }
  }

  private void performPlain(Instruction instruction) throws SQLException {
    if (instruction instanceof Instruction.Enter enter) {
      if (enter.region().kind() == Region.Kind.ATOMIC) {
        run.atomicBlocks().enter(enter.region());
      }
      nest = nest.enter(enter.region());
    } else if (instruction instanceof Instruction.Initialize declare) {
      actions.initialize(declare, address);
    } else if (instruction instanceof Instruction.Operand operand) {
      actions.hold(operand, address);
    } else if (instruction instanceof Instruction.GetDiagnostics get) {
      new Diagnostics(run, variables()).read(get.statement(), status.conditions(nest));
    } else if (instruction instanceof Instruction.Signal signal) {
      throw Signals.condition(signal, status.handled(nest), run, variables());
    } else {
      throw Signals.caseNotFound();
    }
  }

  private void begin(Loop loop) throws SQLException {
    Optional<Long> written = actions.openRows(loop);
    if (written.orElse(0L) > 0) {
      status.succeeded(1); // As the last turn's write would leave it.
    }
    address = written.isPresent() ? loop.end().address() : address + 1;
  }

  private void turn(Loop loop) throws SQLException {
    cancellation.check();
    Shortcut shortcut = shortcuts[address];
    if (shortcut == null) {
      shortcut = run.services().shortcuts().of(loop, run);
      shortcuts[address] = shortcut;
    }
    if (tracer != null) {
      tracer.turn(loop, shortcut);
    }
    Resumption resumption = shortcut.take(nest);
    if (resumption == null) {
      if (tracer != null) {
        tracer.countTurn();
      }
      address++;
    } else {
      resume(resumption);
    }
  }

  private void resume(Resumption resumption) {
    moveTo(resumption.place());
    actions.forgetVariables();
    unfinished = resumption.failure() == null && resumption.call() == null ? null : resumption;
  }

  private void finish(Resumption resumption) throws SQLException {
    unfinished = null;
    Resumption.Call begun = resumption.call();
    if (begun == null) {
      throw requireNonNull(resumption.failure());
    }
    Instruction.Execute call = (Instruction.Execute) steps[address].instruction();
    withStatus(
        () -> {
          run.calls().finish((ProcedureStatement.Call) call.statement(), variables(), run, begun);
          return Done.NOTHING;
        });
  }

  private void withStatus(Work<Done> statement) throws SQLException {
    run.caller().takeWarning();
    Done done = statement.run();
    countRows(done.rows());
    SQLWarning warning = run.caller().takeWarning();
    if (done.foundNothing()) {
      raise(Signals.noData(), 0);
    } else if (warning != null
        && (Condition.CURSOR_CONFLICT.is(warning) || Condition.CURSOR_READ_ONLY.is(warning))) {
      // Rowhold's other warnings are advice about engines and settings, for the program alone.
      raise(Raised.of(warning), done.rows());
    } else {
      status.succeeded(done.rows());
      address++;
    }
  }

  /** Finds the handler for what a step has thrown, or else ends the run with it. */
  private void fail(Raised thrown) throws SQLException {
    Raised condition = thrown;
    condition.placeAt(steps[address].position());
    condition.ariseWhileHandling(status.handled(nest));
    if (!run.mayHandle(condition.error())) {
      throw condition;
    }
    CommitPolicy policy = run.services().connections().commitPolicy();
    boolean signalled = steps[address].instruction() instanceof Instruction.Signal;
    if (policy.errorEndsTransaction() && !signalled && !Signals.isOwn(condition)) {
      condition.replaceError(policy.failure(condition.error()));
    }
    // An atomic block that has lost its first part must not go on, even in a handler.
    while (nest.regions()
        .anyMatch(
            region -> region.kind() == Region.Kind.ATOMIC && !run.atomicBlocks().isOpen(region))) {
      address = nest.region().entry();
      leaveInnermost(true);
    }
    if (!raise(condition, 0) && condition.isError()) {
      throw condition;
    }
  }

  /**
   * Goes to the nearest handler, and says whether there is one. With none, only an error ends the
   * run.
   */
  private boolean raise(Raised condition, long rows) throws SQLException {
    status.raised(condition, rows);
    Step step = steps[address];
    Handlers.Handler handler =
        step.handlers()
            .find(condition.state(), condition.error().getErrorCode(), condition.declared());
    if (handler == null) {
      if (condition.category() == ConditionStatement.Category.SQLWARNING
          && Condition.of(condition.error()) == Condition.SIGNALLED) {
        run.caller()
            .warn(
                new SQLWarning(condition.text(), condition.state(), Condition.SIGNALLED.number()));
      }
      address = step.resume().address();
      return false;
    }
    Flow flow = Flow.into(handler, condition.isError(), new Place(address, nest), program);
    for (int i = 0; i < flow.left().size(); i++) {
      leaveInnermost(true);
    }
    if (condition.isError()
        && !flow.left().isEmpty()
        && handler.kind() != ConditionStatement.HandlerKind.UNDO) {
      condition.replaceError(
          run.services().connections().commitPolicy().failure(condition.error()));
    }
    status.handle(handler.action(), condition);
    moveTo(flow.to());
    return true;
  }

  private void follow(Flow flow) throws SQLException {
    for (Region region : flow.left()) {
      // What fails here is a failure of the statement that the region belongs to.
      address = region.entry();
      if (region.kind() == Region.Kind.HANDLER) {
        status.succeeded(0);
      }
      leaveInnermost(false);
    }
    moveTo(flow.to());
  }

  private void leaveInnermost(boolean failed) throws SQLException {
    Region region = nest.region();
    nest = requireNonNull(nest.outer());
    if (region.kind() == Region.Kind.ATOMIC) {
      run.atomicBlocks().leave(region, failed);
    } else if (!region.cursors().isEmpty()) {
      try (Closing unused = () -> run.frame().closeCursors(region)) {
        if (!failed) {
          run.resultSets().collect(region);
        }
      }
    }
  }

  private void countRows(long rows) {
    if (tracer != null) {
      tracer.countRows(address, rows);
    }
  }

  private void moveTo(Place place) {
    address = place.address();
    nest = place.nest();
  }

  private Variables variables() {
    return run.frame().variables(steps[address].scope());
  }

  private interface Closing extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
