package io.rowhold.internal.frontend.jdbc.forward;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/**
 * A result set that leaves its position and settings to another. It is no proxy, since programs
 * call it for each value.
 */
public interface DelegatedRows extends ResultSet {
  /** The result set that answers. */
  ResultSet rows() throws SQLException;

  @Override
  default boolean wasNull() throws SQLException {
    return rows().wasNull();
  }

  @Override
  default @Nullable SQLWarning getWarnings() throws SQLException {
    return rows().getWarnings();
  }

  @Override
  default void clearWarnings() throws SQLException {
    rows().clearWarnings();
  }

  @Override
  default @Nullable String getCursorName() throws SQLException {
    return rows().getCursorName();
  }

  @Override
  default ResultSetMetaData getMetaData() throws SQLException {
    return rows().getMetaData();
  }

  @Override
  default int findColumn(String label) throws SQLException {
    return rows().findColumn(label);
  }

  @Override
  default boolean isBeforeFirst() throws SQLException {
    return rows().isBeforeFirst();
  }

  @Override
  default boolean isAfterLast() throws SQLException {
    return rows().isAfterLast();
  }

  @Override
  default boolean isFirst() throws SQLException {
    return rows().isFirst();
  }

  @Override
  default void beforeFirst() throws SQLException {
    rows().beforeFirst();
  }

  @Override
  default void afterLast() throws SQLException {
    rows().afterLast();
  }

  @Override
  default boolean first() throws SQLException {
    return rows().first();
  }

  @Override
  default boolean last() throws SQLException {
    return rows().last();
  }

  @Override
  default int getRow() throws SQLException {
    return rows().getRow();
  }

  @Override
  default boolean absolute(int row) throws SQLException {
    return rows().absolute(row);
  }

  @Override
  default boolean relative(int count) throws SQLException {
    return rows().relative(count);
  }

  @Override
  default boolean previous() throws SQLException {
    return rows().previous();
  }

  @Override
  default void setFetchDirection(int direction) throws SQLException {
    rows().setFetchDirection(direction);
  }

  @Override
  default int getFetchDirection() throws SQLException {
    return rows().getFetchDirection();
  }

  @Override
  default void setFetchSize(int count) throws SQLException {
    rows().setFetchSize(count);
  }

  @Override
  default int getFetchSize() throws SQLException {
    return rows().getFetchSize();
  }

  @Override
  default int getType() throws SQLException {
    return rows().getType();
  }

  @Override
  default int getConcurrency() throws SQLException {
    return rows().getConcurrency();
  }

  @Override
  default boolean rowUpdated() throws SQLException {
    return rows().rowUpdated();
  }

  @Override
  default boolean rowInserted() throws SQLException {
    return rows().rowInserted();
  }

  @Override
  default boolean rowDeleted() throws SQLException {
    return rows().rowDeleted();
  }

  @Override
  default void cancelRowUpdates() throws SQLException {
    rows().cancelRowUpdates();
  }

  @Override
  default void moveToInsertRow() throws SQLException {
    rows().moveToInsertRow();
  }

  @Override
  default void moveToCurrentRow() throws SQLException {
    rows().moveToCurrentRow();
  }

  @Override
  default int getHoldability() throws SQLException {
    return rows().getHoldability();
  }
}
