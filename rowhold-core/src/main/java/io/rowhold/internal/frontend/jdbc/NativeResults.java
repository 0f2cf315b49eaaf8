package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.tree.DataStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The result sets that one native statement has handed out, and the cursor behind one of them. */
final class NativeResults {
  private final NativeConnection connection;
  private final SwitchingStatement sides;
  private @Nullable NativeResultSet latest;
  private volatile @Nullable NativeCursorResultSet cursor;
  private volatile @Nullable Interruption interruption;
  private @Nullable Warnings warnings;

  NativeResults(NativeConnection connection, SwitchingStatement sides) {
    this.connection = connection;
    this.sides = sides;
  }

  /** What the program gets in place of a result of the statement's. */
  @SuppressWarnings("ReferenceEquality") // The same result set must come as the same object.
  @Nullable Object handOut(@Nullable Object result, Statement statement) throws SQLException {
    if (sides.isOwn()) {
      return result;
    }
    if (!(result instanceof ResultSet rows)) {
      return connection.handOut(result);
    }
    NativeResultSet known = cursor != null ? cursor : latest;
    if (known != null && known.rows == rows) {
      return known;
    }
    // A refcursor that a call gives has a statement of its own.
    boolean own = rows.isClosed() || rows.getStatement() == sides.target();
    latest = new NativeResultSet(connection, rows, own ? statement : null);
    return latest;
  }

  /**
   * As {@link NativeCursorChoice#open}.
   *
   * @param name null if the statement has no cursor name
   */
  NativeCursorChoice.Outcome openCursor(
      Statement statement, DataStatement.Select query, @Nullable String sql, @Nullable String name)
      throws SQLException {
    Statement engines = sides.side(false);
    int mostRows = engines.getMaxRows();
    NativeCursorChoice.Wish wish =
        new NativeCursorChoice.Wish(
            name,
            engines.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE,
            engines.getResultSetHoldability() == ResultSet.HOLD_CURSORS_OVER_COMMIT,
            mostRows == 0 ? Long.MAX_VALUE : mostRows,
            engines.getQueryTimeout());
    Interruption reach = new Interruption(connection.portable.session());
    interruption = reach;
    warnings = new Warnings();
    NativeCursorChoice.Outcome outcome =
        connection.cursors.open(statement, sides, query, sql, wish, reach, warnings);
    if (outcome instanceof NativeCursorChoice.Opened opened) {
      cursor = opened.rows();
    } else if (engines.isCloseOnCompletion()) {
      // The query's run would close the result that described it, and with that the statement.
      sides.renew(false);
    }
    return outcome;
  }

  /** Has the driver's statement run a text. On a cluster Rowhold cancels it too. */
  Object run(NativeText text, Invocation call, Statement engines) throws SQLException {
    if (connection.portable.isClosed() || !connection.dialect.isOnCluster()) {
      return connection.run(text, call, engines);
    }
    Interruption reach = new Interruption(connection.portable.session());
    interruption = reach;
    return reach.allow(engines.getQueryTimeout(), () -> connection.run(text, call, engines));
  }

  /** Call it before the statement runs again or closes. */
  void end() throws SQLException {
    NativeCursorResultSet ended = cursor;
    warnings = null;
    if (ended != null) {
      cursor = null;
      ended.closeCursor();
    }
  }

  /** Call it when the driver may have closed the result set. */
  void endIfClosed() throws SQLException {
    NativeCursorResultSet current = cursor;
    if (current != null && current.rows.isClosed()) {
      end();
    }
  }

  /** Ends a wait of the cursor's, of which the driver's statement knows nothing. */
  void cancel() {
    Interruption reach = interruption;
    if (reach != null) {
      reach.cancel();
    }
  }

  @Nullable SQLWarning warnings() {
    return warnings == null ? null : warnings.first();
  }

  void clearWarnings() {
    if (warnings != null) {
      warnings.clear();
    }
  }
}
