package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.check.BlockCheck;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs blocks, and the statements that name a procedure, for one session. */
public final class Procedures {
  private final Services services;
  private final Map<Connection, ProcedureStore> stores = new HashMap<>();
  private final Calls calls;

  public Procedures(Services services) {
    this.services = services;
    this.calls = new Calls(this::store, services.connections().caller());
  }

  public void register(BuiltIn procedure) {
    calls.register(procedure);
  }

  public Outcome run(
      ControlStatement.Block block,
      Variables variables,
      Declarations cursors,
      StatementRunner session)
      throws SQLException {
    report(BlockCheck.findings(block));
    try (Activation run = new Activation(services, calls, session, variables, cursors)) {
      calls.deeper(
          run.caller().homeSchema(),
          () -> run.run(new ControlStatement.Step(block, Position.START), run.frame()));
      return Outcome.ofResults(run.resultSets().take());
    } catch (Raised e) {
      throw e.report();
    }
  }

  public Outcome execute(
      ProcedureStatement statement,
      Variables variables,
      Declarations cursors,
      StatementRunner session)
      throws SQLException {
    if (statement instanceof ProcedureStatement.Call call) {
      return call(call, variables, cursors, session);
    } else if (statement instanceof ProcedureStatement.Create create) {
      create(create);
      return Outcome.NONE;
    }
    ProcedureStore.Found found = store().findAfresh(statement.procedure());
    if (!(statement instanceof ProcedureStatement.Drop drop)) {
      String source = found.require(statement.procedure()).tree().source();
      return Outcome.of(
          List.of(new ResultColumn("source", DataType.TEXT, false)),
          Collections.singletonList(new Object[] {source}));
    } else if (found.isEngines()) {
      return session.run(drop.asNative(), variables, cursors);
    } else if (found.procedure() != null || !drop.ifExists()) {
      store().drop(found.require(drop.procedure()));
    }
    return Outcome.NONE;
  }

  /** Whether a CALL of this name is Rowhold's to run. */
  public boolean has(QualifiedName name) throws SQLException {
    return calls.isBuiltIn(name)
        || name.equals(ProcedureStatement.Call.SYS_EXEC_SQL)
        || store().find(name).procedure() != null;
  }

  /** The parameters of each stored procedure whose schema and name match two LIKE patterns. */
  public Map<QualifiedName, List<ProcedureStatement.Parameter>> signatures(
      String schemas, String names) throws SQLException {
    return store().list(schemas, names).stream()
        .collect(Collectors.toMap(StoredProcedure::name, each -> each.tree().parameters()));
  }

  public StoredProcedure find(QualifiedName name) throws SQLException {
    return store().find(name).require(name);
  }

  /** Runs a procedure for another feature. It reads and sets a value for each parameter. */
  public void invoke(StoredProcedure procedure, @Nullable Object[] values, StatementRunner session)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      values[i] = Conversions.assign(values[i], procedure.tree().parameters().get(i).type());
    }
    try (Activation feature = new Activation(services, calls, session, Arguments.NONE, null)) {
      calls.stored(procedure, feature, false).body().run(values);
    } catch (Raised e) {
      throw e.report();
    }
  }

  static void requireNoError(List<SQLException> findings) throws SQLException {
    for (SQLException finding : findings) {
      if (!(finding instanceof SQLWarning)) {
        throw finding;
      }
    }
  }

  private ProcedureStore store() throws SQLException {
    Connection current = services.connections().current();
    if (!stores.containsKey(current)) {
      stores.keySet().retainAll(services.connections().all());
    }
    return stores.computeIfAbsent(current, ProcedureStore::new);
  }

  private Outcome call(
      ProcedureStatement.Call call,
      Variables variables,
      Declarations cursors,
      StatementRunner session)
      throws SQLException {
    try (Activation program = new Activation(services, calls, session, variables, cursors)) {
      if (call.dynamicText() != null) {
        return Outcome.of(program.sql(call, variables, cursors).rows());
      }
      Outcome values = calls.call(call, variables, program, true);
      List<Rows> resultSets = program.resultSets().take();
      return resultSets.isEmpty()
          ? values
          : Outcome.ofResults(
              Stream.concat(values.results().stream(), resultSets.stream()).toList());
    } catch (Raised e) {
      throw e.report();
    }
  }

  private void create(ProcedureStatement.Create create) throws SQLException {
    List<SQLException> findings = new ArrayList<>(BlockCheck.findings(create));
    requireNoError(findings);
    ProcedureStore procedures = store();
    Connection connection = procedures.connection();
    connection.atomically(
        () -> {
          for (QualifiedName function : Nodes.functions(create)) {
            if (!Functions.isPortable(function)
                && !connection.engine().catalog().hasRoutine(function)) {
              findings.add(
                  function.mark(
                      Condition.BEHAVES_DIFFERENTLY.warning(
                          "The "
                              + connection.environment().engine().name()
                              + " engine has no function "
                              + function
                              + ". Create it before the procedure reaches it.")));
            }
          }
          procedures.store(create);
          return true;
        });
    report(findings);
  }

  private void report(List<SQLException> findings) throws SQLException {
    requireNoError(findings);
    for (SQLException warning : findings) {
      String place = Position.of(warning).map(position -> "At " + position + ": ").orElse("");
      services.connections().caller().warn(Condition.of(warning), place + warning.getMessage());
    }
  }
}
