package io.rowhold.internal.frontend.jdbc.forward;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Leaves the getters to another result set, but for objects and large objects. */
public interface DelegatedGetters extends DelegatedRows {
  @Override
  default @Nullable String getString(int column) throws SQLException {
    return rows().getString(column);
  }

  @Override
  default boolean getBoolean(int column) throws SQLException {
    return rows().getBoolean(column);
  }

  @Override
  default byte getByte(int column) throws SQLException {
    return rows().getByte(column);
  }

  @Override
  default short getShort(int column) throws SQLException {
    return rows().getShort(column);
  }

  @Override
  default int getInt(int column) throws SQLException {
    return rows().getInt(column);
  }

  @Override
  default long getLong(int column) throws SQLException {
    return rows().getLong(column);
  }

  @Override
  default float getFloat(int column) throws SQLException {
    return rows().getFloat(column);
  }

  @Override
  default double getDouble(int column) throws SQLException {
    return rows().getDouble(column);
  }

  @Deprecated
  @Override
  default @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    return rows().getBigDecimal(column, scale);
  }

  @Override
  default byte @Nullable [] getBytes(int column) throws SQLException {
    return rows().getBytes(column);
  }

  @Override
  default @Nullable Date getDate(int column) throws SQLException {
    return rows().getDate(column);
  }

  @Override
  default @Nullable Time getTime(int column) throws SQLException {
    return rows().getTime(column);
  }

  @Override
  default @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return rows().getTimestamp(column);
  }

  @Override
  default @Nullable InputStream getAsciiStream(int column) throws SQLException {
    return rows().getAsciiStream(column);
  }

  @Deprecated
  @Override
  default @Nullable InputStream getUnicodeStream(int column) throws SQLException {
    return rows().getUnicodeStream(column);
  }

  @Override
  default @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return rows().getBinaryStream(column);
  }

  @Override
  default @Nullable String getString(String label) throws SQLException {
    return rows().getString(label);
  }

  @Override
  default boolean getBoolean(String label) throws SQLException {
    return rows().getBoolean(label);
  }

  @Override
  default byte getByte(String label) throws SQLException {
    return rows().getByte(label);
  }

  @Override
  default short getShort(String label) throws SQLException {
    return rows().getShort(label);
  }

  @Override
  default int getInt(String label) throws SQLException {
    return rows().getInt(label);
  }

  @Override
  default long getLong(String label) throws SQLException {
    return rows().getLong(label);
  }

  @Override
  default float getFloat(String label) throws SQLException {
    return rows().getFloat(label);
  }

  @Override
  default double getDouble(String label) throws SQLException {
    return rows().getDouble(label);
  }

  @Deprecated
  @Override
  default @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
    return rows().getBigDecimal(label, scale);
  }

  @Override
  default byte @Nullable [] getBytes(String label) throws SQLException {
    return rows().getBytes(label);
  }

  @Override
  default @Nullable Date getDate(String label) throws SQLException {
    return rows().getDate(label);
  }

  @Override
  default @Nullable Time getTime(String label) throws SQLException {
    return rows().getTime(label);
  }

  @Override
  default @Nullable Timestamp getTimestamp(String label) throws SQLException {
    return rows().getTimestamp(label);
  }

  @Override
  default @Nullable InputStream getAsciiStream(String label) throws SQLException {
    return rows().getAsciiStream(label);
  }

  @Deprecated
  @Override
  default @Nullable InputStream getUnicodeStream(String label) throws SQLException {
    return rows().getUnicodeStream(label);
  }

  @Override
  default @Nullable InputStream getBinaryStream(String label) throws SQLException {
    return rows().getBinaryStream(label);
  }

  @Override
  default @Nullable Reader getCharacterStream(int column) throws SQLException {
    return rows().getCharacterStream(column);
  }

  @Override
  default @Nullable Reader getCharacterStream(String label) throws SQLException {
    return rows().getCharacterStream(label);
  }

  @Override
  default @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return rows().getBigDecimal(column);
  }

  @Override
  default @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
    return rows().getBigDecimal(label);
  }

  @Override
  default @Nullable Ref getRef(int column) throws SQLException {
    return rows().getRef(column);
  }

  @Override
  default @Nullable Array getArray(int column) throws SQLException {
    return rows().getArray(column);
  }

  @Override
  default @Nullable Ref getRef(String label) throws SQLException {
    return rows().getRef(label);
  }

  @Override
  default @Nullable Array getArray(String label) throws SQLException {
    return rows().getArray(label);
  }

  @Override
  default @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    return rows().getDate(column, calendar);
  }

  @Override
  default @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
    return rows().getDate(label, calendar);
  }

  @Override
  default @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    return rows().getTime(column, calendar);
  }

  @Override
  default @Nullable Time getTime(String label, @Nullable Calendar calendar) throws SQLException {
    return rows().getTime(label, calendar);
  }

  @Override
  default @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    return rows().getTimestamp(column, calendar);
  }

  @Override
  default @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar)
      throws SQLException {
    return rows().getTimestamp(label, calendar);
  }

  @Override
  default @Nullable URL getURL(int column) throws SQLException {
    return rows().getURL(column);
  }

  @Override
  default @Nullable URL getURL(String label) throws SQLException {
    return rows().getURL(label);
  }

  @Override
  default @Nullable RowId getRowId(int column) throws SQLException {
    return rows().getRowId(column);
  }

  @Override
  default @Nullable RowId getRowId(String label) throws SQLException {
    return rows().getRowId(label);
  }

  @Override
  default @Nullable NClob getNClob(int column) throws SQLException {
    return rows().getNClob(column);
  }

  @Override
  default @Nullable NClob getNClob(String label) throws SQLException {
    return rows().getNClob(label);
  }

  @Override
  default @Nullable SQLXML getSQLXML(int column) throws SQLException {
    return rows().getSQLXML(column);
  }

  @Override
  default @Nullable SQLXML getSQLXML(String label) throws SQLException {
    return rows().getSQLXML(label);
  }

  @Override
  default @Nullable String getNString(int column) throws SQLException {
    return rows().getNString(column);
  }

  @Override
  default @Nullable String getNString(String label) throws SQLException {
    return rows().getNString(label);
  }

  @Override
  default @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return rows().getNCharacterStream(column);
  }

  @Override
  default @Nullable Reader getNCharacterStream(String label) throws SQLException {
    return rows().getNCharacterStream(label);
  }
}
