package io.rowhold.internal.feature.procedure.interpret;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.feature.data.Formula;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Instruction;
import io.rowhold.internal.feature.procedure.ir.Loop;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Does the steps of one run that neither move control nor set the status. */
final class Actions {
  private final Activation run;
  private final Frame frame;

  /** By address, so that a loop looks no name up twice. */
  private final @Nullable Formula[] formulas;

  private final @Nullable Variable[] targets;

  Actions(Activation run) {
    this.run = run;
    this.frame = run.frame();
    this.formulas = new Formula[run.program().steps().size()];
    this.targets = new Variable[formulas.length];
  }

  void assign(Instruction.Assign assign, int address) throws SQLException {
    Formula formula = formulas[address];
    if (formula == null) {
      targets[address] = variablesAt(address).requireTarget(assign.target());
      formula = formula(assign.value(), assign.target(), address);
    }
    formula.assignTo(requireNonNull(targets[address]));
  }

  boolean holds(Instruction.Test test, int address) throws SQLException {
    return formula(test.condition(), null, address).holds();
  }

  void initialize(Instruction.Initialize declare, int address) throws SQLException {
    Object given =
        declare.value() == null ? null : formula(declare.value(), null, address).compute();
    Object value = frame.variable(declare.variables().get(0)).fit(given);
    declare.variables().forEach(local -> frame.variable(local).set(value));
  }

  void hold(Instruction.Operand operand, int address) throws SQLException {
    Object value = formula(operand.value(), null, address).compute();
    Variable named = variablesAt(address).find(operand.value());
    if (named == null) {
      frame.variable(operand.holder()).set(value);
    } else {
      frame.alias(operand.holder(), named);
    }
  }

  /**
   * Opens the cursor of a FOR loop, or else runs all of the loop and gives the number of its rows.
   */
  Optional<Long> openRows(Loop loop) throws SQLException {
    CursorDeclaration rows = requireNonNull(loop.rows());
    Frame.Row before = frame.row(rows);
    try {
      Optional<Long> written = run.services().shortcuts().runWhole(loop, run);
      if (written.isEmpty()) {
        OpenCursor cursor =
            run.guarded(() -> run.services().cursors().open(frame.declaration(rows)));
        frame.declareRow(rows, cursor.columns());
      }
      return written;
    } finally {
      if (!Objects.equals(frame.row(rows), before)) {
        forgetVariables();
      }
    }
  }

  boolean nextRow(CursorDeclaration loop) throws SQLException {
    return frame.declaration(loop).opened().next(requireNonNull(frame.row(loop))) != null;
  }

  /** Called when a FOR loop may have got other variables. */
  void forgetVariables() {
    Arrays.fill(formulas, null);
  }

  private Formula formula(Expression expression, @Nullable Expression target, int address)
      throws SQLException {
    Formula formula = formulas[address];
    if (formula == null) {
      formula = run.formula(expression, target, variablesAt(address));
      formulas[address] = formula;
    }
    return formula;
  }

  private Variables variablesAt(int address) {
    return frame.variables(run.program().step(address).scope());
  }
}
