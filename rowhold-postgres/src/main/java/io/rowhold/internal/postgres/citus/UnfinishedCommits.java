package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import java.time.Duration;

/**
 * A worker that is lost between the two phases of a commit keeps its part prepared, and unseen by
 * queries, until Citus recovers it. So each worker looks for such a part before it serves a
 * transaction. Citus passes on the whole text that a SET LOCAL stands in, so that costs no round
 * trip.
 */
final class UnfinishedCommits {
  /** A transaction looks again this often, since a worker may lose just one of its connections. */
  static final Duration INTERVAL = Duration.ofSeconds(1);

  /**
   * A part is on its way while the backend that has prepared it is there. Above READ COMMITTED a
   * wait for an old part is of no use, since the snapshot has been taken.
   */
  private static final String WAIT =
      """
      DECLARE
        parts xid[];
        deadline timestamptz := clock_timestamp() + '3 s';
      BEGIN
        IF NOT EXISTS (SELECT FROM pg_catalog.pg_prepared_xact()) THEN RETURN; END IF;
        parts := ARRAY(SELECT transaction FROM pg_catalog.pg_prepared_xacts
          WHERE database = current_database() AND starts_with(gid, 'citus_') AND NOT (%s AND prepared > clock_timestamp() - interval '%d s'
            AND EXISTS (SELECT FROM pg_catalog.pg_stat_activity WHERE strpos(query, quote_literal(gid)) > 0)));
        PERFORM pg_stat_clear_snapshot();
        WHILE EXISTS (SELECT FROM pg_catalog.pg_prepared_xact() WHERE transaction = ANY (parts)) LOOP
          IF clock_timestamp() > deadline OR NOT starts_with(current_setting('transaction_isolation'), 'read') AND EXISTS (
              SELECT FROM pg_catalog.pg_prepared_xact() WHERE transaction = ANY (parts) AND prepared < now() - interval '%2$d s') THEN
            RAISE 'Citus has not yet finished a commit that the loss of a worker broke off, and a query would miss its rows.'
              USING ERRCODE = '%3$s', HINT = 'It does so within a minute, or at SELECT recover_prepared_transactions().';
          END IF;
          PERFORM pg_sleep(0.001);
        END LOOP;
      END""";

  private static final String ON_EACH_WORKER =
      """
      DECLARE
        usual text := current_setting('citus.propagate_set_commands');
      BEGIN
        PERFORM set_config('citus.propagate_set_commands', 'local', true);
        EXECUTE $worker$SET LOCAL rowhold.looking = on; DO $wait$%s$wait$ $worker$;
        PERFORM set_config('citus.propagate_set_commands', usual, true);
      END""";

  /** The command that goes ahead of a transaction's statements. */
  static final String CHECK = "DO $$" + block(true) + "$$";

  /** Only an administrator may, unless it has been granted. */
  static final String RECOVERY =
      """
      DO $$BEGIN
        IF has_function_privilege('pg_catalog.recover_prepared_transactions()', 'EXECUTE') THEN
          PERFORM set_config('citus.node_connection_timeout', '500', true), set_config('lock_timeout', '1000', true);
          PERFORM pg_catalog.recover_prepared_transactions();
        END IF;
      END$$""";

  /** Holds a broken commit's return back, until each open transaction is due to look again. */
  static final String PAUSE = "DO $$BEGIN PERFORM pg_sleep(" + INTERVAL.toSeconds() + "); END$$";

  private UnfinishedCommits() {}

  /**
   * A table's lock doesn't meet those of a prepared part, which are on the shards. So it is
   * followed by a wait for every such part.
   */
  static String after(String lockTable) {
    return PostgresDialect.writer()
        .text("DO ")
        .expression(
            new Expression.Literal(
                "BEGIN " + lockTable + "; " + block(false) + "; END", DataType.TEXT))
        .toSql()
        .text();
  }

  private static String block(boolean passesThoseOnTheirWay) {
    return ON_EACH_WORKER.formatted(
        WAIT.formatted(
            passesThoseOnTheirWay, INTERVAL.toSeconds(), Condition.NODE_LOST.sqlState()));
  }
}
