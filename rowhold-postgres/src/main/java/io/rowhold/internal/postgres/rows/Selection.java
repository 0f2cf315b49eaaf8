package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.sql.tree.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a statement picks a block of rows, and the values that it binds to do so. A join works for
 * any block, but restarts a scan for each row, which costs up to three times as much as the others.
 */
record Selection(Form form, List<Object> values) {
  enum Form {
    /** Each column of the handle equals a value. */
    ONE,
    /** As ONE, but the last column lies between two integers. */
    RANGE,
    /** As ONE, but the last column is in an array. */
    LIST,
    /** The table is joined to an array for each column. */
    JOIN
  }

  /** The cheapest way to pick exactly these rows, of which there is at least one. */
  static Selection of(Handle handle, List<RowId> ids, Columns columns) {
    RowId first = ids.get(0);
    List<Object> values = new ArrayList<>();
    IntStream.range(0, first.size()).forEach(i -> values.add(first.get(i)));
    if (ids.size() == 1) {
      return new Selection(Form.ONE, values);
    }
    int last = handle.size() - 1;
    DataType lastType = handle.types().get(last);
    if (!handle.endsInNumber() || !agreeBefore(last, ids)) {
      return join(handle, ids, columns);
    }
    if (isRange(handle, ids)) {
      values.add(ids.get(ids.size() - 1).get(last));
      return new Selection(Form.RANGE, values);
    }
    values.set(last, columns.array(lastType, ids, id -> id.get(last)));
    return new Selection(Form.LIST, values);
  }

  /** Whether the rows make a RANGE, which an index gives faster than their ctids do. */
  static boolean isRange(Handle handle, List<RowId> ids) {
    int last = handle.size() - 1;
    return handle.types().get(last).isInteger()
        && areConsecutive(last, ids)
        && agreeBefore(last, ids);
  }

  static Selection join(Handle handle, List<RowId> ids, Columns columns) {
    return new Selection(
        Form.JOIN,
        IntStream.range(0, handle.size())
            .mapToObj(i -> columns.array(handle.types().get(i), ids, id -> id.get(i)))
            .toList());
  }

  /** What a read selects first for the row that has this id and index. */
  Object label(RowId id, int index) {
    if (form == Form.ONE || form == Form.JOIN) {
      return index + 1L;
    }
    return label(id.get(id.size() - 1));
  }

  /** A value that a read has selected first, in the form that compares. */
  static Object label(Object value) {
    return value instanceof Integer number ? (Object) number.longValue() : value;
  }

  private static boolean agreeBefore(int column, List<RowId> ids) {
    RowId first = ids.get(0);
    return IntStream.range(0, column)
        .allMatch(i -> ids.stream().allMatch(id -> id.get(i).equals(first.get(i))));
  }

  private static boolean areConsecutive(int column, List<RowId> ids) {
    for (int i = 1; i < ids.size(); i++) {
      if (!follows(ids.get(i), ids.get(i - 1), column)) {
        return false;
      }
    }
    return true;
  }

  private static boolean follows(RowId id, RowId earlier, int column) {
    long before = ((Number) earlier.get(column)).longValue();
    return before < Long.MAX_VALUE && ((Number) id.get(column)).longValue() == before + 1;
  }
}
