package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.jdbc.forward.SelfWrapper;
import io.rowhold.internal.sql.tree.DataType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** A parameter has no type of its own: it takes any value that converts where it is used. */
record JdbcParameterMetaData(int count, int mode) implements ParameterMetaData, SelfWrapper {
  static void require(int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw Misuse.wrongArgument(
          "There is no parameter " + index + ". The statement has " + count + ", counted from 1.");
    }
  }

  private void require(int index) throws SQLException {
    require(index, count);
  }

  @Override
  public int getParameterCount() {
    return count;
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    require(index);
    return mode;
  }

  @Override
  public int isNullable(int index) throws SQLException {
    require(index);
    return parameterNullableUnknown;
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    require(index);
    return Types.OTHER;
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    require(index);
    return DataType.UNKNOWN.toString();
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    require(index);
    return Object.class.getName();
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    require(index);
    return false;
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    require(index);
    return 0;
  }

  @Override
  public int getScale(int index) throws SQLException {
    require(index);
    return 0;
  }
}
