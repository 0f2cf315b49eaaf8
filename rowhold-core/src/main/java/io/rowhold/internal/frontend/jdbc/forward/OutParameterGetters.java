package io.rowhold.internal.frontend.jdbc.forward;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Misuse;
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
import org.jspecify.annotations.Nullable;

/** Leads the getters of a callable statement to {@link #value}, or refuses their type. */
public interface OutParameterGetters extends CallableStatement {
  /** What the procedure gave for a parameter, counted from 1. */
  @Nullable Object value(int index) throws SQLException;

  @Override
  default void registerOutParameter(int index, int type, int scale) throws SQLException {
    registerOutParameter(index, type);
  }

  @Override
  default @Nullable String getString(int index) throws SQLException {
    return getObject(index, String.class);
  }

  @Override
  default boolean getBoolean(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Boolean.class), false);
  }

  @Override
  default byte getByte(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Byte.class), (byte) 0);
  }

  @Override
  default short getShort(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Short.class), (short) 0);
  }

  @Override
  default int getInt(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Integer.class), 0);
  }

  @Override
  default long getLong(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Long.class), 0L);
  }

  @Override
  default float getFloat(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Float.class), 0f);
  }

  @Override
  default double getDouble(int index) throws SQLException {
    return requireNonNullElse(getObject(index, Double.class), 0d);
  }

  @Override
  @Deprecated
  default BigDecimal getBigDecimal(int index, int scale) throws SQLException {
    throw Misuse.refusal("The deprecated getBigDecimal with a scale");
  }

  @Override
  default byte @Nullable [] getBytes(int index) throws SQLException {
    return getObject(index, byte[].class);
  }

  @Override
  default @Nullable Date getDate(int index) throws SQLException {
    return getObject(index, Date.class);
  }

  @Override
  default @Nullable Time getTime(int index) throws SQLException {
    return getObject(index, Time.class);
  }

  @Override
  default @Nullable Timestamp getTimestamp(int index) throws SQLException {
    return getObject(index, Timestamp.class);
  }

  @Override
  default @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
    return getObject(index, BigDecimal.class);
  }

  @Override
  default @Nullable Object getObject(int index, Map<String, Class<?>> types) throws SQLException {
    if (!types.isEmpty()) {
      throw Misuse.refusal("A type map");
    }
    return getObject(index);
  }

  @Override
  default Ref getRef(int index) throws SQLException {
    throw Misuse.refusedType("Ref");
  }

  @Override
  default @Nullable Blob getBlob(int index) throws SQLException {
    return getObject(index, Blob.class);
  }

  @Override
  default @Nullable Clob getClob(int index) throws SQLException {
    return getObject(index, Clob.class);
  }

  @Override
  default @Nullable Array getArray(int index) throws SQLException {
    return getObject(index, Array.class);
  }

  @Override
  default @Nullable Date getDate(int index, @Nullable Calendar calendar) throws SQLException {
    return JavaValues.inZone(value(index), Date.class, calendar);
  }

  @Override
  default @Nullable Time getTime(int index, @Nullable Calendar calendar) throws SQLException {
    return JavaValues.inZone(value(index), Time.class, calendar);
  }

  @Override
  default @Nullable Timestamp getTimestamp(int index, @Nullable Calendar calendar)
      throws SQLException {
    return JavaValues.inZone(value(index), Timestamp.class, calendar);
  }

  @Override
  default void registerOutParameter(int index, int type, String typeName) throws SQLException {
    registerOutParameter(index, type);
  }

  @Override
  default URL getURL(int index) throws SQLException {
    throw Misuse.refusedType("URL");
  }

  @Override
  default RowId getRowId(int index) throws SQLException {
    throw Misuse.refusedType("RowId");
  }

  @Override
  default NClob getNClob(int index) throws SQLException {
    throw Misuse.refusedType("NClob");
  }

  @Override
  default SQLXML getSQLXML(int index) throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default @Nullable String getNString(int index) throws SQLException {
    return getObject(index, String.class);
  }

  @Override
  default @Nullable Reader getNCharacterStream(int index) throws SQLException {
    return getObject(index, Reader.class);
  }

  @Override
  default @Nullable Reader getCharacterStream(int index) throws SQLException {
    return getObject(index, Reader.class);
  }

  @Override
  default <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
    return JavaValues.as(value(index), type);
  }

  @Override
  default void registerOutParameter(int index, SQLType type) throws SQLException {
    registerOutParameter(index, type.getVendorTypeNumber());
  }

  @Override
  default void registerOutParameter(int index, SQLType type, int scale) throws SQLException {
    registerOutParameter(index, type.getVendorTypeNumber());
  }

  @Override
  default void registerOutParameter(int index, SQLType type, String typeName) throws SQLException {
    registerOutParameter(index, type.getVendorTypeNumber());
  }
}
