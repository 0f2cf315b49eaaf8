package io.rowhold.internal.sql.tree;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Splits a SELECT in two: a derived table gives some of its values, and it computes the rest. */
public final class LiftedValues {
  private final Query query;
  private final Query.Select select;
  private final Name alias;
  private final BiPredicate<Expression, Correlation.Place> isLifted;
  private final Map<Expression, Name> columns = new LinkedHashMap<>();
  private final List<Query.Item> items = new ArrayList<>();
  private final List<Query.Ordering> orderBy;

  /** The query's body is that SELECT. */
  public LiftedValues(Query query, BiPredicate<Expression, Correlation.Place> isLifted) {
    this.query = query;
    this.select = (Query.Select) query.body();
    this.isLifted = isLifted;
    // A subquery that is split too may name this table.
    alias =
        Name.exact(
            "rowhold_lifted_"
                + Integer.toHexString(Correlation.tablesOf(select.from()).hashCode()));
    for (Query.Item item : select.items()) {
      items.add(
          item instanceof Query.Single single ? single.withValue(rest(single.expression())) : item);
    }
    orderBy = rest(query.orderBy());
  }

  /**
   * The same SELECT, whose rows a derived table has joined and filtered before they are grouped.
   */
  public static Query withRowsFirst(
      Query query, BiPredicate<Expression, Correlation.Place> isLifted) {
    Query.Select select = (Query.Select) query.body();
    LiftedValues lifted = new LiftedValues(query, isLifted);
    List<Expression> groupBy = lifted.rest(select.groupBy());
    Expression having = select.having() == null ? null : lifted.rest(select.having());
    if (lifted.columns.isEmpty()) {
      lifted.add(new Expression.Literal(true, DataType.BOOLEAN));
    }
    Query split =
        lifted.over(Query.Select.of(lifted.listed(), select.from(), select.where()), null);
    Query.Select rows = (Query.Select) split.body();
    return split.withBody(
        new Query.Select(rows.distinct(), rows.items(), rows.from(), null, groupBy, having));
  }

  /** What is left of a tree, whose lifted values become columns. */
  public <T> T rest(T tree) {
    return Correlation.rewrite(
        tree,
        (node, place) ->
            isLifted.test(node, place) ? Expression.Reference.to(alias, add(node)) : null);
  }

  public Name add(Expression value) {
    return columns.computeIfAbsent(value, unused -> Name.exact("rowhold_" + columns.size()));
  }

  /** What the derived table must give. */
  public Map<Expression, Name> columns() {
    return columns;
  }

  /** The same as a select list. */
  public List<Query.Item> listed() {
    return columns.entrySet().stream()
        .<Query.Item>map(each -> new Query.Single(each.getKey(), each.getValue(), ""))
        .toList();
  }

  public Query over(Query.Body table, @Nullable Expression where) {
    List<Source> from = List.of(new Source.Derived(Query.of(table), alias, List.of()));
    return new Query(
        query.with(),
        new Query.Select(select.distinct(), items, from, where, List.of(), null),
        orderBy,
        query.limit(),
        query.offset());
  }
}
