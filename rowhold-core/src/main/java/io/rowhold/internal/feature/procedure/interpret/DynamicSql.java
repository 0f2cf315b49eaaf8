package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The SQL that one run is given as text, and the statements that it has prepared. */
final class DynamicSql {

  private final Activation run;
  private final Map<Name, List<ParsedStatement>> prepared = new HashMap<>();

  DynamicSql(Activation run) {
    this.run = run;
  }

  Done execute(DynamicStatement statement, Variables variables, Declarations cursors)
      throws SQLException {
    if (statement instanceof DynamicStatement.ExecuteImmediate immediate) {
      return immediately(immediate.text(), variables, cursors);
    } else if (statement instanceof DynamicStatement.Execute execute) {
      return perform(named(execute.name()), execute.using(), variables, cursors);
    } else if (statement instanceof DynamicStatement.Prepare prepare) {
      // If the text is refused, the name must not go on meaning an earlier statement.
      prepared.remove(prepare.name());
      prepared.put(prepare.name(), parse(prepare.text(), variables));
    } else {
      Name name = ((DynamicStatement.Deallocate) statement).name();
      named(name);
      prepared.remove(name);
    }
    return Done.NOTHING;
  }

  Done immediately(Expression text, Variables variables, Declarations cursors) throws SQLException {
    return perform(parse(text, variables), List.of(), variables, cursors);
  }

  /** A prepared statement, as the query of a cursor. */
  Statement query(Name name) throws SQLException {
    List<ParsedStatement> statements = named(name);
    Statement query = statements.get(0).statement();
    boolean givesRows = query instanceof DataStatement && query.givesRows();
    if (statements.size() > 1 || !(givesRows || query instanceof NativeStatement)) {
      throw name.mark(
          Condition.NOT_SUPPORTED.error(
              "A cursor needs one query, and "
                  + name
                  + " is something else. Run it with EXECUTE."));
    }
    return query;
  }

  private List<ParsedStatement> parse(Expression text, Variables variables) throws SQLException {
    Object value = run.formula(text, variables).compute();
    if (value == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "The text of the dynamic statement is NULL. One NULL part makes all of a concatenation NULL.");
    }
    try {
      List<ParsedStatement> statements = run.services().parser().parse(ValueText.print(value));
      if (statements.isEmpty()) {
        throw Condition.SYNTAX_ERROR.error("The text of the dynamic statement is empty.");
      }
      return statements;
    } catch (SQLException e) {
      throw Raised.of(e).unplaced();
    }
  }

  private Done perform(
      List<ParsedStatement> parsed,
      List<Expression> using,
      Variables variables,
      Declarations cursors)
      throws SQLException {
    List<Statement> statements = parsed.stream().map(ParsedStatement::statement).toList();
    if (statements.stream().anyMatch(DynamicSql::isPlainQuery)) {
      throw Condition.NOT_SUPPORTED.error(
          "A dynamic query has nowhere to put its rows. PREPARE it, and open a cursor that is declared FOR it.");
    }
    int placeholders = parsed.stream().mapToInt(ParsedStatement::placeholderCount).sum();
    if (placeholders != using.size()) {
      throw Condition.SYNTAX_ERROR.error(
          "The dynamic statement has "
              + placeholders
              + " '?' and USING gives "
              + using.size()
              + " values. Give one for each.");
    }
    List<Variable> values = new ArrayList<>();
    for (Expression value : using) {
      Variable variable = variables.find(value);
      values.add(
          variable == null ? Variable.untyped(run.formula(value, variables).compute()) : variable);
    }
    try {
      return run.together(
          statements, index -> placeholders(values, parsed.subList(0, index)), cursors);
    } catch (SQLException e) {
      throw Raised.of(e).unplaced();
    }
  }

  /** Dynamic text sees no variable of its procedure, and each statement numbers its '?' from 0. */
  private static Variables placeholders(List<Variable> values, List<ParsedStatement> before) {
    int first = before.stream().mapToInt(ParsedStatement::placeholderCount).sum();
    return name ->
        name instanceof Expression.Placeholder mark ? values.get(first + mark.index()) : null;
  }

  private static boolean isPlainQuery(Statement statement) {
    return statement instanceof DataStatement.Select select && select.into().isEmpty();
  }

  private List<ParsedStatement> named(Name name) throws SQLException {
    List<ParsedStatement> statements = prepared.get(name);
    if (statements == null) {
      throw name.mark(
          Condition.NOT_PREPARED.error(
              "There is no prepared statement " + name + ". PREPARE it first."));
    }
    return statements;
  }
}
