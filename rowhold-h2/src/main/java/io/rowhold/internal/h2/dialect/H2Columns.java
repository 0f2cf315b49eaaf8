package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.Constants;
import org.jspecify.annotations.Nullable;

/** Names the columns of a query in its own select list. */
final class H2Columns {
  private H2Columns() {}

  /** The select list that names a body's columns. */
  static List<Query.Item> headings(Query.Body body) {
    if (body instanceof Query.SetOperation operation) {
      return headings(operation.left());
    } else if (body instanceof Query.Nested nested) {
      return headings(nested.query().body());
    }
    return body instanceof Query.Values values
        ? values.rows().get(0).stream().<Query.Item>map(Query.Single::of).toList()
        : ((Query.Select) body).items();
  }

  /**
   * The same table with no list of columns. For such a list H2 plans the query each time that it
   * reads it, and it still minds if the query's own headings repeat.
   */
  static Source.Derived withoutList(Source.Derived table) {
    Query named = table.columns().isEmpty() ? null : named(table.query(), table.columns());
    return named == null ? table : new Source.Derived(named, table.alias(), List.of());
  }

  /** An alias may be the text of a long expression. The result has its heading from binding. */
  static Query.Item withShortAlias(Query.Item item) {
    return item instanceof Query.Single single
            && single.alias() != null
            && single.alias().text().length() > Constants.MAX_IDENTIFIER_LENGTH
        ? new Query.Single(
            single.expression(),
            Name.exact("rowhold_long_" + Integer.toHexString(single.alias().hashCode())),
            single.text())
        : item;
  }

  private static @Nullable Query named(Query query, List<Name> names) {
    Query.Body body = named(query.body(), names);
    if (body == null) {
      return null;
    }
    List<Expression> headings =
        headings(query.body()).stream()
            .<Expression>map(item -> Expression.Reference.to(((Query.Single) item).name()))
            .toList();
    List<Query.Ordering> orderBy = new ArrayList<>();
    for (Query.Ordering key : query.orderBy()) {
      int place = headings.indexOf(key.key());
      orderBy.add(
          place < 0
              ? key
              : new Query.Ordering(
                  new Expression.Literal(place + 1, DataType.INTEGER),
                  key.descending(),
                  key.nullsFirst()));
    }
    return new Query(query.with(), body, orderBy, query.limit(), query.offset());
  }

  private static Query.@Nullable Body named(Query.Body body, List<Name> names) {
    if (body instanceof Query.SetOperation operation) {
      Query.Body left = named(operation.left(), names);
      return left == null
          ? null
          : new Query.SetOperation(operation.operator(), operation.all(), left, operation.right());
    } else if (body instanceof Query.Nested nested) {
      Query inner = named(nested.query(), names);
      return inner == null ? null : new Query.Nested(inner);
    }
    if (!(body instanceof Query.Select select)
        || select.items().size() < names.size()
        || !select.items().stream().allMatch(Query.Single.class::isInstance)) {
      return null;
    }
    List<Query.Item> items = new ArrayList<>(select.items());
    for (int i = 0; i < names.size(); i++) {
      items.set(i, new Query.Single(((Query.Single) items.get(i)).expression(), names.get(i), ""));
    }
    return new Query.Select(
        select.distinct(), items, select.from(), select.where(), select.groupBy(), select.having());
  }
}
