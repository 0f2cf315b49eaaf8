package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.sql.tree.DataType;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest value that a cursor has listed in one column of its key. A row with a
 * value outside them can't be taken for a listed one.
 */
public record KeyRange(Object least, Object greatest) {
  /** Whether Java and every engine put the values of a type in the same order. */
  public static boolean serves(DataType type) {
    return type.isInteger()
        || type.kind() == DataType.Kind.DATE
        || type.kind() == DataType.Kind.TIMESTAMP;
  }

  /** Null if the list is empty. The column's type is one that it {@link #serves}. */
  static @Nullable KeyRange of(RowList list, int column) throws SQLException {
    KeyRange range = null;
    for (long index = 0; index < list.size(); index++) {
      Object value = list.id(index).get(column);
      if (range == null) {
        range = new KeyRange(value, value);
      } else if (isLess(value, range.least)) {
        range = new KeyRange(value, range.greatest);
      } else if (isLess(range.greatest, value)) {
        range = new KeyRange(range.least, value);
      }
    }
    return range;
  }

  @SuppressWarnings("unchecked") // The values of one column are of one class.
  private static boolean isLess(Object one, Object other) {
    return ((Comparable<Object>) one).compareTo(other) < 0;
  }
}
