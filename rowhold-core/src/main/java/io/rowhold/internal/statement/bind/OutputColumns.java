package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Converts the columns of a bound query, after it has made its rows. */
record OutputColumns(Relation shape, SessionMode mode) {
  /** Gives what becomes of a column, which is counted from 0. */
  interface Conversion {
    Typed of(int place, Typed value) throws SQLException;
  }

  /** The same query where nothing changes, or where not all of its columns are known. */
  Query converted(Query query, Conversion conversion) throws SQLException {
    if (!shape.complete()) {
      return query;
    }
    // Changed in place, a value could alter the query's groups or its order.
    if (query.body() instanceof Query.Select select
        && hasList(select)
        && !select.distinct()
        && query.orderBy().isEmpty()) {
      List<Query.Item> items = items(select, conversion);
      if (select.groupBy().stream().noneMatch(key -> isChangedPlace(key, select.items(), items))) {
        Query.Select changed =
            new Query.Select(
                false, items, select.from(), select.where(), select.groupBy(), select.having());
        return new Query(query.with(), changed, List.of(), query.limit(), query.offset());
      }
    }
    Query.Select listed =
        new AlikeRows(shape, mode)
            .listed(query.equals(Query.of(query.body())) ? query.body() : new Query.Nested(query));
    List<Query.Item> items = items(listed, conversion);
    return items.equals(listed.items())
        ? query
        : Query.of(Query.Select.of(items, listed.from(), null));
  }

  /** A column's value, which is its expression if that is a constant in every row. */
  Typed sample(Query.Body body, int place) {
    Expression value = Expression.Reference.to(shape.fields().get(place).name());
    if (body instanceof Query.Select select && hasList(select)) {
      value = ((Query.Single) select.items().get(place)).expression();
    } else if (body instanceof Query.SetOperation operation
        && shape.fields().get(place).type().kind() == DataType.Kind.UNKNOWN
        && sample(operation.right(), place).isNull()) {
      return sample(operation.left(), place);
    }
    return new AlikeRows(shape, mode).value(place, value);
  }

  private boolean hasList(Query.Select select) {
    return select.items().size() == shape.fields().size()
        && select.items().stream().allMatch(Query.Single.class::isInstance);
  }

  private List<Query.Item> items(Query.Select select, Conversion conversion) throws SQLException {
    List<Query.Item> items = new ArrayList<>();
    for (Query.Item item : select.items()) {
      Query.Single single = (Query.Single) item;
      Typed value = new AlikeRows(shape, mode).value(items.size(), single.expression());
      Expression changed = conversion.of(items.size(), value).expression();
      items.add(changed.equals(single.expression()) ? single : single.withValue(changed));
    }
    return items;
  }

  private static boolean isChangedPlace(
      Expression key, List<Query.Item> before, List<Query.Item> after) {
    return key instanceof Expression.Literal literal
        && literal.value() instanceof Integer place
        && place > 0
        && place <= before.size()
        && !before.get(place - 1).equals(after.get(place - 1));
  }
}
