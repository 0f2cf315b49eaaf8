package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A whole unique key that a WHERE gives, so that at most one row qualifies.
 *
 * @param values bound, and the same for every row
 * @param onlyTest whether the WHERE tests nothing else
 */
public record KeyMatch(List<Name> columns, List<Expression> values, boolean onlyTest) {
  /** The key that a bound condition gives for the table that it knows by this alias. */
  public static @Nullable KeyMatch find(Table table, Name alias, @Nullable Expression where) {
    List<Expression> tests = Expression.And.partsOf(where);
    Map<Name, Expression> fixed = new HashMap<>();
    for (Expression test : tests) {
      if (test instanceof Expression.Binary binary && binary.operator() == Operator.EQUAL) {
        note(binary.left(), binary.right(), alias, fixed);
        note(binary.right(), binary.left(), alias, fixed);
      }
    }
    for (List<Name> key : table.uniqueKeys()) {
      if (fixed.keySet().containsAll(key)) {
        return new KeyMatch(key, key.stream().map(fixed::get).toList(), tests.size() == key.size());
      }
    }
    return null;
  }

  /** The key with these bound values, or null unless each can be computed before the statement. */
  static @Nullable KeyMatch of(List<Name> columns, List<Expression> values) {
    return values.stream().flatMap(Expressions::walk).allMatch(KeyMatch::isConstantPart)
        ? new KeyMatch(columns, values, true)
        : null;
  }

  private static void note(
      Expression side, Expression value, Name alias, Map<Name, Expression> fixed) {
    if (side instanceof Expression.Reference column
        && Expressions.walk(value).allMatch(KeyMatch::isConstantPart)) {
      List<Name> path = column.path();
      if (path.size() == 1 || path.get(path.size() - 2).equals(alias)) {
        // Beside a test of text as a decimal stands one of it as an integer, which an index serves.
        fixed.merge(
            column.last(),
            value,
            (first, later) ->
                first instanceof Expression.Cast cast && cast.type().isInteger() ? first : later);
      }
    }
  }

  static boolean isConstantPart(Expression node) {
    return node instanceof Expression.Literal
        || node instanceof Expression.Parameter
        || node instanceof Expression.Cast
        || node instanceof Expression.Operation
        || node instanceof Expression.Negate
        || node instanceof Expression.Binary;
  }
}
