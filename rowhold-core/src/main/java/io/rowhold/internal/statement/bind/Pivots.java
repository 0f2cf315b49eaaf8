package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.translation.Typed;
import java.util.ArrayList;
import java.util.List;

/** Writes PIVOT and UNPIVOT as derived tables, which are then bound as any other. */
final class Pivots {
  private Pivots() {}

  /** The rows are grouped by every column that the PIVOT doesn't name. */
  static Source.Derived derived(Source.Pivot pivot, List<Name> columns) {
    List<Name> others = new ArrayList<>(columns);
    others.remove(pivot.key());
    Nodes.find(pivot.aggregates(), Expression.Reference.class)
        .forEach(column -> others.remove(column.last()));
    List<Query.Item> items = items(others);
    for (Query.Single value : pivot.values()) {
      for (Query.Single aggregate : pivot.aggregates()) {
        Expression.Call call = (Expression.Call) aggregate.expression();
        Expression chosen =
            new Expression.Case(
                Expression.Reference.to(pivot.key()),
                List.of(new Expression.When(value.expression(), call.arguments().get(0))),
                null);
        Name name =
            aggregate.alias() == null
                ? value.name()
                : Name.unquoted(value.name() + "_" + aggregate.alias());
        items.add(
            new Query.Single(new Expression.Call(call.function(), List.of(chosen)), name, ""));
      }
    }
    List<Expression> keys = others.stream().<Expression>map(Expression.Reference::to).toList();
    return new Source.Derived(
        Query.of(new Query.Select(false, items, List.of(pivot.rows()), null, keys, null)),
        pivot.alias(),
        List.of());
  }

  /** Each row is joined with the list of labels, so that the rows are read once. */
  static Source.Derived derived(Source.Unpivot unpivot, List<Name> columns) {
    Name place = Name.exact("rowhold_place");
    List<List<Expression>> places = new ArrayList<>();
    List<Expression.When> labels = new ArrayList<>();
    List<Expression.When> values = new ArrayList<>();
    for (Name column : unpivot.columns()) {
      Expression number = Typed.of(places.size()).expression();
      labels.add(new Expression.When(number, unpivot.labels().get(places.size())));
      values.add(new Expression.When(number, Expression.Reference.to(column)));
      places.add(List.of(number));
    }
    Expression value = new Expression.Case(Expression.Reference.to(place), values, null);
    List<Query.Item> items =
        items(columns.stream().filter(column -> !unpivot.columns().contains(column)).toList());
    items.add(
        new Query.Single(
            new Expression.Case(Expression.Reference.to(place), labels, null), unpivot.key(), ""));
    items.add(new Query.Single(value, unpivot.value(), ""));
    List<Source> from =
        List.of(
            unpivot.rows(),
            new Source.Derived(Query.of(new Query.Values(places)), place, List.of(place)));
    Expression filled =
        unpivot.keepsNulls() ? null : new Expression.Not(new Expression.IsNull(value));
    return new Source.Derived(
        Query.of(Query.Select.of(items, from, filled)), unpivot.alias(), List.of());
  }

  private static List<Query.Item> items(List<Name> columns) {
    return new ArrayList<>(
        columns.stream().map(column -> Query.Single.of(Expression.Reference.to(column))).toList());
  }
}
