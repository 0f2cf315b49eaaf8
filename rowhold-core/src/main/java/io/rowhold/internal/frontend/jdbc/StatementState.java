package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.frontend.jdbc.forward.SelfWrapper;
import io.rowhold.internal.frontend.jdbc.forward.StatementForwards;
import io.rowhold.internal.sql.parse.Comments;
import io.rowhold.internal.sql.parse.JdbcEscapes;
import io.rowhold.internal.sql.parse.ParsedStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's settings, results and life, apart from running it. */
abstract class StatementState implements StatementForwards, SelfWrapper {
  final JdbcConnection connection;
  final ResultKind kind;
  final Warnings warnings = new Warnings();
  final Results results = new Results();
  final Interruption interruption;
  private @Nullable String cursorName;
  private long maxRows;
  private int timeoutSeconds;
  private int fetchSize;
  private int fetchDirection = ResultSet.FETCH_FORWARD;
  private int maxFieldSize;
  private boolean replacesEscapes = true;
  private boolean poolable = this instanceof PreparedStatement;
  private boolean closeOnCompletion;
  private volatile boolean closed;

  StatementState(JdbcConnection connection, ResultKind kind) throws SQLException {
    this.connection = connection;
    this.kind = kind;
    this.interruption = new Interruption(connection.session());
  }

  @Override
  public Connection getConnection() throws SQLException {
    requireOpen();
    return connection;
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    requireOpen();
    return results.currentRows();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    requireOpen();
    return results.currentCount();
  }

  @Override
  public boolean getMoreResults(int whatToClose) throws SQLException {
    requireOpen();
    return results.advance(whatToClose);
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    requireOpen();
    return results.keys(this);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    requireOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    requireOpen();
    warnings.clear();
  }

  @Override
  public void setCursorName(@Nullable String name) throws SQLException {
    requireOpen();
    cursorName = name;
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    requireOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    requireOpen();
    Misuse.requireNotNegative(rows, "maximum of rows");
    maxRows = rows;
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    requireOpen();
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    requireOpen();
    Misuse.requireNotNegative(seconds, "query timeout");
    timeoutSeconds = seconds;
  }

  @Override
  public int getFetchSize() throws SQLException {
    requireOpen();
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    requireOpen();
    Misuse.requireNotNegative(rows, "fetch size");
    fetchSize = rows;
  }

  @Override
  public int getFetchDirection() throws SQLException {
    requireOpen();
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    requireOpen();
    fetchDirection = ResultKind.direction(direction);
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    requireOpen();
    return maxFieldSize;
  }

  @Override
  public void setMaxFieldSize(int size) throws SQLException {
    requireOpen();
    Misuse.requireNotNegative(size, "maximum field size");
    maxFieldSize = size;
  }

  @Override
  public void setEscapeProcessing(boolean on) throws SQLException {
    requireOpen();
    replacesEscapes = on;
  }

  @Override
  public int getResultSetType() throws SQLException {
    requireOpen();
    return kind.type();
  }

  @Override
  public int getResultSetConcurrency() throws SQLException {
    requireOpen();
    return kind.concurrency();
  }

  @Override
  public int getResultSetHoldability() throws SQLException {
    requireOpen();
    return kind.holdability();
  }

  @Override
  public boolean isPoolable() throws SQLException {
    requireOpen();
    return poolable;
  }

  @Override
  public void setPoolable(boolean wanted) throws SQLException {
    requireOpen();
    poolable = wanted;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    requireOpen();
    return closeOnCompletion;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    requireOpen();
    closeOnCompletion = true;
  }

  @Override
  public void cancel() throws SQLException {
    requireOpen();
    interruption.cancel();
  }

  @Override
  public boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      closed = true;
      interruption.cancel();
      connection.forget(this);
      results.clear();
    }
  }

  /** Called when the program closes a result set. */
  final void resultClosed() throws SQLException {
    if (closeOnCompletion && !results.hasOpenRows()) {
      close();
    }
  }

  final @Nullable String cursorName() {
    return cursorName;
  }

  final List<ParsedStatement> read(String sql) throws SQLException {
    requireOpen();
    Misuse.given(sql, "SQL");
    String text = Comments.inMode(sql, connection.session().mode());
    return connection.session().read(replacesEscapes ? JdbcEscapes.replace(text) : text);
  }

  final long mostRows() {
    return maxRows == 0 ? Long.MAX_VALUE : maxRows;
  }

  /** Runs work within the query timeout, and within reach of {@link #cancel}. */
  final <T extends @Nullable Object> T interruptibly(Interruption.Work<T> work)
      throws SQLException {
    return interruption.allow(timeoutSeconds, work);
  }

  final void requireOpen() throws SQLException {
    connection.requireOpen();
    if (closed) {
      throw Misuse.wrongCall("The statement is closed. Create another.");
    }
  }

  /** Drops what the next borrower from a pool must not find. */
  void handOver() throws SQLException {
    warnings.clear();
    results.clear();
  }

  /** Drops what the last execution left. */
  final void reset() throws SQLException {
    requireOpen();
    warnings.clear();
    results.clear();
  }
}
