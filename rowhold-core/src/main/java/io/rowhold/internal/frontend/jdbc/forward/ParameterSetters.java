package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.host.Streams;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Leads every setter of a prepared statement to {@code setObject}, or refuses its type. */
public interface ParameterSetters extends PreparedStatement {
  @Override
  default void setNull(int index, int type) throws SQLException {
    setObject(index, null);
  }

  @Override
  default void setNull(int index, int type, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  default void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setBlob(int index, @Nullable Blob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setClob(int index, @Nullable Clob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setNClob(int index, @Nullable NClob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, JavaValues.fromZone(value, calendar));
  }

  @Override
  default void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, JavaValues.fromZone(value, calendar));
  }

  @Override
  default void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, JavaValues.fromZone(value, calendar));
  }

  @Override
  default void setObject(int index, @Nullable Object value, int type) throws SQLException {
    setObject(index, JdbcTypes.convert(value, type, null));
  }

  @Override
  default void setObject(int index, @Nullable Object value, int type, int scale)
      throws SQLException {
    setObject(index, JdbcTypes.convert(value, type, scale));
  }

  @Override
  default void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, type.getVendorTypeNumber());
  }

  @Override
  default void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, type.getVendorTypeNumber(), scale);
  }

  @Override
  default void setAsciiStream(int index, @Nullable InputStream stream) throws SQLException {
    setObject(index, Streams.ascii(stream, Streams.ALL));
  }

  @Override
  default void setAsciiStream(int index, @Nullable InputStream stream, int length)
      throws SQLException {
    setObject(index, Streams.ascii(stream, length));
  }

  @Override
  default void setAsciiStream(int index, @Nullable InputStream stream, long length)
      throws SQLException {
    setObject(index, Streams.ascii(stream, length));
  }

  @Override
  default void setBinaryStream(int index, @Nullable InputStream stream) throws SQLException {
    setObject(index, Streams.bytes(stream, Streams.ALL));
  }

  @Override
  default void setBinaryStream(int index, @Nullable InputStream stream, int length)
      throws SQLException {
    setObject(index, Streams.bytes(stream, length));
  }

  @Override
  default void setBinaryStream(int index, @Nullable InputStream stream, long length)
      throws SQLException {
    setObject(index, Streams.bytes(stream, length));
  }

  @Override
  default void setCharacterStream(int index, @Nullable Reader stream) throws SQLException {
    setObject(index, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void setCharacterStream(int index, @Nullable Reader stream, int length)
      throws SQLException {
    setObject(index, Streams.text(stream, length));
  }

  @Override
  default void setCharacterStream(int index, @Nullable Reader stream, long length)
      throws SQLException {
    setObject(index, Streams.text(stream, length));
  }

  @Override
  default void setNCharacterStream(int index, @Nullable Reader stream) throws SQLException {
    setObject(index, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void setNCharacterStream(int index, @Nullable Reader stream, long length)
      throws SQLException {
    setObject(index, Streams.text(stream, length));
  }

  @Override
  default void setBlob(int index, @Nullable InputStream stream) throws SQLException {
    setObject(index, Streams.bytes(stream, Streams.ALL));
  }

  @Override
  default void setBlob(int index, @Nullable InputStream stream, long length) throws SQLException {
    setObject(index, Streams.bytes(stream, length));
  }

  @Override
  default void setClob(int index, @Nullable Reader stream) throws SQLException {
    setObject(index, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void setClob(int index, @Nullable Reader stream, long length) throws SQLException {
    setObject(index, Streams.text(stream, length));
  }

  @Override
  default void setNClob(int index, @Nullable Reader stream) throws SQLException {
    setObject(index, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void setNClob(int index, @Nullable Reader stream, long length) throws SQLException {
    setObject(index, Streams.text(stream, length));
  }

  @Override
  default void setRef(int index, Ref value) throws SQLException {
    throw Misuse.refusedType("Ref");
  }

  @Override
  default void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  default void setRowId(int index, RowId value) throws SQLException {
    throw Misuse.refusedType("RowId");
  }

  @Override
  default void setSQLXML(int index, SQLXML value) throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default void setURL(int index, URL value) throws SQLException {
    throw Misuse.refusedType("URL");
  }

  @Deprecated
  @Override
  default void setUnicodeStream(int index, InputStream stream, int length) throws SQLException {
    throw Misuse.refusal("The deprecated setUnicodeStream");
  }
}
