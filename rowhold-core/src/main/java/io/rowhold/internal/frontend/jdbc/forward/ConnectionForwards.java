package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.host.NewBlob;
import io.rowhold.internal.frontend.host.SqlArray;
import io.rowhold.internal.sql.tree.Name;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Leads the overloads of a connection to their fullest forms, and refuses what it lacks. */
public interface ConnectionForwards extends Connection {
  void requireOpen() throws SQLException;

  /** The keys are the columns to return: null for none, empty for the engine's choice. */
  PreparedStatement prepareWithKeys(String sql, @Nullable List<Name> keys) throws SQLException;

  @Override
  default Statement createStatement() throws SQLException {
    return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  default Statement createStatement(int type, int concurrency) throws SQLException {
    return createStatement(type, concurrency, getHoldability());
  }

  @Override
  default PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepareWithKeys(sql, null);
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return prepareWithKeys(sql, GeneratedKeys.of(keys));
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
    return prepareWithKeys(sql, GeneratedKeys.of(keys));
  }

  @Override
  default PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
    return prepareWithKeys(sql, GeneratedKeys.of(keys));
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql, type, concurrency, getHoldability());
  }

  @Override
  default Savepoint setSavepoint() throws SQLException {
    return setSavepoint(null);
  }

  /** JDBC asks a driver that can't change its catalog to ignore the call. */
  @Override
  default void setCatalog(String catalog) throws SQLException {
    requireOpen();
  }

  @Override
  default CallableStatement prepareCall(String sql) throws SQLException {
    return prepareCall(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  default CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return prepareCall(sql, type, concurrency, getHoldability());
  }

  @Override
  default Map<String, Class<?>> getTypeMap() throws SQLException {
    requireOpen();
    return new HashMap<>();
  }

  @Override
  default void setTypeMap(Map<String, Class<?>> types) throws SQLException {
    requireOpen();
    if (types == null || !types.isEmpty()) {
      throw Misuse.refusal("A type map");
    }
  }

  @Override
  default Blob createBlob() throws SQLException {
    requireOpen();
    return new NewBlob();
  }

  @Override
  default Clob createClob() throws SQLException {
    throw Misuse.refusedType("Clob");
  }

  @Override
  default NClob createNClob() throws SQLException {
    throw Misuse.refusedType("NClob");
  }

  @Override
  default SQLXML createSQLXML() throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default Array createArrayOf(String type, Object[] elements) throws SQLException {
    requireOpen();
    return SqlArray.of(Misuse.given(type, "type"), Misuse.given(elements, "elements"));
  }

  @Override
  default Struct createStruct(String type, Object[] attributes) throws SQLException {
    throw Misuse.refusedType("Struct");
  }

  @Override
  default Properties getClientInfo() throws SQLException {
    requireOpen();
    return new Properties();
  }

  @Override
  default @Nullable String getClientInfo(String name) throws SQLException {
    requireOpen();
    return null;
  }
}
