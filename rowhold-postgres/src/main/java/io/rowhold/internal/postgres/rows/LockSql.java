package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.citus.ShardedLocks;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.ForUpdate;
import org.jspecify.annotations.Nullable;

/** The SQL of table and row locks. */
public final class LockSql {
  private static final int MOST_ROW_ATTEMPTS = 100;

  private LockSql() {}

  /**
   * LOCK TABLE needs a privilege on the whole table. A WITH that goes unused needs none, and takes
   * the lock of a query. A role's first write then takes the stronger one.
   */
  public static String ofTable(Table table, Locks.TableLock mode, boolean nowait) {
    boolean intends = mode == Locks.TableLock.INTENT_READ || mode == Locks.TableLock.INTENT_WRITE;
    if ((intends && table.limits().contains(Table.Limit.NO_WHOLE_WRITE))
        || (mode == Locks.TableLock.ACCESS && table.limits().contains(Table.Limit.NO_WHOLE_READ))) {
      return "SELECT FROM (WITH unused AS (SELECT FROM "
          + PostgresDialect.quote(table.name())
          + (intends ? " FOR SHARE" : "")
          + ") SELECT) locked";
    }
    String name =
        switch (mode) {
          case ACCESS -> "ACCESS SHARE";
          case INTENT_READ -> "ROW SHARE";
          case INTENT_WRITE -> "ROW EXCLUSIVE";
          case READ -> "SHARE";
          case SOLE_WRITER -> "SHARE ROW EXCLUSIVE";
          case WRITE -> "EXCLUSIVE";
          case EXCLUSIVE -> "ACCESS EXCLUSIVE";
        };
    String plain =
        "LOCK TABLE "
            + PostgresDialect.quote(table.name())
            + " IN "
            + name
            + " MODE"
            + (nowait ? " NOWAIT" : "");
    return table.sharding() == null
        ? plain
        : ShardedLocks.ofTable(table, mode, name, nowait, plain);
  }

  /** The same as a statement of PL/pgSQL. */
  public static String inRoutine(Table table, Locks.TableLock mode, boolean nowait) {
    String sql = ofTable(table, mode, nowait);
    return sql.startsWith("SELECT") ? "PERFORM" + sql.substring("SELECT".length()) : sql;
  }

  /** The clause that ends a query. */
  public static String ofRow(boolean exclusive, boolean nowait) {
    return (exclusive ? " FOR NO KEY UPDATE" : " FOR SHARE") + (nowait ? " NOWAIT" : "");
  }

  /**
   * The table lock to take first. The query takes INTENT_READ by itself, but its NOWAIT covers only
   * the row, and not the lock on all of a replicated table that comes with it.
   */
  public static Locks.@Nullable TableLock aboveRow(Table table, boolean exclusive, boolean nowait) {
    Locks.TableLock whole = nowait ? ShardedLocks.aboveRow(table, exclusive) : null;
    if (whole != null) {
      return whole;
    }
    return exclusive ? Locks.TableLock.INTENT_WRITE : nowait ? Locks.TableLock.INTENT_READ : null;
  }

  /**
   * How often to try for a row that is there and escapes its lock. A row policy may never let it be
   * locked.
   */
  public static int attempts(Table table) {
    return table.hooks().contains(Table.Hook.RULE) ? 2 : MOST_ROW_ATTEMPTS;
  }

  /** The end of a locking clause. */
  public static String ifLocked(ForUpdate.IfLocked choice) {
    return switch (choice) {
      case WAIT -> "";
      case NOWAIT -> " NOWAIT";
      case SKIP_LOCKED -> " SKIP LOCKED";
    };
  }
}
