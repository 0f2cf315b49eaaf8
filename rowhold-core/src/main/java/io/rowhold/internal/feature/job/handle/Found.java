package io.rowhold.internal.feature.job.handle;

import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that a job has read. Those of one query share the very same list of columns. */
public record Found(List<ResultColumn> columns, List<@Nullable Object[]> rows) {
  public boolean hasSameRows(Found other) {
    return rows.size() == other.rows.size()
        && IntStream.range(0, rows.size())
            .allMatch(i -> Arrays.deepEquals(rows.get(i), other.rows.get(i)));
  }

  public long heapBytes() {
    long bytes = 0;
    for (@Nullable Object[] row : rows) {
      bytes += Spool.heapBytes(row);
    }
    return bytes;
  }
}
