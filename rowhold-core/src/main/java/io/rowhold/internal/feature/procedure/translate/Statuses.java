package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.procedure.interpret.Raised;
import io.rowhold.internal.feature.procedure.interpret.Signals;
import io.rowhold.internal.feature.procedure.interpret.Status;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Local;
import io.rowhold.internal.feature.procedure.ir.Program;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.ir.StatusUse;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the status variables and the diagnostics area in a routine, as far as its program reads
 * them.
 */
final class Statuses {
  private final Draft draft;
  private final IdentityHashMap<Program, Boolean> readsDiagnostics = new IdentityHashMap<>();

  Statuses(Draft draft) {
    this.draft = draft;
  }

  /** A null count is 0. */
  List<Action> succeeded(State state, @Nullable Slot count) {
    return goesUnread(state)
        ? List.of()
        : set(
            state,
            Terms.literal(0),
            Terms.literal(Status.SUCCESS),
            count == null ? Terms.literal(0) : count.value(),
            false);
  }

  /** For a condition that a handler is about to take. */
  List<Action> raised(State state, Routine.Fault fault) {
    return set(state, fault.number().value(), fault.state().value(), Terms.literal(0), false);
  }

  /** For "no data" that no handler takes. */
  List<Action> noData(State state) {
    return goesUnread(state)
        ? List.of()
        : set(
            state,
            Terms.literal(Condition.NO_DATA.number()),
            Terms.literal(Condition.NO_DATA.sqlState()),
            Terms.literal(0),
            true);
  }

  /** Adds the actions of GET DIAGNOSTICS. */
  void read(ConditionStatement.GetDiagnostics get, State state, NodeActions node)
      throws Obstacle, SQLException {
    for (ConditionStatement.Reading reading : get.readings()) {
      Slot target = node.target(reading.target());
      Typed value =
          switch (reading.item()) {
            case ROW_COUNT ->
                new Typed(slot(state, Program.ACTIVITY_COUNT).value(), DataType.BIGINT);
            case MORE -> new Typed(Terms.literal("N"), DataType.TEXT);
            default -> ofHandled(get.number(), reading.item(), state);
          };
      if (value.type().isText() && target.type().isText()) {
        Slot cut =
            draft.slots.temporary(
                DataType.of(DataType.Kind.VARCHAR, target.type().size()), SessionMode.TERADATA);
        node.store(cut, value);
        value = new Typed(cut.value(), cut.type());
      }
      node.store(target, value);
    }
  }

  /** Only the interpreter knows all of a condition. A routine keeps the most of the handled one. */
  private Typed ofHandled(@Nullable Expression number, ConditionStatement.Item item, State state)
      throws Obstacle {
    Region action = state.place().nest().handler();
    String reason = "reads " + item + " from the diagnostics";
    if (action == null
        || !draft.hasEntered(state.in(), action)
        || !Terms.literal(1).equals(number)) {
      throw new Obstacle(reason);
    }
    Routine.Fault handled = draft.handled(state.in(), action);
    Expression isNoData = lastIsNoData(state).value();
    Raised noData = Signals.noData();
    Expression text = Terms.choose(isNoData, Terms.literal(noData.text()), handled.text().value());
    boolean readsMessage =
        item == ConditionStatement.Item.MESSAGE_TEXT
            || item == ConditionStatement.Item.MESSAGE_LENGTH;
    draft.readsMessages |= readsMessage;
    draft.needsExactWords |= readsMessage && !state.in().run().acceptsAnyWords();
    return switch (item) {
      case RETURNED_SQLSTATE ->
          new Typed(
              Terms.choose(isNoData, Terms.literal(noData.state()), handled.state().value()),
              DataType.TEXT);
      case MESSAGE_TEXT -> new Typed(text, DataType.TEXT);
      case MESSAGE_LENGTH ->
          new Typed(Expression.Operation.of(Primitive.CHAR_LENGTH, text), DataType.INTEGER);
      case CONDITION_NUMBER -> new Typed(Terms.literal(1), DataType.INTEGER);
      default -> throw new Obstacle(reason);
    };
  }

  private List<Action> set(
      State state, Expression code, Expression sqlState, Expression count, boolean noData) {
    Program program = state.in().run().program();
    boolean diagnostics =
        readsDiagnostics.computeIfAbsent(
            program, unused -> !program.all(Instruction.GetDiagnostics.class).isEmpty());
    List<Action> actions = new ArrayList<>();
    if (program.mentioned().contains(Program.SQLCODE.name())) {
      actions.add(new Action.Let(slot(state, Program.SQLCODE), code, DataType.INTEGER));
    }
    if (program.mentioned().contains(Program.SQLSTATE.name())) {
      actions.add(new Action.Let(slot(state, Program.SQLSTATE), sqlState, DataType.TEXT));
    }
    if (diagnostics || program.mentioned().contains(Program.ACTIVITY_COUNT.name())) {
      actions.add(new Action.Let(slot(state, Program.ACTIVITY_COUNT), count, DataType.BIGINT));
    }
    if (diagnostics) {
      actions.add(Terms.set(lastIsNoData(state), noData));
    }
    return actions;
  }

  /**
   * A count that nothing reads need not be known, so its write can go in a block whatever it finds.
   */
  private static boolean goesUnread(State state) {
    Program program = state.in().run().program();
    int address = state.place().address();
    return address < program.steps().size()
        && state.step().instruction() instanceof Instruction.Execute
        && !StatusUse.isReadAfter(program, address);
  }

  private Slot slot(State state, Local status) {
    return draft.slots.of(state.in().run().frame().variable(status));
  }

  /** NULL until the routine has set the status. Any other last condition is the handled one. */
  private Slot lastIsNoData(State state) {
    Status status = state.in().run().status();
    return draft.linked(
        status,
        DataType.BOOLEAN,
        slot ->
            new Link() {
              @Override
              public void store(@Nullable Object[] values) {
                if (values[slot.index()] instanceof Boolean noData) {
                  status.setLast(noData ? Signals.noData() : null);
                }
              }
            });
  }
}
