package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Node;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.procedure.interpret.Raised;
import io.rowhold.internal.feature.procedure.ir.Flow;
import io.rowhold.internal.feature.procedure.ir.Handlers;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Place;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.ir.Step;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.TransactionStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Leads the conditions of a routine to their handlers, or else out of the routine. */
final class Conditions {
  private final Draft draft;
  private final Graph graph;
  private final Exits exits;
  private final Statuses statuses;

  /** A handler, and the step of its own run at which it sees the condition. */
  private record Catcher(Handlers.Handler handler, Invocation in, Place at) {}

  /** What has gone wrong, as far as it is known before the routine runs. */
  private record Trouble(
      State state, boolean isError, boolean fromEngine, boolean inSqlStatement) {}

  Conditions(Draft draft, Exits exits, Statuses statuses) {
    this.draft = draft;
    this.graph = draft.graph;
    this.exits = exits;
    this.statuses = statuses;
  }

  /** Adds a node whose actions may fail. */
  int attempt(State state, NodeActions node, Next next) {
    List<Action> actions = node.finish();
    if (!node.canFail()) {
      return graph.add(state.depth(), actions, next);
    }
    Instruction instruction = state.step().instruction();
    Trouble trouble =
        new Trouble(
            state,
            true,
            true,
            instruction instanceof Instruction.Open
                || (instruction instanceof Instruction.Execute execute
                    && !(execute.statement() instanceof ProcedureStatement.Call)));
    draft.origins.add(new Translation.Origin(state, actions, null));
    int origin = draft.origins.size() - 1;
    // Only the interpreter has its own words for an expression's error, or a missing parent's.
    boolean needsInterpreter =
        node.mayFailNeedlessly()
            || (draft.assumptions.replayable()
                && (!node.writes() || node.drawsBy(Drawing.Method.COLUMN))
                && readsMessages(state));
    boolean endsTransaction =
        draft.circumstances.errorEndsTransaction() && state.firstAtomic() == state.depth();
    int onError =
        needsInterpreter || endsTransaction ? leave(trouble, endsTransaction) : dispatch(trouble);
    return graph.add(
        new Node(
            state.depth(),
            actions,
            next,
            onError,
            leave(trouble, endsTransaction || isDoomed(null)),
            origin));
  }

  /** Raises a condition that is known in advance. The text is a slot where a SIGNAL gives one. */
  int raise(State state, Supplier<Raised> signalled, @Nullable Slot text) throws Obstacle {
    Raised condition = signalled.get();
    Catcher catcher = null;
    for (State.Site step : condition.isError() ? state.sites() : state.sites().subList(0, 1)) {
      Handlers.Handler handler =
          handlersAt(step)
              .find(condition.state(), condition.error().getErrorCode(), condition.declared());
      if (handler != null && catcher == null) {
        catcher = new Catcher(handler, step.in(), step.at());
      }
    }
    if (catcher == null && !condition.isError()) {
      Obstacle.when(
          !Condition.NO_DATA.is(condition.error()), "signals a warning that no handler takes");
      return graph.then(
          state, statuses.noData(state), graph.of(state.at(state.step().resume().address())));
    }
    draft.origins.add(new Translation.Origin(state, List.of(), signalled));
    Routine.Fault fault = draft.fault;
    Expression usual = Terms.literal(condition.text());
    List<Action> actions =
        List.of(
            Terms.set(fault.state(), condition.state()),
            Terms.set(fault.number(), condition.error().getErrorCode()),
            Terms.set(fault.origin(), draft.origins.size() - 1),
            Terms.set(fault.report(), null),
            new Action.Let(
                fault.text(),
                text == null
                    ? usual
                    : Terms.choose(new Expression.IsNull(text.value()), usual, text.value()),
                DataType.TEXT));
    return graph.then(
        state, actions, handle(new Trouble(state, condition.isError(), false, false), catcher));
  }

  /** Whether nothing in the program can tell "no data" from success here. */
  boolean ignoresNoData(State state) {
    return statuses.noData(state).isEmpty()
        && state
                .step()
                .handlers()
                .find(Condition.NO_DATA.sqlState(), Condition.NO_DATA.number(), null)
            == null;
  }

  /** Leaves regions, as the interpreter does, and then goes where the function says. */
  int leaving(State state, List<Region> regions, boolean undoes, ToIntFunction<State> then) {
    if (regions.isEmpty()) {
      return then.applyAsInt(state);
    }
    Region region = regions.get(0);
    List<Region> rest = regions.subList(1, regions.size());
    State outside =
        state
            .close(cursor -> cursor.belongsTo(state.in(), region))
            .at(
                state.in(),
                new Place(state.place().address(), requireNonNull(state.place().nest().outer())));
    if (region.kind() == Region.Kind.ATOMIC) {
      int level =
          IntStream.range(0, state.depth())
              .filter(
                  i ->
                      region.equals(state.levels().get(i).block())
                          && state.levels().get(i).in().equals(state.in()))
              .findFirst()
              .orElseThrow();
      return graph.close(
          state.depth(),
          level,
          undoes,
          leaving(outside.closeTo(level, undoes), rest, undoes, then));
    }
    int next = leaving(outside, rest, undoes, then);
    return region.kind() == Region.Kind.HANDLER && !undoes
        ? graph.then(state, statuses.succeeded(state, null), next)
        : next;
  }

  /** Tests the engine's fault against each handler in the order of {@link Handlers#find}. */
  private int dispatch(Trouble trouble) {
    Map<Expression, Catcher> tests = new LinkedHashMap<>();
    Catcher general = null;
    for (State.Site step : trouble.state.sites()) {
      for (Handlers block = handlersAt(step);
          block != null && general == null;
          block = block.outer()) {
        for (Handlers.Handler handler : block.own()) {
          handler.states().stream()
              .sorted()
              .filter(Conditions::isOfError)
              .forEach(
                  state ->
                      tests.putIfAbsent(
                          Terms.is(draft.fault.state(), state),
                          new Catcher(handler, step.in(), step.at())));
        }
        for (Handlers.Handler handler : block.own()) {
          handler.states().stream()
              .sorted()
              .map(Handlers::numberOf)
              .flatMapToInt(OptionalInt::stream)
              .forEach(
                  number ->
                      tests.putIfAbsent(
                          Terms.is(draft.fault.number(), number),
                          new Catcher(handler, step.in(), step.at())));
          general =
              handler.categories().contains(ConditionStatement.Category.SQLEXCEPTION)
                  ? new Catcher(handler, step.in(), step.at())
                  : general;
        }
      }
    }
    int next = handle(trouble, general);
    List<Map.Entry<Expression, Catcher>> inOrder = new ArrayList<>(tests.entrySet());
    for (int i = inOrder.size() - 1; i >= 0; i--) {
      next =
          graph.branch(
              trouble.state,
              inOrder.get(i).getKey(),
              handle(trouble, inOrder.get(i).getValue()),
              next);
    }
    return next;
  }

  private int handle(Trouble trouble, @Nullable Catcher catcher) {
    if (catcher == null) {
      return leave(trouble, trouble.isError && isDoomed(null));
    }
    Handlers.Handler handler = catcher.handler;
    Flow flow = Flow.into(handler, trouble.isError, catcher.at, catcher.in.run().program());
    boolean goesOn = handler.kind() == ConditionStatement.HandlerKind.CONTINUE;
    boolean undoesOuterBlock =
        !flow.left().stream().allMatch(region -> draft.hasEntered(catcher.in, region));
    boolean leavesBlockInsideBt =
        trouble.isError
            && draft.circumstances.errorEndsTransaction()
            && handler.kind() != ConditionStatement.HandlerKind.UNDO
            && !flow.left().isEmpty();
    // A handler that ends the loop runs once, and what it does would only weigh on the routine.
    boolean endsLoop =
        !goesOn
            && !draft.hasEntered(catcher.in, handler.block())
            && !exits.raiseLosesLevel(trouble.state, trouble.isError);
    if (undoesOuterBlock || leavesBlockInsideBt || endsLoop) {
      return leave(trouble, trouble.isError && isDoomed(catcher));
    }
    return unwindTo(
        catcher.in,
        trouble.state,
        back ->
            leaving(
                back,
                flow.left(),
                true,
                outside -> {
                  Routine.Fault handled = draft.handled(catcher.in, handler.action());
                  List<Action> actions =
                      new ArrayList<>(Terms.copy(draft.fault.slots(), handled.slots()));
                  actions.addAll(statuses.raised(outside, handled));
                  return graph.then(outside, actions, graph.of(outside.at(catcher.in, flow.to())));
                }));
  }

  /** Ends the procedures that an error passes through on its way to a caller. */
  private int unwindTo(Invocation in, State state, ToIntFunction<State> then) {
    if (state.in().equals(in)) {
      return then.applyAsInt(state);
    }
    List<Region> all =
        state.place().nest().regions().filter(region -> region.outer() != null).toList();
    return leaving(
        state,
        all,
        true,
        ended ->
            unwindTo(
                in,
                ended.at(requireNonNull(state.in().caller()), requireNonNull(state.in().site())),
                then));
  }

  private int leave(Trouble trouble, boolean discardsWork) {
    if (trouble.fromEngine && draft.assumptions.replayable()) {
      return exits.abandon(trouble.state);
    }
    return exits.raise(
        trouble.state,
        trouble.inSqlStatement ? Translation.Stop.Kind.RAISE_FROM_SQL : Translation.Stop.Kind.RAISE,
        trouble.isError,
        discardsWork && trouble.fromEngine);
  }

  /**
   * Whether an error that leaves the routine, for this handler or none, is sure to undo the
   * transaction.
   */
  private boolean isDoomed(@Nullable Catcher catcher) {
    if (!draft.circumstances.failureRollsBack()
        || draft.circumstances.timeoutUndoesStatementOnly()) {
      return false;
    }
    return catcher == null
        || catcher.in.run().program().steps().stream()
            .skip(catcher.handler.start().address())
            .map(Step::instruction)
            .dropWhile(
                step ->
                    step instanceof Instruction.Enter
                        || step instanceof Instruction.Initialize
                        || step instanceof Instruction.GetDiagnostics
                        || (step instanceof Instruction.Assign assign
                            && Nodes.find(assign.value(), Query.class).isEmpty()))
            .findFirst()
            .filter(
                step ->
                    step instanceof Instruction.Execute execute
                        && execute.statement() instanceof TransactionStatement.Rollback)
            .isPresent();
  }

  private static boolean readsMessages(State state) {
    return state
        .in()
        .outwards()
        .filter(in -> !in.run().acceptsAnyWords())
        .flatMap(in -> in.run().program().all(Instruction.GetDiagnostics.class).stream())
        .flatMap(get -> get.statement().readings().stream())
        .anyMatch(
            reading ->
                reading.item() == ConditionStatement.Item.MESSAGE_TEXT
                    || reading.item() == ConditionStatement.Item.MESSAGE_LENGTH);
  }

  private static boolean isOfError(String state) {
    return ConditionStatement.Category.of(state) == ConditionStatement.Category.SQLEXCEPTION;
  }

  private static Handlers handlersAt(State.Site step) {
    return step.in().run().program().step(step.at().address()).handlers();
  }
}
