package io.rowhold.internal.statement.dynamic;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Comments;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.ModeWords;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.text.ParseCache;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL that is given as text, to PREPARE or EXECUTE IMMEDIATE. It sees no variable of its caller,
 * and takes its values from USING.
 *
 * @param statements at least one
 */
public record DynamicText(List<ParsedStatement> statements) {
  /** Parses the value of the expression that gave the text. */
  public static DynamicText parse(@Nullable Object text, SessionMode mode) throws SQLException {
    if (text == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error(
          "The text of the dynamic statement is NULL. One NULL part makes all of a concatenation NULL.");
    }
    List<ParsedStatement> statements =
        ParseCache.parse(Comments.inMode(ValueText.print(text), mode));
    if (statements.isEmpty()) {
      throw Condition.SYNTAX_ERROR.error("The text of the dynamic statement is empty.");
    }
    return new DynamicText(
        statements.stream()
            .map(
                each ->
                    new ParsedStatement(
                        ModeWords.inMode(each.statement(), mode),
                        each.text(),
                        each.placeholderCount()))
            .toList());
  }

  /** The statement, for a caller that takes no more than one. */
  public ParsedStatement only() throws SQLException {
    if (statements.size() > 1) {
      throw Condition.SYNTAX_ERROR.error(
          "The dynamic text holds " + statements.size() + " statements. Give one at a time.");
    }
    return statements.get(0);
  }

  /**
   * The text as the query of a cursor or of EXECUTE INTO. The name is the one it was prepared as.
   */
  public Statement query(Name name) throws SQLException {
    if (!isOneQuery()) {
      throw name.mark(
          Condition.NOT_SUPPORTED.error(
              "The prepared statement "
                  + name
                  + " is not one query, so it has no rows. Run it with a plain EXECUTE."));
    }
    return statements.get(0).statement();
  }

  /** The same for a text that a cursor was declared for. */
  public Statement queryOf(Name cursor) throws SQLException {
    if (!isOneQuery()) {
      throw Condition.NOT_SUPPORTED.error(
          "The text of the cursor "
              + cursor
              + " is not one query, so it has no rows. Run it with EXECUTE IMMEDIATE.");
    }
    return statements.get(0).statement();
  }

  private boolean isOneQuery() {
    Statement query = statements.get(0).statement();
    return statements.size() == 1
        && ((query instanceof DataStatement && query.givesRows())
            || query instanceof NativeStatement);
  }

  /** Fails if a plain EXECUTE, with this many values in USING, can't run it. */
  public void requireExecutable(int valueCount) throws SQLException {
    if (statements.stream().anyMatch(each -> isQuery(each.statement()))) {
      throw Condition.NOT_SUPPORTED.error(
          "A dynamic query has nowhere to put its rows. PREPARE it, and open a cursor that is"
              + " declared FOR it or, in EXEC SQL, use EXECUTE ... INTO.");
    }
    requireValues(valueCount);
  }

  /** Fails unless USING has one value for each placeholder. */
  public void requireValues(int valueCount) throws SQLException {
    int placeholders = placeholdersBefore(statements.size());
    if (placeholders != valueCount) {
      throw Condition.SYNTAX_ERROR.error(
          "The dynamic statement has "
              + placeholders
              + " '?' and USING gives "
              + valueCount
              + " values. Give one for each.");
    }
  }

  /** The variables of the statement at an index: its share of all the values of USING. */
  public Variables arguments(int index, List<Variable> using) {
    int first = placeholdersBefore(index);
    return name ->
        name instanceof Expression.Placeholder mark ? using.get(first + mark.index()) : null;
  }

  private int placeholdersBefore(int index) {
    return statements.subList(0, index).stream().mapToInt(ParsedStatement::placeholderCount).sum();
  }

  /** A write with RETURNING is none: it has an effect even if its rows are dropped. */
  private static boolean isQuery(Statement statement) {
    return statement instanceof DataStatement.Select select && select.into().isEmpty();
  }
}
