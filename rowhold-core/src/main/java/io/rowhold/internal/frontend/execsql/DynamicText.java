package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The rules for SQL that a program gives as text. It sees no host variable, and takes its values
 * from USING.
 */
final class DynamicText {
  private DynamicText() {}

  static ParsedStatement parse(Expression text, Variables variables) throws SQLException {
    List<ParsedStatement> statements =
        SessionRuntime.parse(
            (String) variables.valueOf(text, DataType.TEXT, "text of the dynamic statement"));
    if (statements.size() != 1) {
      throw Condition.SYNTAX_ERROR.error(
          "The dynamic text holds " + statements.size() + " statements. Give one at a time.");
    }
    return statements.get(0);
  }

  /** The query of a cursor or of EXECUTE INTO, for which USING has this many values. */
  static Statement query(ParsedStatement parsed, Name name, int valueCount) throws SQLException {
    if (!isQuery(parsed.statement()) && !(parsed.statement() instanceof NativeStatement)) {
      throw Condition.NOT_SUPPORTED.error(
          "The prepared statement "
              + name
              + " is no query, so it has no rows. Run it with a plain EXECUTE.");
    }
    requireValues(parsed, valueCount);
    return parsed.statement();
  }

  static ParsedStatement withoutRows(ParsedStatement parsed) throws SQLException {
    if (isQuery(parsed.statement())) {
      throw Condition.NOT_SUPPORTED.error(
          "A dynamic query has nowhere to put its rows. PREPARE it, and use EXECUTE ... INTO or a cursor.");
    }
    return parsed;
  }

  static Variables arguments(ParsedStatement parsed, List<Expression> using, Variables host)
      throws SQLException {
    requireValues(parsed, using.size());
    List<Variable> values = new ArrayList<>();
    for (Expression value : using) {
      values.add(
          value instanceof Expression.Literal literal
              ? Variable.untyped(literal.value())
              : host.require(value));
    }
    return name -> name instanceof Expression.Placeholder mark ? values.get(mark.index()) : null;
  }

  private static void requireValues(ParsedStatement parsed, int valueCount) throws SQLException {
    if (parsed.placeholderCount() != valueCount) {
      throw Condition.SYNTAX_ERROR.error(
          "The dynamic statement has "
              + parsed.placeholderCount()
              + " '?' and USING gives "
              + valueCount
              + " values. Give one for each.");
    }
  }

  private static boolean isQuery(Statement statement) {
    return statement instanceof DataStatement.Select select && select.into().isEmpty();
  }
}
