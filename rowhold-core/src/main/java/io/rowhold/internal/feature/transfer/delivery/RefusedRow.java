package io.rowhold.internal.feature.transfer.delivery;

import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record that can't be read, or that the table won't take. */
public record RefusedRow(long line, List<@Nullable String> fields, SQLException error)
    implements Batch.Entry {
  /** Mostly its stack trace. */
  private static final int ERROR_BYTES = 4096;

  @Override
  public long heapBytes() {
    return ERROR_BYTES + Spool.heapBytes(fields.toArray());
  }
}
