package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A result that is read once. It needs no connection, so it outlasts its transaction. */
final class ForwardResultSet extends JdbcResultSet {
  private final Rows rows;
  private final long mostRows;
  private @Nullable Object @Nullable [] current;
  private @Nullable Object @Nullable [] upcoming;
  private long rowNumber;

  ForwardResultSet(Rows rows, long mostRows, @Nullable StatementState owner) throws SQLException {
    super(new Columns(rows.columns()), owner, new Warnings());
    this.rows = rows;
    this.mostRows = mostRows;
  }

  @Override
  public boolean next() throws SQLException {
    boolean found = hasUpcoming();
    if (getFetchSize() > 0) {
      keepTransactionAlive();
    }
    current = upcoming;
    upcoming = null;
    if (found) {
      rowNumber++;
    }
    return found;
  }

  @Override
  public int getRow() throws SQLException {
    requireOpen();
    return current == null ? 0 : (int) Math.min(rowNumber, Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return hasUpcoming() && rowNumber == 0;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return !hasUpcoming() && current != null;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return getRow() == 0 && rowNumber > 0;
  }

  @Override
  @Nullable Object read(int column) throws SQLException {
    if (current == null) {
      throw notOnRow();
    }
    return current[columns.offset(column)];
  }

  @Override
  void release() {
    rows.close();
  }

  private boolean hasUpcoming() throws SQLException {
    requireOpen();
    if (upcoming == null && rowNumber < mostRows) {
      upcoming = rows.next();
    }
    return upcoming != null;
  }
}
