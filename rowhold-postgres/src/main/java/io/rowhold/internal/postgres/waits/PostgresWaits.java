package io.rowhold.internal.postgres.waits;

import io.rowhold.internal.engine.Activity;
import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Waits;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.List;

/** The waits of the whole server, which any role may see. */
public final class PostgresWaits implements Waits {
  /** Every lock on whatever is awaited; and if the parameter is true, those on users' tables. */
  private static final String LOCKS =
      """
      WITH all_locks AS MATERIALIZED (
        SELECT *, concat_ws('/', locktype, database, relation, page, tuple, virtualxid,
                            transactionid, classid, objid, objsubid) AS tag
        FROM pg_catalog.pg_locks
        WHERE pid <> pg_backend_pid() AND mode <> 'SIReadLock')
      SELECT each_lock.pid, locktype, tag, mode, granted, waitstart,
        coalesce(application_name, '') AS application, usename AS role,
        extract(epoch FROM pg_postmaster_start_time()) AS server,
        backend.datname = current_database() AS in_this_database,
        nspname || '.' || relname AS table_name,
        CASE WHEN granted THEN '{}' ELSE pg_blocking_pids(each_lock.pid) END AS blocking,
        waitstart + CAST(current_setting('deadlock_timeout') AS interval) - clock_timestamp()
          BETWEEN '-50 ms' AND '100 ms' AS detector_is_due
      FROM all_locks each_lock
      JOIN pg_catalog.pg_stat_activity backend ON backend.pid = each_lock.pid
      LEFT JOIN pg_catalog.pg_class locked
        ON locked.oid = relation AND backend.datname = current_database()
      LEFT JOIN pg_catalog.pg_namespace space ON space.oid = relnamespace
      WHERE tag IN (SELECT tag FROM all_locks WHERE NOT granted) OR locktype = 'tuple'
        OR (? AND relkind IN ('r', 'p', 'v') AND nspname <> 'pg_catalog')
      """;

  private final Pipeline pipeline;
  private final ApplicationName name;

  public PostgresWaits(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.name = new ApplicationName(pipeline);
  }

  @Override
  public void introduce(Contender self) throws SQLException {
    name.show(self);
  }

  @Override
  public void introduceAtOnce(Contender self) throws SQLException {
    name.showAtOnce(self);
  }

  @Override
  public void describe(Activity activity) {
    name.describe(activity);
  }

  @Override
  public List<Wait> current() throws SQLException {
    return read(false).waits();
  }

  @Override
  public List<Lock> locks() throws SQLException {
    return read(true).listing();
  }

  private LockSnapshot read(boolean allTables) throws SQLException {
    return new LockSnapshot(pipeline.list(Call.of(LOCKS, allTables), ServerLock::read));
  }
}
