package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Converts the rows of a grouped, DISTINCT or combined query for their columns, after it has made
 * them.
 */
final class StoredRows {
  private static final Name ROWS = Name.exact("rowhold_rows");

  private StoredRows() {}

  /** Converted in the select list, values that differ could fall in one group. */
  static boolean convertsLast(Query.Body body) {
    return body instanceof Query.Select select
        && (select.distinct() || !select.groupBy().isEmpty());
  }

  /** Whether it is a set operation whose rows or values may depend on the types of its operands. */
  static boolean combinesFirst(Query.Body body, SessionMode mode) {
    return body instanceof Query.SetOperation operation
        && (mode == SessionMode.TERADATA
            || !operation.all()
            || operation.operator() != Query.SetOperator.UNION
            || combinesFirst(operation.left(), mode)
            || combinesFirst(operation.right(), mode));
  }

  static QueryBinder.Result convert(
      QueryBinder.Result rows, List<Table.Column> wanted, Binding binding) throws SQLException {
    if (!rows.shape().complete()) {
      return rows;
    }
    OutputColumns columns = new OutputColumns(rows.shape(), binding.mode());
    List<Name> names =
        IntStream.range(0, rows.shape().fields().size())
            .mapToObj(i -> Name.exact("rowhold_" + i))
            .toList();
    List<Query.Item> items = new ArrayList<>();
    for (Name name : names) {
      // A literal is repeated, since in a derived table it has become text.
      Expression value = columns.sample(rows.query().body(), items.size()).expression();
      value = value instanceof Expression.Literal ? value : Expression.Reference.to(ROWS, name);
      DataType type =
          items.size() < wanted.size() ? wanted.get(items.size()).type() : DataType.UNKNOWN;
      // So has a column of bare NULLs.
      boolean untyped =
          rows.shape().fields().get(items.size()).type().kind() == DataType.Kind.UNKNOWN;
      items.add(
          Query.Single.of(
              untyped && Coercion.takesText(type) ? new Expression.Cast(value, type) : value));
    }
    Scope scope = Scope.of(rows.shape().as(ROWS, names));
    SelectList list = new SelectList(scope, new ExpressionBinder(binding, scope));
    list.bind(items, wanted, false);
    Query converted =
        Query.of(
            Query.Select.of(
                list.items(), List.of(new Source.Derived(rows.query(), ROWS, names)), null));
    return list.items().equals(items) && items.stream().allMatch(StoredRows::isColumn)
        ? rows
        : new QueryBinder.Result(converted, list.shape());
  }

  private static boolean isColumn(Query.Item item) {
    return ((Query.Single) item).expression() instanceof Expression.Reference;
  }
}
