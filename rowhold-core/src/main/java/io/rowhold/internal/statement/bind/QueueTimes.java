package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * CURRENT_TIMESTAMP in a queue's first column means its default, which keeps the order across
 * zones.
 */
final class QueueTimes {
  private static final int MICROSECONDS = 6;

  private QueueTimes() {}

  static Expression orDefault(Expression written, Table table, Table.Column column) {
    return written instanceof Expression.Now now
            && (now.type().kind() == DataType.Kind.TIMESTAMP
                || now.type().kind() == DataType.Kind.TIMESTAMP_WITH_ZONE)
            && (!now.type().isBounded() || now.type().size() >= MICROSECONDS)
            && table.hooks().contains(Table.Hook.QUEUE)
            && column.hasDefault()
            && column.equals(table.columns().get(0))
        ? new Expression.Default()
        : written;
  }

  /** The same for the rows of an INSERT, each of which is empty or has a value for every column. */
  static Query orDefaults(Query rows, Table table, List<Table.Column> columns) {
    if (!table.hooks().contains(Table.Hook.QUEUE)
        || !(rows.body() instanceof Query.Values values)
        || !rows.equals(Query.of(values))) {
      return rows;
    }
    List<List<Expression>> all = new ArrayList<>();
    for (List<Expression> row : values.rows()) {
      all.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> orDefault(row.get(i), table, columns.get(i)))
              .toList());
    }
    return Query.of(new Query.Values(all));
  }
}
