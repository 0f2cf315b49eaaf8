package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;

/**
 * Citus locks all of a reference table for the sake of one row, and waits for that whatever the
 * query says. So NOWAIT and SKIP LOCKED first try for the table.
 */
public record WholeTables(Pipeline pipeline, Transactions transactions) {
  void lockOrFail(Table table) {
    if (!pipeline.ledger().holds(table.name(), Locks.TableLock.WRITE)) {
      pipeline
          .ledger()
          .requestLock(
              table.name(), Locks.TableLock.WRITE, ShardedLocks.atOnce(table, "EXCLUSIVE"));
    }
  }

  /** False if another transaction holds any of its rows, and so all. */
  boolean tryLock(Table table) throws SQLException {
    if (pipeline.ledger().holds(table.name(), Locks.TableLock.WRITE)) {
      return true;
    }
    Transactions.Savepoint before = transactions.savepoint();
    boolean locked = true;
    try {
      lockOrFail(table);
      pipeline.flush();
    } catch (SQLException e) {
      if (!Condition.NOWAIT_REFUSED.is(e)) {
        throw e;
      }
      transactions.rollbackTo(before);
      locked = false;
    }
    transactions.release(before);
    return locked;
  }
}
