package io.rowhold.internal.frontend.jdbc.forward;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Leads every updater of a result set to {@code updateObject}. The column decides the type. */
public interface ResultSetUpdaters extends ResultSet {
  @Override
  default void updateObject(String label, @Nullable Object value) throws SQLException {
    updateObject(findColumn(label), value);
  }

  @Override
  default void updateNull(int column) throws SQLException {
    updateObject(column, null);
  }

  @Override
  default void updateNull(String label) throws SQLException {
    updateObject(label, null);
  }

  @Override
  default void updateBoolean(int column, boolean value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateBoolean(String label, boolean value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateByte(int column, byte value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateByte(String label, byte value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateShort(int column, short value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateShort(String label, short value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateInt(int column, int value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateInt(String label, int value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateLong(int column, long value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateLong(String label, long value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateFloat(int column, float value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateFloat(String label, float value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateDouble(int column, double value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateDouble(String label, double value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateString(int column, @Nullable String value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateString(String label, @Nullable String value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateNString(int column, @Nullable String value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateNString(String label, @Nullable String value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateBigDecimal(int column, @Nullable BigDecimal value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateBigDecimal(String label, @Nullable BigDecimal value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateBytes(int column, byte @Nullable [] value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateBytes(String label, byte @Nullable [] value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateDate(int column, @Nullable Date value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateDate(String label, @Nullable Date value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateTime(int column, @Nullable Time value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateTime(String label, @Nullable Time value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateTimestamp(int column, @Nullable Timestamp value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateTimestamp(String label, @Nullable Timestamp value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateBlob(int column, @Nullable Blob value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateBlob(String label, @Nullable Blob value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateClob(int column, @Nullable Clob value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateClob(String label, @Nullable Clob value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateNClob(int column, @Nullable NClob value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateNClob(String label, @Nullable NClob value) throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateObject(int column, @Nullable Object value, int scaleOrLength)
      throws SQLException {
    updateObject(
        column,
        JdbcTypes.convert(
            value, value instanceof BigDecimal ? Types.DECIMAL : Types.OTHER, scaleOrLength));
  }

  @Override
  default void updateObject(String label, @Nullable Object value, int scaleOrLength)
      throws SQLException {
    updateObject(findColumn(label), value, scaleOrLength);
  }

  @Override
  default void updateObject(int column, @Nullable Object value, SQLType type) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateObject(String label, @Nullable Object value, SQLType type)
      throws SQLException {
    updateObject(label, value);
  }

  @Override
  default void updateObject(int column, @Nullable Object value, SQLType type, int scaleOrLength)
      throws SQLException {
    updateObject(column, value, scaleOrLength);
  }

  @Override
  default void updateObject(String label, @Nullable Object value, SQLType type, int scaleOrLength)
      throws SQLException {
    updateObject(label, value, scaleOrLength);
  }

  @Override
  default void updateArray(int column, @Nullable Array value) throws SQLException {
    updateObject(column, value);
  }

  @Override
  default void updateArray(String label, @Nullable Array value) throws SQLException {
    updateObject(label, value);
  }
}
