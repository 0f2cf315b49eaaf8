package io.rowhold.internal.feature.procedure.translate;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.feature.procedure.interpret.Calls;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.store.StoredProcedure;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Translates a called procedure in place. Its parameters and variables are slots like any other.
 */
final class CallSteps {
  private final Draft draft;
  private final Graph graph;
  private final Conditions conditions;
  private final Statuses statuses;

  CallSteps(Draft draft, Conditions conditions, Statuses statuses) {
    this.draft = draft;
    this.graph = draft.graph;
    this.conditions = conditions;
    this.statuses = statuses;
  }

  int call(ProcedureStatement.Call call, State state) throws Obstacle, SQLException {
    Obstacle.when(call.dynamicText() != null, "runs dynamic SQL");
    Calls calls = state.in().run().calls();
    StoredProcedure procedure = calls.stored(call.procedure());
    if (procedure == null) {
      throw new Obstacle(
          "calls " + call.procedure() + ", which is no stored procedure of Rowhold's");
    }
    List<ProcedureStatement.Parameter> parameters = procedure.tree().parameters();
    Obstacle.when(
        parameters.size() != call.arguments().size(),
        "gives " + call.procedure() + " the wrong number of arguments");
    Obstacle.when(
        state
                .in()
                .outwards()
                .anyMatch(
                    in ->
                        in.run().procedure() != null
                            && in.run().procedure().name().equals(procedure.name()))
            || !calls.hasRoomFor((int) state.in().outwards().count()),
        "calls " + call.procedure() + " recursively");
    Invocation callee = draft.inquiries.callee(state, procedure);
    // What can't be given back must be known before the procedure begins.
    giveBack(call, callee, new NodeActions(draft, state));
    NodeActions node = new NodeActions(draft, state);
    for (int i = 0; i < parameters.size(); i++) {
      Slot parameter = parameter(callee, i);
      if (parameters.get(i).takesValue()) {
        Expression argument = call.arguments().get(i);
        Obstacle.when(
            argument instanceof Expression.Placeholder
                && parameter.type().kind() == DataType.Kind.TIMESTAMP_WITH_ZONE,
            "passes a timestamp that the program gave in a zone of its own");
        node.store(
            parameter,
            new StatementActions(node)
                .compute(
                    parameters.get(i).given(argument, state.variables().traitsOf(argument)), null));
      } else {
        node.add(Terms.set(parameter, null));
      }
    }
    State start = node.after().at(callee, callee.run().program().start());
    return conditions.attempt(
        state,
        node,
        new Next.Goto(graph.then(start, statuses.succeeded(start, null), graph.of(start))));
  }

  /** The state is past the procedure's last step. */
  int end(State state) throws Obstacle, SQLException {
    State back = state.at(requireNonNull(state.in().caller()), requireNonNull(state.in().site()));
    NodeActions node = new NodeActions(draft, back);
    giveBack(
        (ProcedureStatement.Call) ((Instruction.Execute) back.step().instruction()).statement(),
        state.in(),
        node);
    return conditions.attempt(
        back,
        node,
        new Next.Goto(graph.then(back, statuses.succeeded(back, null), graph.of(back.next()))));
  }

  private void giveBack(ProcedureStatement.Call call, Invocation callee, NodeActions node)
      throws Obstacle, SQLException {
    List<ProcedureStatement.Parameter> parameters =
        requireNonNull(callee.run().procedure()).tree().parameters();
    List<Integer> given =
        IntStream.range(0, parameters.size())
            .filter(i -> parameters.get(i).givesValue())
            .boxed()
            .toList();
    node.storeAll(
        node.targets(given.stream().map(call.arguments()::get).toList(), given.size()),
        given.stream().map(i -> parameter(callee, i)).toList());
  }

  private Slot parameter(Invocation callee, int index) {
    return draft.slots.of(callee.run().frame().variable(callee.run().program().parameter(index)));
  }
}
