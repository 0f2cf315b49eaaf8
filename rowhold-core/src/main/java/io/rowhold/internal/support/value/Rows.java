package io.rowhold.internal.support.value;

import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a result, read once. They need no connection, so they outlast their transaction. */
public interface Rows extends AutoCloseable {
  List<ResultColumn> columns();

  /** The next row, or null at the end. */
  @Nullable Object @Nullable [] next() throws SQLException;

  @Override
  void close();

  static Rows of(List<ResultColumn> columns, List<@Nullable Object[]> rows) {
    Iterator<@Nullable Object[]> remaining = rows.iterator();
    return new Rows() {
      @Override
      public List<ResultColumn> columns() {
        return columns;
      }

      @Override
      public @Nullable Object @Nullable [] next() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
