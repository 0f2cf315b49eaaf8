package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.List;

/**
 * Reads the locks of a cluster's other nodes, and tells for which of this node's backends each is
 * held.
 */
public final class WorkerLocks {
  /**
   * A backend that works for another has that one's global id in its name. The id's last digits are
   * the process id.
   */
  private static final String QUERY =
      """
      SELECT node_name || ':' || node_port AS node, pid, locktype, tag, mode, granted, waitstart, in_this_database, blocking, detector_is_due,
        coalesce(origin.client, found.client) AS client, coalesce(origin.application, found.application) AS application, role,
        coalesce(origin.server, found.server) AS server,
        coalesce((SELECT CAST(relnamespace AS regnamespace) || '.' || relname FROM pg_catalog.pg_dist_shard JOIN pg_catalog.pg_class ON oid = logicalrelid
          WHERE shardid = CAST(substring(table_name, '_([0-9]{1,18})$') AS bigint)), table_name) AS table_name
      FROM (SELECT array_agg(nodename) AS names, array_agg(nodeport) AS ports,
          array_agg('SELECT coalesce(json_agg(locks), ''[]'') FROM (' || ? || ') locks') AS commands
        FROM pg_catalog.pg_dist_node WHERE isactive AND noderole = 'primary'
          AND (shouldhaveshards OR groupid <> (SELECT groupid FROM pg_catalog.pg_dist_local_group))) nodes,
        pg_catalog.master_run_on_worker(names, ports, commands, true) answer,
        json_to_recordset(CAST(CASE WHEN success THEN result END AS json)) AS found (pid integer, locktype text, tag text, mode text,
          granted boolean, waitstart timestamptz, client integer, application text, role text, server numeric, in_this_database boolean,
          table_name text, blocking integer[], detector_is_due boolean)
        LEFT JOIN LATERAL (SELECT pid AS client, application_name AS application, extract(epoch FROM pg_postmaster_start_time()) AS server
          FROM pg_catalog.pg_stat_activity
          WHERE found.application = 'citus_internal gpid=' || (citus_backend_gpid() - pg_backend_pid() + pid)) origin (client) ON true
      """;

  private WorkerLocks() {}

  /**
   * Runs a query of pg_locks on each node that answers soon. The rows have one more column, node. A
   * plain server has none.
   */
  public static <T> List<T> read(Pipeline pipeline, String locks, Pipeline.RowMapper<T> mapper)
      throws SQLException {
    if (!Citus.isBehind(pipeline)) {
      return List.of();
    }
    pipeline
        .ledger()
        .requestCheck("SELECT set_config('citus.node_connection_timeout', '500', true)");
    return pipeline.list(Call.of(QUERY, locks), mapper);
  }
}
