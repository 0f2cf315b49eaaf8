package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.HostName;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.lang.reflect.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a program's array that a BULK statement fills or inserts. */
final class BulkArray implements RowSink {
  private final Object array;
  private final RowShape shape;
  private final int start;
  private final int count;
  private int filled;

  BulkArray(ExecSqlStatement.Bulk bulk, Variables variables) throws SQLException {
    String name = ":" + HostName.of(bulk.array());
    Object given = variables.valueOf(bulk.array());
    if (given == null || !given.getClass().isArray()) {
      throw Condition.INVALID_VALUE.error(
          "BULK needs an array, and " + name + " holds none. Make one with new.");
    }
    array = given;
    shape = RowShape.of(given.getClass().getComponentType());
    int length = Array.getLength(given);
    long first =
        bulk.start() == null
            ? 0
            : (Long) variables.valueOf(bulk.start(), DataType.BIGINT, "start of " + name);
    long wanted =
        bulk.count() == null
            ? length - first
            : (Long) variables.valueOf(bulk.count(), DataType.BIGINT, "count of " + name);
    if (first < 0 || first > length || wanted < 0 || wanted > length - first) {
      throw Condition.INVALID_VALUE.errorWithState(
          "2202E",
          "The start "
              + first
              + (bulk.count() == null ? " is" : " and the count " + wanted + " reach")
              + " outside "
              + name
              + ", which has "
              + length
              + " elements. The first is number 0.",
          null);
    }
    if (wanted == 0 && !(bulk.statement() instanceof DataStatement.Insert)) {
      // It would look like the end of the rows.
      throw Condition.INVALID_VALUE.errorWithState(
          "2202E", "There is no room for a row in " + name + ". Give a count of 1 or more.", null);
    }
    start = (int) first;
    count = (int) wanted;
  }

  int count() {
    return count;
  }

  int width() {
    return shape.width();
  }

  int filled() {
    return filled;
  }

  @Override
  public void accept(@Nullable Object[] row) throws SQLException {
    Array.set(array, start + filled, shape.toElement(row));
    filled++;
  }

  /** Each element as the values of an INSERT's placeholders. */
  List<Variables> rows() throws SQLException {
    List<DataType> types = shape.sqlTypes();
    List<Variables> rows = new ArrayList<>(count);
    for (int i = start; i < start + count; i++) {
      @Nullable Object[] row =
          shape.toRow(array instanceof Object[] objects ? objects[i] : Array.get(array, i), i);
      rows.add(
          name ->
              name instanceof Expression.Placeholder mark
                  ? new Variable(types.get(mark.index()), row[mark.index()])
                  : null);
    }
    return rows;
  }
}
