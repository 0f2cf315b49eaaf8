package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.Misuse;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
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
import java.util.Calendar;
import java.util.Map;

/** Refuses the methods of a callable statement that take the name of a parameter. */
public interface NamedParameterRefusals extends CallableStatement {
  @Override
  default void registerOutParameter(String name, int type) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void registerOutParameter(String name, int type, int scale) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void registerOutParameter(String name, int type, String typeName) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setURL(String name, URL value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNull(String name, int type) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBoolean(String name, boolean value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setByte(String name, byte value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setShort(String name, short value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setInt(String name, int value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setLong(String name, long value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setFloat(String name, float value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setDouble(String name, double value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBigDecimal(String name, BigDecimal value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setString(String name, String value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBytes(String name, byte[] value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setDate(String name, Date value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setTime(String name, Time value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setTimestamp(String name, Timestamp value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setAsciiStream(String name, InputStream value, int length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBinaryStream(String name, InputStream value, int length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setObject(String name, Object value, int type, int scale) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setObject(String name, Object value, int type) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setObject(String name, Object value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setCharacterStream(String name, Reader value, int length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setDate(String name, Date value, Calendar calendar) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setTime(String name, Time value, Calendar calendar) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setTimestamp(String name, Timestamp value, Calendar calendar) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNull(String name, int type, String typeName) throws SQLException {
    throw refusal(name);
  }

  @Override
  default String getString(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default boolean getBoolean(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default byte getByte(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default short getShort(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default int getInt(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default long getLong(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default float getFloat(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default double getDouble(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default byte[] getBytes(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Date getDate(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Time getTime(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Timestamp getTimestamp(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Object getObject(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default BigDecimal getBigDecimal(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Object getObject(String name, Map<String, Class<?>> types) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Ref getRef(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Blob getBlob(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Clob getClob(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Array getArray(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Date getDate(String name, Calendar calendar) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Time getTime(String name, Calendar calendar) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Timestamp getTimestamp(String name, Calendar calendar) throws SQLException {
    throw refusal(name);
  }

  @Override
  default URL getURL(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default RowId getRowId(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setRowId(String name, RowId value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNString(String name, String value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNCharacterStream(String name, Reader value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNClob(String name, NClob value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setClob(String name, Reader value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBlob(String name, InputStream value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNClob(String name, Reader value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default NClob getNClob(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setSQLXML(String name, SQLXML value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default SQLXML getSQLXML(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default String getNString(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Reader getNCharacterStream(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default Reader getCharacterStream(String name) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBlob(String name, Blob value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setClob(String name, Clob value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setAsciiStream(String name, InputStream value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBinaryStream(String name, InputStream value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setCharacterStream(String name, Reader value, long length) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setAsciiStream(String name, InputStream value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBinaryStream(String name, InputStream value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setCharacterStream(String name, Reader value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNCharacterStream(String name, Reader value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setClob(String name, Reader value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setBlob(String name, InputStream value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setNClob(String name, Reader value) throws SQLException {
    throw refusal(name);
  }

  @Override
  default <T> T getObject(String name, Class<T> type) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setObject(String name, Object value, SQLType type, int scale) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void setObject(String name, Object value, SQLType type) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void registerOutParameter(String name, SQLType type) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void registerOutParameter(String name, SQLType type, int scale) throws SQLException {
    throw refusal(name);
  }

  @Override
  default void registerOutParameter(String name, SQLType type, String typeName)
      throws SQLException {
    throw refusal(name);
  }

  private static SQLException refusal(String name) {
    return Misuse.refusal("Naming the parameter " + name, "Give its position.");
  }
}
