package io.rowhold.internal.feature.data;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Inserts the rows of a program's array, all or nothing, by the quickest way that stores what
 * single INSERTs would.
 */
public final class ArrayInsertion {
  /** Below this, one batch costs less than reading the table's definition afresh. */
  private static final int FEWEST_STREAMED_ROWS = 100;

  private ArrayInsertion() {}

  /**
   * The INSERT has one row of placeholders. Each has the same declared type in every set of
   * variables.
   */
  public static long run(
      Connection connection,
      DataStatements data,
      DataStatement.Insert insert,
      List<? extends Variables> rows)
      throws SQLException {
    if (rows.size() < FEWEST_STREAMED_ROWS || insert.onConflict() != null) {
      return LongStream.of(data.writeAll(insert, rows)).sum();
    }
    return connection.atomically(
        () -> {
          connection.tables().forget();
          Table table = connection.tables().get(insert.table());
          DataStatement.Insert named =
              insert.columns().isEmpty()
                  ? new DataStatement.Insert(
                      insert.locks(),
                      insert.table(),
                      table.columns().stream().map(Table.Column::name).toList(),
                      insert.rows())
                  : insert;
          return needsNoCast(named, table, rows.get(0))
              ? data.insertAll(named, rows.iterator())
              : LongStream.of(data.writeAll(insert, rows)).sum();
        });
  }

  /**
   * A stream of rows is read in the columns' own types, so it wouldn't round 1.5 to an INTEGER as
   * an INSERT does.
   */
  private static boolean needsNoCast(DataStatement.Insert insert, Table table, Variables row)
      throws SQLException {
    List<Expression> values = ((Query.Values) insert.rows().body()).rows().get(0);
    if (values.size() != insert.columns().size()) {
      return false;
    }
    for (int i = 0; i < values.size(); i++) {
      Variable value = row.require(values.get(i));
      Optional<Table.Column> column = table.column(insert.columns().get(i));
      if (value.isUntyped() || column.isEmpty() || !reads(column.get().type(), value.type())) {
        return false;
      }
    }
    return true;
  }

  private static boolean reads(DataType column, DataType value) {
    return column.kind() == value.kind()
        || (column.isText() && value.isText())
        || (column.isNumber() && value.isInteger());
  }
}
