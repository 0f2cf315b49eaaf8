package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds a tree as the interpreter would, and gives each of its parameters a slot with the same
 * value.
 */
final class Parameters {
  /** Any scale shows whether a bound tree depends on the scale. */
  private static final DataType SCALED = DataType.decimal(38, 7);

  private final NodeActions node;
  private final Draft draft;
  private final List<Slot> slots = new ArrayList<>();

  /** Binds one tree. */
  interface Planner<T> {
    T plan(Binding binding) throws Obstacle, SQLException;
  }

  Parameters(NodeActions node) {
    this.node = node;
    this.draft = node.draft();
  }

  /** For a tree that was bound earlier, whose values are in these slots. */
  Parameters(NodeActions node, List<Slot> values) {
    this(node);
    slots.addAll(values);
  }

  List<Slot> slots() {
    return slots;
  }

  /**
   * Binds, and adds the actions that read the variables and draw the numbers.
   *
   * @param tree what is going to be run of a plan
   */
  <T> T bind(Variables variables, Planner<T> planner, Function<T, Object> tree)
      throws Obstacle, SQLException {
    Binding binding =
        new Binding(draft.place.inputs(), name -> standIn(variables.find(name), null));
    T plan = planner.plan(binding);
    List<Input> inputs = binding.usage().inputs();
    if (inputs.stream()
        .anyMatch(
            input ->
                input instanceof Input.FromVariable && input.type().equals(DataType.DECIMAL))) {
      // The interpreter binds anew for each scale that such a variable's value has.
      Binding other =
          new Binding(draft.place.inputs(), name -> standIn(variables.find(name), SCALED));
      Object scaled = tree.apply(planner.plan(other));
      Obstacle.when(
          !shape(tree.apply(plan), inputs).equals(shape(scaled, other.usage().inputs())),
          "depends on the scale of a DECIMAL that has none declared");
    }
    Obstacle.when(binding.usage().changesSettings(), "changes a setting of the engine");
    Obstacle.when(
        !draft.place.engine().canHold(List.of(tree.apply(plan), computed(inputs))),
        "uses an operator that a routine can't hold");
    for (Input input : inputs) {
      slots.add(slotOf(input, variables));
    }
    return plan;
  }

  /** A bound tree with slots for its parameters. */
  @SuppressWarnings("unchecked") // Only parameters are replaced, and by parameters.
  <T> T over(T bound) {
    return (T)
        Nodes.rewrite(
            bound,
            part ->
                part instanceof Expression.Parameter parameter
                    ? new Expression.Parameter(
                        slots.get(parameter.index()).index(), parameter.type())
                    : null);
  }

  void lock(List<Locks.Request> requests) {
    for (Locks.Request request : requests) {
      node.add(
          new Action.Lock(
              request instanceof Locks.OfRow row ? row.withKey(over(row.key())) : request));
    }
  }

  /** A variable whose type doesn't follow its value. */
  private @Nullable Variable standIn(@Nullable Variable variable, @Nullable DataType forUnscaled) {
    if (variable == null) {
      return null;
    }
    Variable fixed = draft.slots.variable(draft.slots.of(variable));
    return forUnscaled != null && fixed.type().equals(DataType.DECIMAL) && fixed.followsItsValue()
        ? fixed.blank(forUnscaled)
        : fixed;
  }

  private Slot slotOf(Input input, Variables variables) throws Obstacle, SQLException {
    if (input instanceof Input.FromVariable from) {
      return draft.slots.of(variables.require(from.name()));
    } else if (input instanceof Input.Drawn drawn) {
      return new DrawActions(node, this).draw(drawn);
    } else if (input instanceof Input.LastDrawn last) {
      return new DrawActions(node, this).last(last);
    } else if (input instanceof Input.Provisional provisional) {
      new DrawActions(node, this).expectNumberAtCommit(provisional.column());
      return slots.get(provisional.given());
    }
    Slot slot = draft.slots.temporary(input.type());
    if (input instanceof Input.Computed computed) {
      node.store(slot, node.typed(over(computed.expression())));
    } else if (input instanceof Input.Converted converted) {
      convert(slots.get(converted.source()), slot);
    } else if (input instanceof Input.Either either) {
      Slot first = slots.get(either.first());
      node.storeAll(List.of(slot), List.of(first));
      node.when(
          new Expression.IsNull(first.value()),
          () -> node.storeAll(List.of(slot), List.of(slots.get(either.second()))));
    } else if (input instanceof Input.Clock) {
      node.add(new Action.Clock(slot, null));
    } else if (input instanceof Input.Truncated truncated) {
      node.add(new Action.Clock(slot, slots.get(truncated.source())));
    } else if (input instanceof Input.OfCurrentRow) {
      throw new Obstacle("draws with no date for the row of a cursor");
    } else if (input instanceof Input.DefaultSchema) {
      node.add(Terms.set(slot, draft.place.inputs().defaultSchema()));
    } else {
      throw new Obstacle("uses a timestamp that the program gave in a zone of its own");
    }
    return slot;
  }

  /**
   * Text for one of the engine's own types, such as an enum, is the engine's to read either way.
   */
  private void convert(Slot given, Slot slot) throws Obstacle, SQLException {
    if (given.type().isText() && slot.type().kind() == DataType.Kind.OTHER) {
      node.add(new Action.Let(slot, given.value(), given.type()));
    } else {
      node.storeAll(List.of(slot), List.of(given));
    }
  }

  private static List<Expression> computed(List<Input> inputs) {
    return inputs.stream()
        .flatMap(
            input ->
                input instanceof Input.Computed value
                    ? Stream.of(value.expression())
                    : input instanceof Input.Drawn drawn
                        ? drawn.arguments().stream()
                        : Stream.empty())
        .toList();
  }

  private static Object shape(Object tree, List<Input> inputs) {
    return Nodes.rewrite(
        List.of(tree, computed(inputs)),
        part ->
            part instanceof Expression.Parameter parameter
                ? new Expression.Parameter(parameter.index(), DataType.of(parameter.type().kind()))
                : null);
  }
}
