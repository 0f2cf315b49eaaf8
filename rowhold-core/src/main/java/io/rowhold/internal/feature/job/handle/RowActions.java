package io.rowhold.internal.feature.job.handle;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What a job's code can do for one row. */
public interface RowActions {
  void write(String sql, @Nullable Object[] values, boolean exactlyOneRow) throws SQLException;

  Found query(String sql, @Nullable Object[] values) throws SQLException;

  Found lookUp(String name) throws SQLException;
}
