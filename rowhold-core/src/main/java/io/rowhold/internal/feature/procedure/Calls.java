package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.runtime.connection.Caller;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.ProcedureStatement.Parameter;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls procedures for one session: finds them, passes their arguments and bounds their depth. */
final class Calls {
  private final Map<QualifiedName, BuiltIn> builtIns = new HashMap<>();
  private final Work<ProcedureStore> store;
  private final Caller caller;
  private int depth;

  Calls(Work<ProcedureStore> store, Caller caller) {
    this.store = store;
    this.caller = caller;
  }

  boolean isBuiltIn(QualifiedName name) {
    return builtIns.containsKey(name);
  }

  void register(BuiltIn procedure) {
    builtIns.put(procedure.name(), procedure);
  }

  /**
   * Runs a CALL, whose result sets go to the run that made it. A program may give a bare name for
   * an OUT argument, and then gets a row of the OUT and INOUT values.
   */
  Outcome call(
      ProcedureStatement.Call call, Variables variables, Activation from, boolean fromProgram)
      throws SQLException {
    BuiltIn procedure = builtIns.get(call.procedure());
    if (procedure == null) {
      ProcedureStore.Found found = store.run().find(call.procedure());
      if (found.isEngines()) {
        return callEngine(call, variables, from, fromProgram);
      }
      procedure = stored(found.require(call.procedure()), from, fromProgram);
    }
    CallArguments arguments =
        new CallArguments(call, procedure.parameters(), variables, fromProgram);
    @Nullable Object[] values = arguments.read(from);
    procedure.body().run(values);
    return arguments.giveBack(values);
  }

  /** A stored procedure in the shape of a built-in one. */
  BuiltIn stored(StoredProcedure procedure, Activation from, boolean fromProgram) {
    return new BuiltIn(
        procedure.name(),
        procedure.tree().parameters(),
        values -> deeper(procedure.home(), () -> run(procedure, values, from, fromProgram)));
  }

  /** Runs a procedure or a block, in which bare names are looked up in a schema first. */
  void deeper(@Nullable Name home, Transaction.Step body) throws SQLException {
    caller.cancellation().check();
    if (depth == Limits.CALL_DEPTH) {
      throw Condition.OVER_LIMIT.error(
          "Calls are nested more than "
              + Limits.CALL_DEPTH
              + " deep. Look for a recursion that never ends.");
    }
    Name outerHome = caller.homeSchema();
    depth++;
    caller.setHomeSchema(home);
    try {
      body.run();
    } finally {
      depth--;
      caller.setHomeSchema(outerHome);
    }
  }

  private void run(
      StoredProcedure procedure, @Nullable Object[] values, Activation from, boolean fromProgram)
      throws SQLException {
    ProcedureStatement.Create tree = procedure.tree();
    try (Activation run = from.callee()) {
      Frame scope = run.frame().inner(procedure.name().name());
      List<Variable> parameters = new ArrayList<>();
      for (Parameter parameter : tree.parameters()) {
        parameters.add(
            scope.declare(
                parameter.name(), parameter.type(), parameter.traits(), values[parameters.size()]));
      }
      run.run(tree.body(), scope);
      Arrays.setAll(values, index -> parameters.get(index).value());
      if (tree.resultSets() != null && run.resultSets().limitTo(Math.max(tree.resultSets(), 0))) {
        caller.warn(
            Condition.TOO_MANY_RESULT_SETS,
            procedure.name()
                + " left more cursors open than its DYNAMIC RESULT SETS "
                + tree.resultSets()
                + " allows, so the later ones were dropped. Raise the number.");
      }
      run.resultSets().passTo(from.resultSets(), fromProgram);
    } catch (Raised e) {
      throw e.leaving(tree.procedure());
    }
  }

  /** The engine sees no variable, so it gets the value of each argument that holds one. */
  private static Outcome callEngine(
      ProcedureStatement.Call call, Variables variables, Activation from, boolean fromProgram)
      throws SQLException {
    IdentityHashMap<Expression, Variable> values = new IdentityHashMap<>();
    for (Expression input : call.asNative().inputs()) {
      Variable variable = variables.find(input);
      values.put(
          input,
          variable == null ? Variable.untyped(from.formula(input, variables).compute()) : variable);
    }
    Outcome outcome =
        from.guarded(() -> from.delegate(call.asNative(), values::get, from.frame().cursors()));
    if (!fromProgram && outcome.rows() != null) {
      outcome.rows().close();
      throw Condition.NOT_SUPPORTED.error(
          call.procedure()
              + " is the engine's own, and has run, but a block can't take its OUT values."
              + " Make it a function, and use SELECT INTO.");
    }
    return outcome;
  }
}
