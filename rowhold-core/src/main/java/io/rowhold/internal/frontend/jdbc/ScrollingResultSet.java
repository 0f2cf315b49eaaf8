package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A read-only result that is held in a spool, so that the program can move about in it. */
final class ScrollingResultSet extends JdbcResultSet {
  private final Spool rows = new Spool();
  private long position;

  /** Reads the source and closes it. */
  ScrollingResultSet(Rows source, long mostRows, @Nullable StatementState owner)
      throws SQLException {
    super(new Columns(source.columns()), owner, new Warnings());
    try (source) {
      for (@Nullable Object[] row = source.next();
          row != null && rows.size() < mostRows;
          row = source.next()) {
        rows.accept(row);
      }
    } catch (SQLException e) {
      rows.close();
      throw e;
    }
  }

  @Override
  public int getType() throws SQLException {
    requireOpen();
    return TYPE_SCROLL_INSENSITIVE;
  }

  @Override
  public boolean next() throws SQLException {
    return relative(1);
  }

  @Override
  public boolean relative(int count) throws SQLException {
    return moveTo(position + count);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return moveTo(row < 0 ? rows.size() + 1L + row : row);
  }

  @Override
  public int getRow() throws SQLException {
    requireOpen();
    return position > rows.size() ? 0 : (int) Math.min(position, Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    requireOpen();
    return rows.size() > 0 && position == 0;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return getRow() > 0 && position == rows.size();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    requireOpen();
    return rows.size() > 0 && position > rows.size();
  }

  @Override
  @Nullable Object read(int column) throws SQLException {
    if (getRow() == 0) {
      throw notOnRow();
    }
    return rows.get(position - 1)[columns.offset(column)];
  }

  @Override
  void release() {
    rows.close();
  }

  private boolean moveTo(long wanted) throws SQLException {
    position = Math.max(0, Math.min(wanted, rows.size() + 1L));
    return getRow() > 0;
  }
}
