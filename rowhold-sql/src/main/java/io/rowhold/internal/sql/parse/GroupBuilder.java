package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser.GroupingContext;
import io.rowhold.internal.sql.grammar.SqlParser.GroupingsContext;
import io.rowhold.internal.sql.grammar.SqlParser.SelectClauseContext;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.GroupingSets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Builds the keys of GROUP BY. */
final class GroupBuilder {
  private GroupBuilder() {}

  static List<Expression> keys(SelectClauseContext clause) {
    List<Expression> keys = keys(clause.groupings());
    if (clause.DISTINCT() == null || keys.stream().noneMatch(GroupingSets::isSubtotal)) {
      return keys;
    }
    Set<Set<Expression>> seen = new HashSet<>();
    List<Expression> sets =
        GroupingSets.expand(keys)
            .orElseThrow(
                () ->
                    Refusal.overLimit(
                        SqlToken.position(clause.start),
                        "GROUP BY has more than " + GroupingSets.MOST_SETS + " grouping sets"))
            .stream()
            .filter(set -> seen.add(Set.copyOf(set)))
            .map(set -> set.size() == 1 ? set.get(0) : new Expression.Row(set))
            .toList();
    return List.of(new Expression.Call(GroupingSets.FUNCTION, sets));
  }

  private static List<Expression> keys(GroupingsContext list) {
    return list.grouping().stream().map(GroupBuilder::key).toList();
  }

  private static Expression key(GroupingContext key) {
    if (key.groupings() != null) {
      return new Expression.Call(GroupingSets.FUNCTION, keys(key.groupings()));
    }
    return key.expression() == null
        ? new Expression.Row(List.of())
        : ExpressionBuilder.expression(key.expression());
  }
}
