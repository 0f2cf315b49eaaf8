package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.statement.eval.Evaluator;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the actions of one node: the values that a step computes, and where it stores them. */
final class NodeActions {
  private final Draft draft;
  private final State state;
  private final Slots slots;
  private final List<Footprint> footprints = new ArrayList<>();
  private List<Action> actions = new ArrayList<>();
  private boolean servesOnlyUsualValues;

  /** Adds actions. */
  interface Part {
    void add() throws Obstacle, SQLException;
  }

  NodeActions(Draft draft, State state) {
    this.draft = draft;
    this.state = state;
    this.slots = draft.slots;
  }

  Draft draft() {
    return draft;
  }

  State state() {
    return state;
  }

  void add(Action action) {
    actions.add(action);
  }

  void addAll(List<Action> more) {
    actions.addAll(more);
  }

  /** Adds an action that reads or writes tables, or that has effects. */
  void add(
      Action action,
      Set<Table> reads,
      List<SideEffects> effects,
      BoundStatement.@Nullable Target write)
      throws Obstacle, SQLException {
    note(new Footprint(state.remark(""), action, reads, effects, write, false));
  }

  /** The same for a write through a cursor. */
  void addPositioned(
      Action action, Set<Table> reads, List<SideEffects> effects, BoundStatement.Target write)
      throws Obstacle, SQLException {
    note(new Footprint(state.remark(""), action, reads, effects, write, true));
  }

  private void note(Footprint footprint) throws Obstacle, SQLException {
    add(footprint.action());
    BoundStatement.Target write = footprint.write();
    // Many statements are then committed as one, so none may wait or leave work to the commit.
    if (draft.circumstances.commitsEachStatement()) {
      Obstacle.when(
          footprint.whyNotReplayable() != null,
          footprint.whyNotReplayable() + ", where each statement commits by itself");
      Obstacle.when(
          write != null && draft.inquiries.actsAtCommit(write.table()),
          "writes a table that has work to do at each commit, where each statement commits by itself");
    }
    new CursorActions(this).requireUntouched(footprint);
    footprints.add(footprint);
  }

  /** The actions that a part adds, which are not added here. */
  List<Action> apart(Part part) throws Obstacle, SQLException {
    List<Action> outer = actions;
    actions = new ArrayList<>();
    part.add();
    List<Action> inner = actions;
    actions = outer;
    return inner;
  }

  void when(Expression condition, Part part) throws Obstacle, SQLException {
    add(new Action.When(condition, apart(part)));
  }

  List<Slot> temporaries(List<DataType> types) {
    return types.stream().map(slots::temporary).toList();
  }

  /** The slot of a variable that the step assigns. */
  Slot target(Expression name) throws Obstacle {
    Variable variable = state.variables().find(name);
    Obstacle.when(
        variable == null || variable.isUntyped(), "sets a variable that has no declared type");
    return slots.of(requireNonNull(variable));
  }

  List<Slot> targets(List<Expression> names, int values) throws Obstacle {
    Obstacle.when(
        names.size() != values, "has " + names.size() + " targets for " + values + " columns");
    List<Slot> targets = new ArrayList<>();
    for (Expression name : names) {
      targets.add(target(name));
    }
    return targets;
  }

  void store(Slot target, Typed value) throws Obstacle, SQLException {
    Variable rules = slots.variable(target);
    if (value.expression() instanceof Expression.Literal literal) {
      add(Terms.set(target, rules.fit(literal.value())));
      return;
    }
    if (rules.traits().has(Traits.Trait.UPPERCASE)) {
      storeInCapitals(target, value);
      return;
    }
    String conversion =
        "assigns a value of type "
            + value.type()
            + " to one of type "
            + target.type()
            + " with no CAST";
    Routines.Fidelity fidelity = draft.place.engine().fidelity(value.type(), target);
    Obstacle.when(fidelity == Routines.Fidelity.NONE, conversion);
    if (fidelity == Routines.Fidelity.USUAL_VALUES) {
      leaveErrorsToInterpreter(conversion);
    }
    add(new Action.Let(target, value.expression(), value.type()));
  }

  /** Beyond ASCII, an engine's capitals are not always those of Java. */
  private void storeInCapitals(Slot target, Typed value) throws Obstacle, SQLException {
    Slot given = slots.temporary(target.type(), target.mode());
    store(given, value);
    requireUsual(Terms.isAscii(given), "sets an UPPERCASE variable");
    add(new Action.Let(target, Terms.asciiCapitals(given), DataType.TEXT));
  }

  /** Leaves the step to the interpreter whenever a condition is not true. */
  void requireUsual(Expression condition, String deed) throws Obstacle {
    leaveErrorsToInterpreter(deed);
    add(
        new Action.Require(
            condition, Condition.NOT_SUPPORTED.error("This step " + deed + "."), null));
  }

  /**
   * After a failure the call is undone, and the interpreter runs the step, perhaps with success.
   */
  private void leaveErrorsToInterpreter(String deed) throws Obstacle {
    Obstacle.when(!draft.assumptions.replayable(), deed + " in a loop that can't be replayed");
    servesOnlyUsualValues = true;
  }

  /** Stores in all of the targets, or in none. */
  void storeAll(List<Slot> targets, List<Slot> values) throws Obstacle, SQLException {
    List<Action> last = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      Slot target = targets.get(i);
      Slot value = values.get(i);
      boolean fitsAsItIs =
          value.type().equals(target.type())
              && !slots.variable(target).traits().has(Traits.Trait.UPPERCASE);
      Slot fitted = fitsAsItIs ? value : targets.size() == 1 ? target : slots.like(target);
      if (!fitsAsItIs) {
        store(fitted, new Typed(value.value(), value.type()));
      }
      if (!fitted.equals(target)) {
        last.add(Terms.copy(fitted, target));
      }
    }
    addAll(last);
  }

  /** A bound expression with the type that its values really have, which binding may not know. */
  Typed typed(Expression bound) throws SQLException {
    if (bound instanceof Expression.Parameter parameter) {
      return new Typed(bound, parameter.type());
    } else if (bound instanceof Expression.Literal literal) {
      return new Typed(bound, literal.type());
    } else if (bound instanceof Expression.Cast cast) {
      return new Typed(bound, cast.type());
    }
    Optional<Computation> known = Evaluator.compileForUsualValues(bound, column -> null);
    return new Typed(
        bound,
        known.isPresent()
            ? DataType.of(known.get().kind())
            : draft.inquiries.columns(Calculator.asQuery(bound, null).query()).get(0).type());
  }

  boolean canFail() {
    return !actions.stream().allMatch(NodeActions::isSafe);
  }

  boolean writes() {
    return actions.stream()
        .flatMap(Action::withInner)
        .anyMatch(
            action ->
                action instanceof Action.Draw
                    || (action instanceof Action.Run run
                        && !(run.statement() instanceof DataStatement.Select)));
  }

  /** Whether the interpreter might get past its error: as after a clash, when it draws again. */
  boolean mayFailNeedlessly() {
    return servesOnlyUsualValues || drawsBy(Drawing.Method.MAX);
  }

  boolean drawsBy(Drawing.Method method) {
    return actions.stream()
        .flatMap(Action::withInner)
        .anyMatch(
            action -> action instanceof Action.Draw draw && draw.counter().method() == method);
  }

  /** Whether running it twice can be told from running it once. */
  boolean hasEffects() {
    return writes()
        || footprints.stream()
            .anyMatch(
                footprint ->
                    footprint.any(effects -> effects.lasting() || !effects.touches().isEmpty()));
  }

  /** The state in which the step leaves the routine if it succeeds. */
  State after() {
    return hasEffects() ? state.afterWrite() : state;
  }

  List<Action> finish() {
    draft.footprints.addAll(footprints);
    return actions;
  }

  /** Whether a condition only compares slots and constants. */
  static boolean cannotFail(Expression condition) {
    return Expressions.walk(condition)
            .allMatch(
                node ->
                    node instanceof Expression.Parameter
                        || node instanceof Expression.Literal
                        || node instanceof Expression.And
                        || node instanceof Expression.Or
                        || node instanceof Expression.Not
                        || node instanceof Expression.IsNull
                        || (node instanceof Expression.Binary binary
                            && binary.operator().isComparison()))
        && Evaluator.compile(condition).isPresent();
  }

  private static boolean isSafe(Action action) {
    return action instanceof Action.Peek
        || (action instanceof Action.Let let
            && (let.value() instanceof Expression.Literal
                || (let.value() instanceof Expression.Parameter
                    && let.type().equals(let.target().type()))));
  }
}
