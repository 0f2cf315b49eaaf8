package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.jdbc.forward.JdbcTypes;
import io.rowhold.internal.frontend.jdbc.forward.SelfWrapper;
import io.rowhold.internal.sql.tree.DataType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Describes the columns of a result. The tables that they came from are not known. */
record JdbcResultSetMetaData(Columns columns, boolean updatable)
    implements ResultSetMetaData, SelfWrapper {
  @Override
  public int getColumnCount() {
    return columns.count();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return columns.get(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return getColumnLabel(column);
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return columns.get(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return JdbcTypes.describe(type(column)).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return JdbcTypes.name(type(column));
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return JdbcTypes.describe(type(column)).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return JdbcTypes.describe(type(column)).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return JdbcTypes.scale(type(column));
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    int precision = getPrecision(column);
    int signAndPoint = isSigned(column) ? (type(column).isInteger() ? 1 : 2) : 0;
    return precision == 0 ? Integer.MAX_VALUE : precision + signAndPoint;
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).isText();
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    requireColumn(column);
    return !updatable;
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    requireColumn(column);
    return updatable;
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    requireColumn(column);
    return false;
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    requireColumn(column);
    return false;
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    requireColumn(column);
    return true;
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    requireColumn(column);
    return false;
  }

  @Override
  public String getTableName(int column) throws SQLException {
    requireColumn(column);
    return "";
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    requireColumn(column);
    return "";
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    requireColumn(column);
    return "";
  }

  private void requireColumn(int column) throws SQLException {
    columns.offset(column);
  }

  private DataType type(int column) throws SQLException {
    return columns.get(column).type();
  }
}
