package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.postgres.pipeline.OwnErrors;
import io.rowhold.internal.sql.condition.Condition;

/**
 * What goes ahead of a commit on a cluster. The queries stand outside the block that raises their
 * errors, so that their plans are kept. Their OFFSET 0 keeps pg_locks unread unless there is a
 * find.
 */
final class CommitChecks {
  /**
   * A shard's move waits for those who have written it, but leaves its row locks behind. So a
   * transaction that has locked rows fails if a shard of their table has been placed anew since it
   * began.
   */
  private static final String MOVED_SHARD =
      """
      SELECT format('A shard of %%s has moved, and the locks on its rows have not. Run the transaction again.', moved)
      FROM (SELECT logicalrelid AS moved, began, base
        FROM CAST(nullif(current_setting('rowhold.began', true), '') AS pg_snapshot) began, CAST(CAST(pg_snapshot_xmax(began) AS text) AS bigint) base,
          LATERAL (SELECT shardid FROM pg_catalog.pg_dist_placement WHERE %s OFFSET 0) placed
          JOIN pg_catalog.pg_dist_shard USING (shardid) OFFSET 0) shards
      WHERE EXISTS (SELECT FROM pg_catalog.pg_dist_partition WHERE logicalrelid = moved AND repmodel <> 't' AND NOT %1$s OFFSET 0)
        AND EXISTS (SELECT FROM pg_catalog.pg_locks WHERE pid = pg_backend_pid() AND relation = moved AND mode = 'RowShareLock' OFFSET 0)
      LIMIT 1"""
          .formatted(
              // A catalog row's writer, widened to 64 bits by its distance from the snapshot.
              "NOT pg_visible_in_snapshot(CAST(CAST(greatest(0, base + ((CAST(CAST(xmin AS text) AS bigint) - base + 2147483648) & 4294967295) - 2147483648) AS text) AS xid8), began)");

  /**
   * Citus accepts a foreign key from a table outside the cluster, but doesn't act on it when a
   * parent is deleted. So a transaction fails that has made such a key or written its parent.
   */
  private static final String LOOSE_KEY =
      """
      SELECT format('Citus would not enforce the foreign key between the local table %s and the distributed table %s. Distribute both in one transaction, or drop the key.',
        CAST(child AS regclass), parent)
      FROM (SELECT logicalrelid AS parent, child FROM pg_catalog.pg_dist_partition,
          LATERAL (SELECT tgconstrrelid AS child FROM pg_catalog.pg_trigger WHERE tgrelid = logicalrelid AND tgisinternal AND tgconstrrelid <> 0 OFFSET 0) keys
        WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_dist_partition other WHERE other.logicalrelid = child OFFSET 0) OFFSET 0) loose
      WHERE EXISTS (SELECT FROM pg_catalog.pg_locks WHERE pid = pg_backend_pid() AND relation = parent AND strpos(mode, 'Exclusive') > 0 OFFSET 0)
      LIMIT 1""";

  /**
   * A worker would do deferred work inside its COMMIT, where no cancel reaches it and its error is
   * lost. Citus doesn't pass SET CONSTRAINTS on, but it does pass on the whole text that a SET
   * LOCAL stands in.
   */
  static final String ALL =
      """
      SELECT set_config('rowhold.moved_shard', coalesce((%s), ''), true), set_config('rowhold.loose_key', coalesce((%s), ''), true),
        set_config('citus.propagate_set_commands', 'local', true);
      DO $$
      BEGIN
        %s
        %s
        EXECUTE 'SET LOCAL rowhold.committing = on; SET CONSTRAINTS ALL IMMEDIATE';
      END
      $$"""
          .formatted(
              MOVED_SHARD,
              LOOSE_KEY,
              raise("rowhold.moved_shard", Condition.DEADLOCK),
              raise("rowhold.loose_key", Condition.NOT_SUPPORTED));

  private CommitChecks() {}

  private static String raise(String setting, Condition condition) {
    String message = "current_setting('" + setting + "')";
    return "IF "
        + message
        + " <> '' THEN "
        + OwnErrors.raise(condition.error(setting), message)
        + " END IF;";
  }
}
