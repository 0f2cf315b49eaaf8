package io.rowhold.internal.engine;

import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a result. Values are in the Java class of their column's kind. */
@FunctionalInterface
public interface RowSink {
  /** Called once, before the first row, and only if the statement has a result. */
  default void start(List<ResultColumn> columns) throws SQLException {}

  /** How many of a query's first rows are wanted, so that the engine need make no others. */
  default long mostRows() {
    return Long.MAX_VALUE;
  }

  /** The array is the sink's to keep. */
  void accept(@Nullable Object[] row) throws SQLException;
}
