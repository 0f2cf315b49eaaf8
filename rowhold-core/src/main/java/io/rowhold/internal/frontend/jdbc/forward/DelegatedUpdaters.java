package io.rowhold.internal.frontend.jdbc.forward;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Leaves the updaters to another result set. */
public interface DelegatedUpdaters extends DelegatedRows {
  @Override
  default void updateNull(int column) throws SQLException {
    rows().updateNull(column);
  }

  @Override
  default void updateBoolean(int column, boolean value) throws SQLException {
    rows().updateBoolean(column, value);
  }

  @Override
  default void updateByte(int column, byte value) throws SQLException {
    rows().updateByte(column, value);
  }

  @Override
  default void updateShort(int column, short value) throws SQLException {
    rows().updateShort(column, value);
  }

  @Override
  default void updateInt(int column, int value) throws SQLException {
    rows().updateInt(column, value);
  }

  @Override
  default void updateLong(int column, long value) throws SQLException {
    rows().updateLong(column, value);
  }

  @Override
  default void updateFloat(int column, float value) throws SQLException {
    rows().updateFloat(column, value);
  }

  @Override
  default void updateDouble(int column, double value) throws SQLException {
    rows().updateDouble(column, value);
  }

  @Override
  default void updateBigDecimal(int column, @Nullable BigDecimal value) throws SQLException {
    rows().updateBigDecimal(column, value);
  }

  @Override
  default void updateString(int column, @Nullable String value) throws SQLException {
    rows().updateString(column, value);
  }

  @Override
  default void updateBytes(int column, byte @Nullable [] value) throws SQLException {
    rows().updateBytes(column, value);
  }

  @Override
  default void updateDate(int column, @Nullable Date value) throws SQLException {
    rows().updateDate(column, value);
  }

  @Override
  default void updateTime(int column, @Nullable Time value) throws SQLException {
    rows().updateTime(column, value);
  }

  @Override
  default void updateTimestamp(int column, @Nullable Timestamp value) throws SQLException {
    rows().updateTimestamp(column, value);
  }

  @Override
  default void updateAsciiStream(int column, @Nullable InputStream value, int length)
      throws SQLException {
    rows().updateAsciiStream(column, value, length);
  }

  @Override
  default void updateBinaryStream(int column, @Nullable InputStream value, int length)
      throws SQLException {
    rows().updateBinaryStream(column, value, length);
  }

  @Override
  default void updateCharacterStream(int column, @Nullable Reader value, int length)
      throws SQLException {
    rows().updateCharacterStream(column, value, length);
  }

  @Override
  default void updateObject(int column, @Nullable Object value, int scale) throws SQLException {
    rows().updateObject(column, value, scale);
  }

  @Override
  default void updateObject(int column, @Nullable Object value) throws SQLException {
    rows().updateObject(column, value);
  }

  @Override
  default void updateNull(String label) throws SQLException {
    rows().updateNull(label);
  }

  @Override
  default void updateBoolean(String label, boolean value) throws SQLException {
    rows().updateBoolean(label, value);
  }

  @Override
  default void updateByte(String label, byte value) throws SQLException {
    rows().updateByte(label, value);
  }

  @Override
  default void updateShort(String label, short value) throws SQLException {
    rows().updateShort(label, value);
  }

  @Override
  default void updateInt(String label, int value) throws SQLException {
    rows().updateInt(label, value);
  }

  @Override
  default void updateLong(String label, long value) throws SQLException {
    rows().updateLong(label, value);
  }

  @Override
  default void updateFloat(String label, float value) throws SQLException {
    rows().updateFloat(label, value);
  }

  @Override
  default void updateDouble(String label, double value) throws SQLException {
    rows().updateDouble(label, value);
  }

  @Override
  default void updateBigDecimal(String label, @Nullable BigDecimal value) throws SQLException {
    rows().updateBigDecimal(label, value);
  }

  @Override
  default void updateString(String label, @Nullable String value) throws SQLException {
    rows().updateString(label, value);
  }

  @Override
  default void updateBytes(String label, byte @Nullable [] value) throws SQLException {
    rows().updateBytes(label, value);
  }

  @Override
  default void updateDate(String label, @Nullable Date value) throws SQLException {
    rows().updateDate(label, value);
  }

  @Override
  default void updateTime(String label, @Nullable Time value) throws SQLException {
    rows().updateTime(label, value);
  }

  @Override
  default void updateTimestamp(String label, @Nullable Timestamp value) throws SQLException {
    rows().updateTimestamp(label, value);
  }

  @Override
  default void updateAsciiStream(String label, @Nullable InputStream value, int length)
      throws SQLException {
    rows().updateAsciiStream(label, value, length);
  }

  @Override
  default void updateBinaryStream(String label, @Nullable InputStream value, int length)
      throws SQLException {
    rows().updateBinaryStream(label, value, length);
  }

  @Override
  default void updateCharacterStream(String label, @Nullable Reader value, int length)
      throws SQLException {
    rows().updateCharacterStream(label, value, length);
  }

  @Override
  default void updateObject(String label, @Nullable Object value, int scale) throws SQLException {
    rows().updateObject(label, value, scale);
  }

  @Override
  default void updateObject(String label, @Nullable Object value) throws SQLException {
    rows().updateObject(label, value);
  }

  @Override
  default void updateRef(int column, @Nullable Ref value) throws SQLException {
    rows().updateRef(column, value);
  }

  @Override
  default void updateRef(String label, @Nullable Ref value) throws SQLException {
    rows().updateRef(label, value);
  }

  @Override
  default void updateBlob(int column, @Nullable Blob value) throws SQLException {
    rows().updateBlob(column, value);
  }

  @Override
  default void updateBlob(String label, @Nullable Blob value) throws SQLException {
    rows().updateBlob(label, value);
  }

  @Override
  default void updateClob(int column, @Nullable Clob value) throws SQLException {
    rows().updateClob(column, value);
  }

  @Override
  default void updateClob(String label, @Nullable Clob value) throws SQLException {
    rows().updateClob(label, value);
  }

  @Override
  default void updateArray(int column, @Nullable Array value) throws SQLException {
    rows().updateArray(column, value);
  }

  @Override
  default void updateArray(String label, @Nullable Array value) throws SQLException {
    rows().updateArray(label, value);
  }

  @Override
  default void updateRowId(int column, @Nullable RowId value) throws SQLException {
    rows().updateRowId(column, value);
  }

  @Override
  default void updateRowId(String label, @Nullable RowId value) throws SQLException {
    rows().updateRowId(label, value);
  }

  @Override
  default void updateNString(int column, @Nullable String value) throws SQLException {
    rows().updateNString(column, value);
  }

  @Override
  default void updateNString(String label, @Nullable String value) throws SQLException {
    rows().updateNString(label, value);
  }

  @Override
  default void updateNClob(int column, @Nullable NClob value) throws SQLException {
    rows().updateNClob(column, value);
  }

  @Override
  default void updateNClob(String label, @Nullable NClob value) throws SQLException {
    rows().updateNClob(label, value);
  }

  @Override
  default void updateSQLXML(int column, @Nullable SQLXML value) throws SQLException {
    rows().updateSQLXML(column, value);
  }

  @Override
  default void updateSQLXML(String label, @Nullable SQLXML value) throws SQLException {
    rows().updateSQLXML(label, value);
  }

  @Override
  default void updateNCharacterStream(int column, @Nullable Reader value, long length)
      throws SQLException {
    rows().updateNCharacterStream(column, value, length);
  }

  @Override
  default void updateNCharacterStream(String label, @Nullable Reader value, long length)
      throws SQLException {
    rows().updateNCharacterStream(label, value, length);
  }

  @Override
  default void updateAsciiStream(int column, @Nullable InputStream value, long length)
      throws SQLException {
    rows().updateAsciiStream(column, value, length);
  }

  @Override
  default void updateBinaryStream(int column, @Nullable InputStream value, long length)
      throws SQLException {
    rows().updateBinaryStream(column, value, length);
  }

  @Override
  default void updateCharacterStream(int column, @Nullable Reader value, long length)
      throws SQLException {
    rows().updateCharacterStream(column, value, length);
  }

  @Override
  default void updateAsciiStream(String label, @Nullable InputStream value, long length)
      throws SQLException {
    rows().updateAsciiStream(label, value, length);
  }

  @Override
  default void updateBinaryStream(String label, @Nullable InputStream value, long length)
      throws SQLException {
    rows().updateBinaryStream(label, value, length);
  }

  @Override
  default void updateCharacterStream(String label, @Nullable Reader value, long length)
      throws SQLException {
    rows().updateCharacterStream(label, value, length);
  }

  @Override
  default void updateBlob(int column, @Nullable InputStream value, long length)
      throws SQLException {
    rows().updateBlob(column, value, length);
  }

  @Override
  default void updateBlob(String label, @Nullable InputStream value, long length)
      throws SQLException {
    rows().updateBlob(label, value, length);
  }

  @Override
  default void updateClob(int column, @Nullable Reader value, long length) throws SQLException {
    rows().updateClob(column, value, length);
  }

  @Override
  default void updateClob(String label, @Nullable Reader value, long length) throws SQLException {
    rows().updateClob(label, value, length);
  }

  @Override
  default void updateNClob(int column, @Nullable Reader value, long length) throws SQLException {
    rows().updateNClob(column, value, length);
  }

  @Override
  default void updateNClob(String label, @Nullable Reader value, long length) throws SQLException {
    rows().updateNClob(label, value, length);
  }

  @Override
  default void updateNCharacterStream(int column, @Nullable Reader value) throws SQLException {
    rows().updateNCharacterStream(column, value);
  }

  @Override
  default void updateNCharacterStream(String label, @Nullable Reader value) throws SQLException {
    rows().updateNCharacterStream(label, value);
  }

  @Override
  default void updateAsciiStream(int column, @Nullable InputStream value) throws SQLException {
    rows().updateAsciiStream(column, value);
  }

  @Override
  default void updateBinaryStream(int column, @Nullable InputStream value) throws SQLException {
    rows().updateBinaryStream(column, value);
  }

  @Override
  default void updateCharacterStream(int column, @Nullable Reader value) throws SQLException {
    rows().updateCharacterStream(column, value);
  }

  @Override
  default void updateAsciiStream(String label, @Nullable InputStream value) throws SQLException {
    rows().updateAsciiStream(label, value);
  }

  @Override
  default void updateBinaryStream(String label, @Nullable InputStream value) throws SQLException {
    rows().updateBinaryStream(label, value);
  }

  @Override
  default void updateCharacterStream(String label, @Nullable Reader value) throws SQLException {
    rows().updateCharacterStream(label, value);
  }

  @Override
  default void updateBlob(int column, @Nullable InputStream value) throws SQLException {
    rows().updateBlob(column, value);
  }

  @Override
  default void updateBlob(String label, @Nullable InputStream value) throws SQLException {
    rows().updateBlob(label, value);
  }

  @Override
  default void updateClob(int column, @Nullable Reader value) throws SQLException {
    rows().updateClob(column, value);
  }

  @Override
  default void updateClob(String label, @Nullable Reader value) throws SQLException {
    rows().updateClob(label, value);
  }

  @Override
  default void updateNClob(int column, @Nullable Reader value) throws SQLException {
    rows().updateNClob(column, value);
  }

  @Override
  default void updateNClob(String label, @Nullable Reader value) throws SQLException {
    rows().updateNClob(label, value);
  }

  @Override
  default void updateObject(int column, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    rows().updateObject(column, value, type, scale);
  }

  @Override
  default void updateObject(String label, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    rows().updateObject(label, value, type, scale);
  }

  @Override
  default void updateObject(int column, @Nullable Object value, SQLType type) throws SQLException {
    rows().updateObject(column, value, type);
  }

  @Override
  default void updateObject(String label, @Nullable Object value, SQLType type)
      throws SQLException {
    rows().updateObject(label, value, type);
  }
}
