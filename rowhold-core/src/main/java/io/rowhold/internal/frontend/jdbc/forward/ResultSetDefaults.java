package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A result set that goes forward only and is read-only, until a subclass says otherwise. */
public interface ResultSetDefaults extends ResultSet {
  void requireOpen() throws SQLException;

  @Override
  default int getType() throws SQLException {
    requireOpen();
    return TYPE_FORWARD_ONLY;
  }

  @Override
  default boolean absolute(int row) throws SQLException {
    throw forwardOnly();
  }

  @Override
  default boolean relative(int rows) throws SQLException {
    throw forwardOnly();
  }

  @Override
  default boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  default boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  default boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  default void beforeFirst() throws SQLException {
    absolute(0);
  }

  @Override
  default void afterLast() throws SQLException {
    absolute(Integer.MAX_VALUE);
  }

  @Override
  default int getConcurrency() throws SQLException {
    requireOpen();
    return CONCUR_READ_ONLY;
  }

  @Override
  default int getHoldability() throws SQLException {
    requireOpen();
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  default String getCursorName() throws SQLException {
    throw readOnly();
  }

  @Override
  default void updateObject(int column, @Nullable Object value) throws SQLException {
    throw readOnly();
  }

  @Override
  default void updateRow() throws SQLException {
    throw readOnly();
  }

  @Override
  default void deleteRow() throws SQLException {
    throw readOnly();
  }

  @Override
  default void insertRow() throws SQLException {
    throw readOnly();
  }

  @Override
  default void refreshRow() throws SQLException {
    throw readOnly();
  }

  @Override
  default void cancelRowUpdates() throws SQLException {
    throw readOnly();
  }

  @Override
  default void moveToInsertRow() throws SQLException {
    throw readOnly();
  }

  @Override
  default void moveToCurrentRow() throws SQLException {
    throw readOnly();
  }

  @Override
  default boolean rowUpdated() throws SQLException {
    requireOpen();
    return false;
  }

  @Override
  default boolean rowInserted() throws SQLException {
    requireOpen();
    return false;
  }

  @Override
  default boolean rowDeleted() throws SQLException {
    requireOpen();
    return false;
  }

  static SQLException readOnly() {
    return Condition.CURSOR_NOT_FOR_UPDATE.error(
        "The result set is read-only. Create its statement with CONCUR_UPDATABLE or, for WHERE"
            + " CURRENT OF, end its query with FOR UPDATE.");
  }

  static SQLException forwardOnly() {
    return Condition.CURSOR_NOT_SCROLLABLE.error(
        "The result set goes forward only. To scroll, ask for TYPE_SCROLL_INSENSITIVE and"
            + " CONCUR_READ_ONLY, with no cursor name.");
  }
}
