package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the locks of a table in a cluster differ from those on one server. */
public final class ShardedLocks {
  private ShardedLocks() {}

  /**
   * LOCK TABLE goes to every node, so that one lock meets all others. A mode that conflicts only
   * with those need not.
   *
   * @param name the mode as SQL
   * @param plain the statement for one server
   */
  public static String ofTable(
      Table table, Locks.TableLock mode, String name, boolean nowait, String plain) {
    if (mode.compareTo(Locks.TableLock.READ) >= 0) {
      return UnfinishedCommits.after(plain);
    }
    return nowait ? plain : here(table, name);
  }

  /** The lock that NOWAIT needs before a row's, since one row of a reference table locks all. */
  public static Locks.@Nullable TableLock aboveRow(Table table, boolean exclusive) {
    if (table.sharding() == null || !table.sharding().replicated()) {
      return null;
    }
    return exclusive ? Locks.TableLock.WRITE : Locks.TableLock.READ;
  }

  /** False on a cluster, where one query locks the rows of only one shard. */
  public static boolean lockAllRowsOfQuery(Pipeline pipeline) {
    return !Citus.isBehind(pipeline);
  }

  /**
   * Locks the rows that have these keys without waiting, and tells for each whether it is there.
   */
  public static List<Boolean> lockRows(
      Pipeline pipeline, Locks.OfRow row, List<RowId> keys, String locking) throws SQLException {
    Table table = row.table();
    Locks.TableLock whole = aboveRow(table, row.exclusive());
    if (whole != null && !pipeline.ledger().holds(table.name(), whole)) {
      String mode = row.exclusive() ? "EXCLUSIVE" : "SHARE";
      pipeline.ledger().requestLock(table.name(), whole, atOnce(table, mode));
    }
    return ShardReads.lock(pipeline, table, row.columns(), keys, locking);
  }

  /** The statement for a lock against writers, with NOWAIT. */
  static String atOnce(Table table, String mode) {
    return UnfinishedCommits.after(
        "LOCK TABLE " + PostgresDialect.quote(table.name()) + " IN " + mode + " MODE NOWAIT");
  }

  /** The query for a table lock on this node alone. */
  static String here(Table table, String mode) {
    return PostgresDialect.writer()
        .text("SELECT pg_catalog.lock_relation_if_exists(")
        .string(PostgresDialect.quote(table.name()))
        .text(", ")
        .string(mode)
        .text(")")
        .toSql()
        .text();
  }
}
