package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leads the overloads of a statement to their fullest forms. */
public interface StatementForwards extends Statement {
  /** Runs SQL. The keys are the columns to return: null for none, empty for the engine's choice. */
  boolean execute(String sql, @Nullable List<Name> keys) throws SQLException;

  long executeLargeUpdate(String sql, @Nullable List<Name> keys) throws SQLException;

  @Override
  default boolean execute(String sql) throws SQLException {
    return execute(sql, NO_GENERATED_KEYS);
  }

  @Override
  default boolean execute(String sql, int keys) throws SQLException {
    return execute(sql, GeneratedKeys.of(keys));
  }

  @Override
  default boolean execute(String sql, int[] keys) throws SQLException {
    return execute(sql, GeneratedKeys.of(keys));
  }

  @Override
  default boolean execute(String sql, String[] keys) throws SQLException {
    return execute(sql, GeneratedKeys.of(keys));
  }

  @Override
  default long executeLargeUpdate(String sql) throws SQLException {
    return executeLargeUpdate(sql, NO_GENERATED_KEYS);
  }

  @Override
  default long executeLargeUpdate(String sql, int keys) throws SQLException {
    return executeLargeUpdate(sql, GeneratedKeys.of(keys));
  }

  @Override
  default long executeLargeUpdate(String sql, int[] keys) throws SQLException {
    return executeLargeUpdate(sql, GeneratedKeys.of(keys));
  }

  @Override
  default long executeLargeUpdate(String sql, String[] keys) throws SQLException {
    return executeLargeUpdate(sql, GeneratedKeys.of(keys));
  }

  @Override
  default int executeUpdate(String sql) throws SQLException {
    return narrow(executeLargeUpdate(sql));
  }

  @Override
  default int executeUpdate(String sql, int keys) throws SQLException {
    return narrow(executeLargeUpdate(sql, keys));
  }

  @Override
  default int executeUpdate(String sql, int[] keys) throws SQLException {
    return narrow(executeLargeUpdate(sql, keys));
  }

  @Override
  default int executeUpdate(String sql, String[] keys) throws SQLException {
    return narrow(executeLargeUpdate(sql, keys));
  }

  @Override
  default int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(StatementForwards::narrow).toArray();
  }

  @Override
  default int getUpdateCount() throws SQLException {
    return narrow(getLargeUpdateCount());
  }

  @Override
  default boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  default int getMaxRows() throws SQLException {
    return narrow(getLargeMaxRows());
  }

  @Override
  default void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
