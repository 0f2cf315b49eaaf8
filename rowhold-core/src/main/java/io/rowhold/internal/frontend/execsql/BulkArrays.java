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
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a program's arrays that a BULK statement fills or inserts. Side by side they hold its
 * columns.
 */
final class BulkArrays implements RowSink {
  private final List<HostArray> arrays = new ArrayList<>();
  private final int width;
  private final int start;
  private final int count;
  private int filled;

  BulkArrays(ExecSqlStatement.Bulk bulk, HostValues values) throws SQLException {
    for (Expression part : bulk.parts()) {
      if (!(part instanceof Expression.HostVariable host)
          || !(arrays.isEmpty() || values.array(HostName.of(host).variable()) != null)) {
        break;
      }
      arrays.add(new HostArray(HostName.of(host), values));
    }
    List<Expression> numbers = bulk.parts().subList(arrays.size(), bulk.parts().size());
    if (numbers.size() > 2) {
      throw Condition.SYNTAX_ERROR.error(
          "BULK takes its arrays first, and then at most a start and a count. Make each array with new.");
    }
    width = arrays.stream().mapToInt(array -> array.shape().width()).sum();
    HostArray shortest = Collections.min(arrays, Comparator.comparingInt(HostArray::length));
    String name = shortest.name();
    int length = shortest.length();
    if (numbers.size() < 2 && arrays.stream().anyMatch(array -> array.length() > length)) {
      throw outside(
          "The arrays differ in length, and "
              + name
              + " is the shortest. Make them alike, or give a start and a count.");
    }
    long first =
        numbers.isEmpty()
            ? 0
            : (Long) values.valueOf(numbers.get(0), DataType.BIGINT, "start of " + name);
    long wanted =
        numbers.size() < 2
            ? length - first
            : (Long) values.valueOf(numbers.get(1), DataType.BIGINT, "count of " + name);
    if (first < 0 || first > length || wanted < 0 || wanted > length - first) {
      throw outside(
          "The start "
              + first
              + (numbers.size() < 2 ? " is" : " and the count " + wanted + " reach")
              + " outside "
              + name
              + ", which has "
              + length
              + " elements. The first is number 0.");
    }
    if (wanted == 0 && !(bulk.statement() instanceof DataStatement.Insert)) {
      // It would look like the end of the rows.
      throw outside("There is no room for a row in " + name + ". Give a count of 1 or more.");
    }
    start = (int) first;
    count = (int) wanted;
  }

  int count() {
    return count;
  }

  int width() {
    return width;
  }

  int filled() {
    return filled;
  }

  /** Stores a row in all of the arrays or none. */
  @Override
  public void accept(@Nullable Object[] row) throws SQLException {
    if (arrays.size() == 1) {
      arrays.get(0).set(start + filled, arrays.get(0).toElement(row));
    } else {
      spread(row);
    }
    filled++;
  }

  /** Each row as the values of an INSERT's placeholders. */
  List<Variables> rows() throws SQLException {
    List<DataType> types =
        arrays.stream().flatMap(array -> array.shape().sqlTypes().stream()).toList();
    List<Variables> rows = new ArrayList<>(count);
    for (int i = start; i < start + count; i++) {
      @Nullable Object[] row = arrays.size() == 1 ? arrays.get(0).columnsAt(i) : gather(i);
      rows.add(
          name ->
              name instanceof Expression.Placeholder mark
                  ? new Variable(types.get(mark.index()), row[mark.index()])
                  : null);
    }
    return rows;
  }

  private void spread(@Nullable Object[] row) throws SQLException {
    if (row.length != width) {
      throw Condition.SYNTAX_ERROR.error(
          "A row has "
              + row.length
              + " columns, and the arrays take "
              + width
              + ". Give an array for each.");
    }
    @Nullable Object[] elements = new Object[arrays.size()];
    int column = 0;
    for (int i = 0; i < elements.length; i++) {
      int end = column + arrays.get(i).shape().width();
      try {
        elements[i] = arrays.get(i).toElement(Arrays.copyOfRange(row, column, end));
      } catch (SQLException e) {
        throw Condition.reworded(e, "In " + arrays.get(i).name() + ": " + e.getMessage());
      }
      column = end;
    }
    for (int i = 0; i < elements.length; i++) {
      arrays.get(i).set(start + filled, elements[i]);
    }
  }

  private @Nullable Object[] gather(int index) throws SQLException {
    @Nullable Object[] row = new Object[width];
    int column = 0;
    for (HostArray array : arrays) {
      @Nullable Object[] own = array.columnsAt(index);
      System.arraycopy(own, 0, row, column, own.length);
      column += own.length;
    }
    return row;
  }

  private static SQLException outside(String message) {
    return Condition.INVALID_VALUE.errorWithState("2202E", message, null);
  }
}
