package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.dynamic.DynamicText;
import io.rowhold.internal.statement.dynamic.PreparedTexts;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The SQL that one run is given as text, and the statements that it has prepared. */
final class DynamicSql {
  private final Activation run;
  private final PreparedTexts prepared = new PreparedTexts();

  DynamicSql(Activation run) {
    this.run = run;
  }

  Done execute(DynamicStatement statement, Variables variables, Declarations cursors)
      throws SQLException {
    if (statement instanceof DynamicStatement.ExecuteImmediate immediate) {
      return immediately(immediate.text(), variables, cursors);
    } else if (statement instanceof DynamicStatement.Execute execute) {
      return perform(prepared.get(execute.name()), execute.using(), variables, cursors);
    } else if (statement instanceof DynamicStatement.Prepare prepare) {
      prepared.prepare(prepare.name(), () -> parse(prepare.text(), variables));
    } else {
      prepared.deallocate(((DynamicStatement.Deallocate) statement).name());
    }
    return Done.NOTHING;
  }

  Done immediately(Expression text, Variables variables, Declarations cursors) throws SQLException {
    return perform(parse(text, variables), List.of(), variables, cursors);
  }

  /** A prepared statement, as the query of a cursor. */
  Statement query(Name name) throws SQLException {
    return prepared.get(name).query(name);
  }

  private DynamicText parse(Expression text, Variables variables) throws SQLException {
    Object value = run.formula(text, variables).compute();
    try {
      return DynamicText.parse(value, run.caller().mode());
    } catch (SQLException e) {
      throw Raised.of(run.services().connections().commitPolicy().failure(e)).unplaced();
    }
  }

  private Done perform(
      DynamicText text, List<Expression> using, Variables variables, Declarations cursors)
      throws SQLException {
    text.requireExecutable(using.size());
    List<Variable> values = new ArrayList<>();
    for (Expression value : using) {
      Variable variable = variables.find(value);
      values.add(
          variable == null ? Variable.untyped(run.formula(value, variables).compute()) : variable);
    }
    try {
      return run.together(
          text.statements().stream().map(ParsedStatement::statement).toList(),
          index -> text.arguments(index, values),
          cursors);
    } catch (SQLException e) {
      throw Raised.of(e).unplaced();
    }
  }
}
