package io.rowhold.internal.postgres.types;

import io.rowhold.internal.sql.tree.Aggregates;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.GroupingSets;
import io.rowhold.internal.sql.tree.LiftedValues;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Computes ROLLUP, CUBE and GROUPING SETS in a derived table. Within one SELECT the server forgets
 * that a subtotal makes a key NULL: it rewrites an expression so that it no longer holds the key,
 * and doesn't sort by a key that WHERE has fixed.
 */
final class Subtotals {
  private Subtotals() {}

  static Query apart(Query query) {
    if (query.body() instanceof Query.SetOperation operation) {
      return query.withBody(
          new Query.SetOperation(
              operation.operator(),
              operation.all(),
              apart(Query.of(operation.left())).body(),
              apart(Query.of(operation.right())).body()));
    }
    return query.body() instanceof Query.Select select
            && select.groupBy().stream().anyMatch(GroupingSets::isSubtotal)
            && select.items().stream().allMatch(Query.Single.class::isInstance)
        ? split(query, select)
        : query;
  }

  private static Query split(Query query, Query.Select select) {
    Set<Name> tables = Correlation.tablesOf(select.from());
    Set<Expression> keys = new HashSet<>();
    select.groupBy().forEach(key -> collect(meaning(key, select), keys));
    LiftedValues lifted =
        new LiftedValues(
            query,
            (node, place) ->
                place.isColumnOf(tables, node)
                    || place.isAggregateOf(tables, node)
                    || (!place.inSubquery()
                        && (keys.contains(node) || Aggregates.isGrouping(node))));
    Expression where = select.having() == null ? null : lifted.rest(select.having());
    boolean onlyGroups =
        where == null
            && !select.distinct()
            && query.orderBy().isEmpty()
            && select.items().stream()
                .map(item -> ((Query.Single) item).expression())
                .allMatch(
                    value ->
                        lifted.columns().containsKey(value)
                            || (Nodes.find(value, Expression.Reference.class).isEmpty()
                                && Expressions.walk(value).noneMatch(Aggregates::isOfWindow)));
    if (onlyGroups) {
      return query;
    }

    List<Expression> groupBy = new ArrayList<>();
    for (Expression key : select.groupBy()) {
      Expression value = meaning(key, select);
      if (value.equals(key)) {
        groupBy.add(key);
      } else {
        lifted.add(value);
        groupBy.add(
            new Expression.Literal(
                List.copyOf(lifted.columns().keySet()).indexOf(value) + 1, DataType.INTEGER));
      }
    }
    lifted.add(Expression.Aggregate.countOfRows());
    return lifted.over(
        new Query.Select(false, lifted.listed(), select.from(), select.where(), groupBy, null),
        where);
  }

  /** The item that a position stands for, or any other key itself. */
  private static Expression meaning(Expression key, Query.Select select) {
    return key instanceof Expression.Literal literal
            && literal.value() instanceof Integer place
            && place > 0
            && place <= select.items().size()
        ? ((Query.Single) select.items().get(place - 1)).expression()
        : key;
  }

  private static void collect(Expression grouping, Set<Expression> keys) {
    if (grouping instanceof Expression.Row row) {
      row.items().forEach(item -> collect(item, keys));
    } else if (grouping instanceof Expression.Call call && GroupingSets.isSubtotal(call)) {
      call.arguments().forEach(argument -> collect(argument, keys));
    } else if (!Nodes.find(grouping, Expression.Reference.class).isEmpty()) {
      keys.add(grouping);
    }
  }
}
