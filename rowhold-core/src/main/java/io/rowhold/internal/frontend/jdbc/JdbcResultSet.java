package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.frontend.jdbc.forward.ResultSetDefaults;
import io.rowhold.internal.frontend.jdbc.forward.ResultSetGetters;
import io.rowhold.internal.frontend.jdbc.forward.ResultSetRefusals;
import io.rowhold.internal.frontend.jdbc.forward.ResultSetStreamUpdaters;
import io.rowhold.internal.frontend.jdbc.forward.ResultSetUpdaters;
import io.rowhold.internal.frontend.jdbc.forward.SelfWrapper;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What every result set has: its columns, its statement, its warnings and its end. */
abstract class JdbcResultSet
    implements ResultSetGetters,
        ResultSetUpdaters,
        ResultSetStreamUpdaters,
        ResultSetDefaults,
        ResultSetRefusals,
        SelfWrapper {

  final Columns columns;
  final Warnings warnings;
  private final @Nullable StatementState owner;
  private boolean wasNull;
  private boolean closed;
  private int fetchSize;
  private int fetchDirection = FETCH_FORWARD;
  private final int maxFieldSize;

  JdbcResultSet(Columns columns, @Nullable StatementState owner, Warnings warnings)
      throws SQLException {
    fetchSize = owner == null ? 0 : owner.getFetchSize();
    maxFieldSize = owner == null ? 0 : owner.getMaxFieldSize();
    this.warnings = warnings;
    this.columns = columns;
    this.owner = owner;
  }

  /** The value of a column of the current row. */
  abstract @Nullable Object read(int column) throws SQLException;

  /** Frees what holds the rows. Called once. */
  abstract void release() throws SQLException;

  @Override
  public final @Nullable Object value(int column) throws SQLException {
    requireOpen();
    Object value = read(column);
    wasNull = value == null;
    return maxFieldSize == 0 ? value : cut(value);
  }

  private @Nullable Object cut(@Nullable Object value) {
    if (value instanceof String text && text.codePointCount(0, text.length()) > maxFieldSize) {
      return text.substring(0, text.offsetByCodePoints(0, maxFieldSize));
    }
    return value instanceof byte[] bytes && bytes.length > maxFieldSize
        ? Arrays.copyOf(bytes, maxFieldSize)
        : value;
  }

  @Override
  public final boolean wasNull() throws SQLException {
    requireOpen();
    return wasNull;
  }

  @Override
  public final int findColumn(String label) throws SQLException {
    requireOpen();
    return columns.find(label);
  }

  @Override
  public final ResultSetMetaData getMetaData() throws SQLException {
    requireOpen();
    return new JdbcResultSetMetaData(columns, getConcurrency() == CONCUR_UPDATABLE);
  }

  @Override
  public final @Nullable Statement getStatement() throws SQLException {
    requireOpen();
    return owner;
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    requireOpen();
    return warnings.first();
  }

  @Override
  public final void clearWarnings() throws SQLException {
    requireOpen();
    warnings.clear();
  }

  @Override
  public final int getFetchSize() throws SQLException {
    requireOpen();
    return fetchSize;
  }

  @Override
  public final void setFetchSize(int rows) throws SQLException {
    requireOpen();
    Misuse.requireNotNegative(rows, "fetch size");
    fetchSize = rows;
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    requireOpen();
    return fetchDirection;
  }

  @Override
  public final void setFetchDirection(int direction) throws SQLException {
    if (getType() == TYPE_FORWARD_ONLY && direction != FETCH_FORWARD) {
      throw ResultSetDefaults.forwardOnly();
    }
    fetchDirection = ResultKind.direction(direction);
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public final void close() throws SQLException {
    if (!closed) {
      discard();
      if (owner != null) {
        owner.resultClosed();
      }
    }
  }

  /** With a fetch size, the engine's own driver would ask the server for rows now and then. */
  final void keepTransactionAlive() throws SQLException {
    if (owner != null) {
      owner.connection.session().keepAlive();
    }
  }

  /** Closes it on the statement's behalf. */
  final void discard() throws SQLException {
    if (!closed) {
      closed = true;
      release();
    }
  }

  @Override
  public final void requireOpen() throws SQLException {
    if (closed) {
      throw Condition.CURSOR_NOT_OPEN.error(
          "The result set is closed. Read it before its statement is closed or run again.");
    }
  }

  static SQLException notOnRow() {
    return Condition.CURSOR_NOT_ON_ROW.error(
        "The result set is not on a row. Call next(), and go on only if it returns true.");
  }
}
