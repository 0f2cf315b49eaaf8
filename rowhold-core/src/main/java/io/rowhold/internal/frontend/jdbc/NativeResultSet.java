package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.jdbc.forward.DelegatedGetters;
import io.rowhold.internal.frontend.jdbc.forward.DelegatedUpdaters;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A result set of the engine's driver, as the native dialect hands it out. Rowhold hears of the
 * calls that run SQL, and the way back to the statement and the connection leads through Rowhold.
 */
class NativeResultSet implements DelegatedGetters, DelegatedUpdaters {
  private static final NativeText QUERY = NativeText.engines(Effect.QUERY);
  private static final NativeText WRITE = NativeText.engines(Effect.WRITE);

  final NativeConnection connection;
  final ResultSet rows;

  /** Null until it is asked for, if the driver has made the statement for itself. */
  private @Nullable Statement statement;

  NativeResultSet(NativeConnection connection, ResultSet rows, @Nullable Statement statement) {
    this.connection = connection;
    this.rows = rows;
    this.statement = statement;
  }

  @Override
  public ResultSet rows() throws SQLException {
    return rows;
  }

  @Override
  public boolean next() throws SQLException {
    return connection.dialect.fetchesNext(rows) ? connection.run(QUERY, rows::next) : rows.next();
  }

  @Override
  public boolean isLast() throws SQLException {
    ResultSet own = rows();
    return connection.dialect.fetchesNext(own) ? connection.run(QUERY, own::isLast) : own.isLast();
  }

  @Override
  public void updateRow() throws SQLException {
    run(WRITE, rows()::updateRow);
  }

  @Override
  public void deleteRow() throws SQLException {
    run(WRITE, rows()::deleteRow);
  }

  @Override
  public void insertRow() throws SQLException {
    run(WRITE, rows()::insertRow);
  }

  @Override
  public void refreshRow() throws SQLException {
    run(QUERY, rows()::refreshRow);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    Statement engines = rows().getStatement();
    if (statement == null && engines != null) {
      statement = NativeStatementProxy.around(connection, engines);
    }
    return statement;
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return connection.handOut(rows().getObject(column));
  }

  @Override
  public @Nullable Object getObject(String label) throws SQLException {
    return connection.handOut(rows().getObject(label));
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    return connection.handOut(rows().getObject(column, types));
  }

  @Override
  public @Nullable Object getObject(String label, Map<String, Class<?>> types) throws SQLException {
    return connection.handOut(rows().getObject(label, types));
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    return noted(rows().getObject(column, type));
  }

  @Override
  public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
    return noted(rows().getObject(label, type));
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return noted(rows().getArray(column));
  }

  @Override
  public @Nullable Array getArray(String label) throws SQLException {
    return noted(rows().getArray(label));
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    return noted(rows().getBlob(column));
  }

  @Override
  public @Nullable Blob getBlob(String label) throws SQLException {
    return noted(rows().getBlob(label));
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return noted(rows().getClob(column));
  }

  @Override
  public @Nullable Clob getClob(String label) throws SQLException {
    return noted(rows().getClob(label));
  }

  @Override
  public void close() throws SQLException {
    rows.close();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return rows.isClosed();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return rows.isWrapperFor(type);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this)) {
      return type.cast(this);
    }
    T unwrapped = rows.unwrap(type);
    connection.dialect.expose();
    return unwrapped;
  }

  private <T> @Nullable T noted(@Nullable T value) throws SQLException {
    connection.handOut(value);
    return value;
  }

  private void run(NativeText text, Failures.Step call) throws SQLException {
    connection.run(
        text,
        () -> {
          call.run();
          return true;
        });
  }
}
