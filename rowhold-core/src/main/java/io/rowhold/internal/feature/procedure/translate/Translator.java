package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.interpret.Frame;
import io.rowhold.internal.feature.procedure.interpret.Signals;
import io.rowhold.internal.feature.procedure.ir.Flow;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.feature.procedure.ir.Place;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.store.StoredProcedure;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NoData;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a program from a loop's head, and gives each state that it reaches its nodes. */
public final class Translator {
  /** Above these a routine takes longer to load than most loops take to run. */
  private static final int MOST_NODES = 20_000;

  private static final int MOST_SHARED_SLOTS = 1_500;

  private final Draft draft;
  private final Graph graph;
  private final Exits exits;
  private final Statuses statuses;
  private final Conditions conditions;
  private final Savepoints savepoints;
  private final CursorSteps cursors;
  private final CallSteps calls;

  private Translator(Draft draft) {
    this.draft = draft;
    this.graph = draft.graph;
    this.exits = new Exits(draft);
    this.statuses = new Statuses(draft);
    this.conditions = new Conditions(draft, exits, statuses);
    this.savepoints = new Savepoints(draft, exits, statuses);
    this.cursors = new CursorSteps(draft, exits, conditions, statuses);
    this.calls = new CallSteps(draft, conditions, statuses);
  }

  /**
   * Call it inside a statement. It reads no row and waits for no lock.
   *
   * @param shapes of the run's cursors that are open at the loop's head
   * @throws Obstacle if the loop as a whole is too large
   */
  public static Translation translate(
      Loop loop, Activation run, Workplace place, Circumstances circumstances, OpenCursors shapes)
      throws Obstacle, SQLException {
    place.connection().engine().locks().limitWaits(Duration.ZERO);
    Inquiries inquiries = new Inquiries(place);
    Invocation outermost = new Invocation(run, null, null);
    Assumptions assumptions = Assumptions.BEST;
    Name home = run.caller().homeSchema();
    try {
      while (true) {
        Draft draft =
            new Draft(place, circumstances, inquiries, assumptions, loop, outermost, shapes);
        Translation translation = new Translator(draft).pass();
        Assumptions found = assumptions.with(draft.footprints, draft.refusedLevels);
        if (!assumptions.misled(draft, found)) {
          return translation;
        }
        assumptions = found;
      }
    } finally {
      run.caller().setHomeSchema(home);
    }
  }

  private Translation pass() throws Obstacle, SQLException {
    graph.of(
        new State(
            draft.outermost,
            new Place(draft.loop.head().address(), draft.circumstances.nest()),
            List.of(),
            0,
            Map.of(),
            Map.of()));
    for (State state = graph.nextWaiting(); state != null; state = graph.nextWaiting()) {
      Obstacle.when(graph.size() > MOST_NODES, "is too large");
      graph.define(state, translate(state));
    }
    Obstacle.when(
        draft.slots.all().stream().filter(Slot::shared).count() > MOST_SHARED_SLOTS,
        "has too many variables");
    linkWrites();
    Routine routine =
        new Routine(
            draft.slots.all(),
            graph.finish(),
            draft.cursors.stream().filter(RoutineCursor::isFed).map(RoutineCursor::rows).toList(),
            draft.fault,
            draft.assumptions.replayable(),
            draft.readsMessages,
            draft.assumptions.drawsAlone());
    return new Translation(
        routine,
        draft.circumstances,
        draft.slots.variables(),
        draft.slots.links(),
        draft.cursors,
        draft.stops,
        draft.origins,
        draft.handlings,
        draft.footprints,
        List.copyOf(draft.obstacles),
        draft.assumptions.lasting(),
        draft.needsExactWords);
  }

  /**
   * Cursors and counters can't hear of each write, so they are told of all that a call may have
   * done.
   */
  private void linkWrites() {
    Assumptions known = draft.assumptions.with(draft.footprints, Map.of());
    Set<Declaration> readAhead =
        draft.cursors.stream()
            .filter(RoutineCursor::isReadAhead)
            .map(RoutineCursor::declaration)
            .collect(Collectors.toSet());
    Workplace place = draft.place;
    List<Table> deletesFrom =
        draft.footprints.stream()
            .filter(Footprint::mayDelete)
            .map(footprint -> requireNonNull(footprint.write()).table())
            .distinct()
            .toList();
    draft.slots.link(
        new Link() {
          @Override
          public void store(@Nullable Object[] values) {
            place
                .cursors()
                .noteWrites(
                    known.unseenWrites() ? null : List.copyOf(known.setColumns()), readAhead);
            if (known.unseenWrites()) {
              place.cursors().noteRemovals(null);
            }
            deletesFrom.forEach(place.cursors()::noteRemovals);
            if (!known.drawsAlone()) {
              place.draws().noteUnseenDraws();
            }
          }
        });
  }

  private int translate(State state) throws SQLException {
    if (state.in().isOutermost()
        && !draft.loop.contains(state.place().address())
        && !draft.isHandling(state)) {
      return exits.finish(state);
    }
    StoredProcedure callee = state.in().isOutermost() ? null : state.in().run().procedure();
    state
        .in()
        .run()
        .caller()
        .setHomeSchema(callee == null ? draft.circumstances.homeSchema() : callee.home());
    // A step that can't be bound now is left to the interpreter, which may never reach it.
    List<SQLException> failure = new ArrayList<>();
    return draft
        .place
        .connection()
        .transaction()
        .attempt(
            () -> {
              try {
                return state.place().address() == state.in().run().program().steps().size()
                    ? calls.end(state)
                    : guardedStep(state);
              } catch (Obstacle obstacle) {
                return exits.obstacle(state, state.remark(obstacle.reason()));
              }
            },
            failure::add)
        .orElseGet(
            () ->
                exits.obstacle(
                    state, state.remark("can't be prepared now: " + failure.get(0).getMessage())));
  }

  /**
   * Code that Rowhold can't follow may set the search path, while the routine's names are fixed.
   */
  private int guardedStep(State state) throws Obstacle, SQLException {
    int before = draft.footprints.size();
    int first = step(state);
    if (draft.assumptions.drawsAlone() || draft.footprints.size() == before) {
      return first;
    }
    Expression names = draft.place.engine().names();
    Slot atStart =
        draft.linked(
            names,
            DataType.TEXT,
            slot ->
                new Link() {
                  @Override
                  public void load(@Nullable Object[] values) throws SQLException {
                    values[slot.index()] = draft.place.inputs().evaluate(List.of(names), values)[0];
                  }
                });
    Expression same = Terms.compare(atStart, Operator.EQUAL, names);
    if (state.written() == 0) {
      return graph.branch(state, same, first, exits.pause(state));
    }
    NodeActions node = new NodeActions(draft, state);
    node.add(
        new Action.Require(
            same,
            Condition.NOT_SUPPORTED.error(
                "A function has set the search path or the role inside an atomic block or under a savepoint of a loop. Set it before that, or use loops=interpreter."),
            null));
    return conditions.attempt(state, node, new Next.Goto(first));
  }

  private int step(State state) throws Obstacle, SQLException {
    Instruction instruction = state.step().instruction();
    if (instruction instanceof Instruction.Execute execute) {
      return statement(execute.statement(), state);
    } else if (instruction instanceof Instruction.Open open) {
      return cursors.open(open.cursor(), open.statement(), state);
    } else if (instruction instanceof Instruction.OpenRows open) {
      return cursors.open(open.cursor(), null, state);
    } else if (instruction instanceof Instruction.NextRow next) {
      return cursors.nextRow(next, state);
    } else if (instruction instanceof Instruction.Turn turn) {
      return turn(turn.loop(), state);
    } else if (instruction instanceof Instruction.Enter enter) {
      return enter.region().kind() == Region.Kind.ATOMIC
          ? savepoints.enter(enter.region(), state)
          : graph.of(
              state.at(
                  state.in(),
                  new Place(
                      state.place().address() + 1, state.place().nest().enter(enter.region()))));
    } else if (instruction instanceof Instruction.Jump jump) {
      return follow(Flow.of(jump, state.place().nest()), state);
    } else if (instruction instanceof Instruction.EndHandler end) {
      return follow(Flow.of(end, state.place().nest()), state);
    } else if (instruction instanceof Instruction.Test test) {
      return test(test, state);
    } else if (instruction instanceof Instruction.Signal signal) {
      return signal(signal, state);
    } else if (instruction instanceof Instruction.CaseNotFound) {
      return conditions.raise(state, Signals::caseNotFound, null);
    }
    NodeActions node = new NodeActions(draft, state);
    assign(instruction, node);
    return conditions.attempt(state, node, new Next.Goto(graph.of(node.after().next())));
  }

  private void assign(Instruction instruction, NodeActions node) throws Obstacle, SQLException {
    StatementActions values = new StatementActions(node);
    Frame frame = node.state().in().run().frame();
    if (instruction instanceof Instruction.Assign assign) {
      node.store(node.target(assign.target()), values.compute(assign.value(), assign.target()));
    } else if (instruction instanceof Instruction.Initialize declare) {
      List<Slot> declared =
          declare.variables().stream().map(local -> draft.slots.of(frame.variable(local))).toList();
      node.store(
          declared.get(0),
          declare.value() == null
              ? new Typed(Terms.NULL, DataType.UNKNOWN)
              : values.compute(declare.value(), null));
      declared.stream().skip(1).forEach(other -> node.add(Terms.copy(declared.get(0), other)));
    } else if (instruction instanceof Instruction.Operand operand) {
      Variable named = node.state().variables().find(operand.value());
      if (named != null) {
        frame.alias(operand.holder(), named);
      } else {
        // The holder takes the type of its value, as a variable with no declared one does.
        Typed value = values.compute(operand.value(), null);
        DataType.Kind kind = value.type().kind();
        DataType type =
            value.type().isText()
                ? DataType.TEXT
                : kind == DataType.Kind.OTHER
                    ? value.type()
                    : DataType.of(kind == DataType.Kind.SMALLINT ? DataType.Kind.INTEGER : kind);
        node.store(draft.slots.holding(frame.variable(operand.holder()), type), value);
      }
    } else {
      statuses.read(((Instruction.GetDiagnostics) instruction).statement(), node.state(), node);
    }
  }

  private int test(Instruction.Test test, State state) throws Obstacle, SQLException {
    NodeActions node = new NodeActions(draft, state);
    Typed condition = new StatementActions(node).compute(test.condition(), null);
    Obstacle.when(!condition.is(DataType.Kind.BOOLEAN), "tests something that is no condition");
    Expression holds = condition.expression();
    if (!NodeActions.cannotFail(holds)) {
      Slot answer = draft.slots.temporary(DataType.BOOLEAN);
      node.store(answer, condition);
      holds = answer.value();
    }
    State after = node.after();
    return conditions.attempt(
        state,
        node,
        new Next.Branch(
            holds, graph.of(after.next()), graph.of(after.at(test.otherwise().address()))));
  }

  private int signal(Instruction.Signal signal, State state) throws Obstacle, SQLException {
    List<ConditionStatement.Setting> settings = signal.statement().settings();
    Obstacle.when(signal.statement().again(), "has RESIGNAL");
    Obstacle.when(
        settings.size() > 1
            || settings.stream()
                .anyMatch(setting -> setting.item() != ConditionStatement.Item.MESSAGE_TEXT),
        "signals more than a message");
    NodeActions node = new NodeActions(draft, state);
    Slot text = settings.isEmpty() ? null : draft.slots.temporary(DataType.TEXT);
    if (text != null) {
      node.store(text, new StatementActions(node).compute(settings.get(0).value(), null));
    }
    return conditions.attempt(
        state,
        node,
        new Next.Goto(conditions.raise(node.after(), () -> Signals.named(signal), text)));
  }

  private int turn(Loop loop, State state) {
    int next = graph.of(state.next());
    if (state.written() > 0 || draft.isHandling(state)) {
      return next;
    }
    boolean own = state.in().isOutermost() && loop.equals(draft.loop);
    return graph.add(
        state.depth(),
        List.of(),
        new Next.Checkpoint(
            own ? Next.Checkpoint.Kind.HEAD : Next.Checkpoint.Kind.INNER,
            next,
            exits.pause(state)));
  }

  /** The interpreter leaves the regions around the loop, by the same step. */
  private int follow(Flow flow, State state) {
    List<Region> own =
        flow.left().stream().takeWhile(region -> draft.hasEntered(state.in(), region)).toList();
    return conditions.leaving(
        state,
        own,
        false,
        outside ->
            own.size() < flow.left().size()
                ? exits.finish(outside)
                : graph.of(outside.at(state.in(), flow.to())));
  }

  private int statement(Statement statement, State state) throws Obstacle, SQLException {
    if (statement instanceof ProcedureStatement.Call call) {
      return calls.call(call, state);
    } else if (statement instanceof CursorStatement.Fetch fetch) {
      return cursors.fetch(fetch, state);
    } else if (statement instanceof CursorStatement.Close close) {
      return cursors.close(close.cursor(), state);
    } else if (statement instanceof TransactionStatement.Savepoint savepoint) {
      return savepoints.set(savepoint.name(), state);
    } else if (statement instanceof TransactionStatement.RollbackTo back) {
      return savepoints.rollBackTo(back.savepoint(), state);
    } else if (statement instanceof TransactionStatement.ReleaseSavepoint release) {
      return savepoints.release(release.savepoint(), state);
    }
    NodeActions node = new NodeActions(draft, state);
    List<Statement> parts = state.step().statements().toList();
    Slot count = null;
    for (Statement part : parts) {
      Slot own =
          part instanceof CursorStatement.Write write
              ? new CursorActions(node).write(write, cursors.require(write.cursor(), state))
              : new StatementActions(node).execute(dataStatement(part));
      if (count != null) {
        node.add(Terms.add(own, count.value()));
      }
      count = own;
    }
    State after = node.after();
    int succeeded = graph.then(after, statuses.succeeded(state, count), graph.of(after.next()));
    boolean mayFindNothing =
        count != null
            && parts.stream().allMatch(NoData::inProcedure)
            && !conditions.ignoresNoData(state);
    return conditions.attempt(
        state,
        node,
        mayFindNothing
            ? new Next.Branch(
                Terms.is(requireNonNull(count), 0),
                conditions.raise(after, Signals::noData, null),
                succeeded)
            : new Next.Goto(succeeded));
  }

  private static DataStatement dataStatement(Statement statement) throws Obstacle {
    if (statement instanceof DataStatement data) {
      return data;
    } else if (statement instanceof DynamicStatement) {
      throw new Obstacle("runs dynamic SQL");
    } else if (statement instanceof ConnectionStatement) {
      throw new Obstacle("changes the connection");
    } else if (statement instanceof Definition) {
      throw new Obstacle("runs DDL");
    }
    throw new Obstacle(
        statement.steersTransaction()
            ? "begins or ends a transaction"
            : "has a statement that only Rowhold itself can run");
  }
}
