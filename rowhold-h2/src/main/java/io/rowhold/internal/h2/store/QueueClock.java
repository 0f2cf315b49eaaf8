package io.rowhold.internal.h2.store;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.result.Row;
import org.h2.table.Column;
import org.h2.util.JSR310Utils;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/**
 * The latest time that a row of one queue has been given. The default of the queue's first column
 * gives a later one than a session variable holds, so each session is lent this in that variable.
 * It is used only in a write turn.
 */
public final class QueueClock {
  public static final String VARIABLE = "rowhold_queue_time";

  private final GuardedTable queue;
  private @Nullable Value latest;

  /** Every table has one, since DDL may make it a queue. */
  QueueClock(GuardedTable table) {
    this.queue = table;
  }

  public static boolean isDefaultOf(Column first) {
    return first.getDefaultExpression() != null && first.getDefaultSQL().contains(VARIABLE);
  }

  /** Runs what fills in the defaults of a row. */
  void around(SessionLocal session, Row row, Runnable defaults) {
    if (row.getColumnCount() == 0 || row.getValue(0) != null || !isDefaultOf(queue.getColumn(0))) {
      defaults.run();
      return;
    }
    queue.lock(session, GuardedTable.WRITE_LOCK);
    session.setVariable(VARIABLE, latest == null ? newestStored(session) : latest);
    defaults.run();
    latest = session.getVariable(VARIABLE);
  }

  /** A time that no clock on earth shows yet is a program's own, and is to stay last. */
  private Value newestStored(SessionLocal session) {
    OffsetDateTime now = OffsetDateTime.now(ZoneOffset.ofHours(14));
    Value bound =
        queue.getColumn(0).getType().getValueType() == Value.TIMESTAMP
            ? JSR310Utils.localDateTimeToValue(now.toLocalDateTime())
            : JSR310Utils.offsetDateTimeToValue(now);
    Value newest = ValueNull.INSTANCE;
    for (Cursor rows = queue.getScanIndex(session).find(session, null, null, false);
        rows.next(); ) {
      Value time = rows.get().getValue(0);
      if (session.compare(time, bound) <= 0
          && (newest instanceof ValueNull || session.compare(time, newest) > 0)) {
        newest = time;
      }
    }
    return newest;
  }
}
