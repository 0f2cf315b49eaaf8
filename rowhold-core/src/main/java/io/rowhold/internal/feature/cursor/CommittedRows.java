package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.SessionState;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.environment.SideConnections;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.RowSource;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a row as it was before this transaction changed it. Only another connection still sees that
 * version, and this transaction's lock keeps it the last committed one.
 */
final class CommittedRows {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

  private final Connection connection;
  private final CursorTable table;

  /** As a temporary table is, or one that this transaction has locked against readers. */
  private boolean outOfReach;

  CommittedRows(Connection connection, CursorTable table) {
    this.connection = connection;
    this.table = table;
  }

  /** Null if no committed row has the key, or if it can't be told. */
  @Nullable Object @Nullable [] read(RowId key, List<Expression> columns) throws SQLException {
    if (outOfReach || !table.isKeyed()) {
      return null;
    }
    SessionState.Rights rights = connection.engine().sessionState().rights();
    try {
      return connection
          .sides()
          .use(
              connection.environment(),
              connection.credentials(),
              SideConnections.Purpose.WORK,
              this::checkPatience,
              side -> read(side, rights, key, columns))
          .map(StoredRow::values)
          .orElse(null);
    } catch (SQLException e) {
      connection.caller().cancellation().check();
      outOfReach = true;
      return null;
    }
  }

  private Optional<StoredRow> read(
      EngineConnection side,
      SessionState.@Nullable Rights rights,
      RowId key,
      List<Expression> columns)
      throws SQLException {
    side.locks().limitWaits(Duration.ZERO);
    if (rights != null) {
      side.sessionState().actWith(rights);
    }
    try (TableRows rows = side.rows(table.definition(), RowSource.ALIAS)) {
      return Optional.ofNullable(
          rows.reader(columns).read(List.of(key), new Object[0], TableRows.RowLocking.NONE).get(0));
    }
  }

  private void checkPatience(Duration waited) throws SQLException {
    connection.caller().cancellation().check();
    if (waited.compareTo(LONGEST_WAIT) > 0) {
      throw Condition.CANNOT_CONNECT.error("Rowhold's side connection stays busy.");
    }
  }
}
