package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.support.spool.RowBudget;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sizes each piece of a result by the rows of the last, to bound both memory and round trips. */
final class FetchSize {
  static final int FIRST = Math.min(128, RowBudget.rowsThatFit());

  private static final int MOST_ROWS = 8192;
  private static final long PIECE_BYTES = 4 << 20;
  private static final int BYTES_OF_ANY_VALUE = 32;

  private final List<ResultColumn> columns;
  private int rowsInPiece = FIRST;
  private long rowsWanted;
  private int rowsSeen;
  private long bytesSeen;

  FetchSize(List<ResultColumn> columns, long rowsWanted) {
    this.rowsWanted = rowsWanted;
    this.columns = columns;
  }

  /** Called with each row. */
  void adjust(ResultSet result, @Nullable Object[] row) throws SQLException {
    for (Object value : row) {
      bytesSeen += BYTES_OF_ANY_VALUE + length(value);
    }
    rowsWanted--;
    if (++rowsSeen == rowsInPiece) {
      long fitting = PIECE_BYTES * rowsSeen / Math.max(1, bytesSeen);
      int most =
          Math.min(MOST_ROWS, RowBudget.rowsThatFit(columns.stream().map(ResultColumn::type)));
      rowsInPiece = (int) Math.max(1, Math.min(Math.min(fitting, rowsWanted), most));
      result.setFetchSize(rowsInPiece);
      rowsSeen = 0;
      bytesSeen = 0;
    }
  }

  private static long length(@Nullable Object value) {
    if (value instanceof String || value instanceof EngineValue) {
      return value.toString().length();
    }
    return value instanceof byte[] bytes ? bytes.length : 0;
  }
}
