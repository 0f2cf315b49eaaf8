package io.rowhold.internal.postgres.waits;

import io.rowhold.internal.engine.Activity;
import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.engine.Waits;
import io.rowhold.internal.postgres.citus.WorkerLocks;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The waits of the whole server, which any role may see. */
public final class PostgresWaits implements Waits {
  /**
   * Every lock on whatever is awaited or on a foreign table; and if a condition holds, those on
   * users' tables.
   */
  private static final String LOCKS =
      """
      WITH all_locks AS MATERIALIZED (
        SELECT *, concat_ws('/', locktype, database, relation, page, tuple, virtualxid,
                            transactionid, classid, objid, objsubid) AS tag
        FROM pg_catalog.pg_locks
        WHERE pid <> pg_backend_pid() AND mode <> 'SIReadLock')
      SELECT CAST(NULL AS text) AS node, each_lock.pid, each_lock.pid AS client, relkind, locktype, tag, mode, granted, waitstart,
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
        OR relkind = 'f' OR (%s AND relkind IN ('r', 'p', 'v') AND nspname <> 'pg_catalog')
      """;

  /**
   * Asking other servers takes connections to them, so after finding no wait there it rests for
   * this long.
   */
  private static final Duration REST = Duration.ofMillis(400);

  private final Pipeline pipeline;
  private final ApplicationName name;
  private final ForeignServers foreignServers;
  private long restsUntilNanos = System.nanoTime();

  public PostgresWaits(Pipeline pipeline, Transactions transactions) {
    this.pipeline = pipeline;
    this.name = new ApplicationName(pipeline);
    this.foreignServers = new ForeignServers(pipeline, transactions);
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
    boolean[] usesForeignTables = {false};
    List<ServerLock> locks =
        pipeline.list(
            Call.of(LOCKS.formatted("false")),
            row -> {
              usesForeignTables[0] |= "f".equals(row.getString("relkind"));
              return ServerLock.read(row);
            });
    List<Wait> waits = new LockSnapshot(locks).waits();
    if (System.nanoTime() - restsUntilNanos < 0) {
      return waits;
    }
    List<Wait> remote = new ArrayList<>(usesForeignTables[0] ? foreignServers.waits() : List.of());
    onWorkers().forEach(worker -> remote.addAll(worker.waits()));
    restsUntilNanos = System.nanoTime() + (remote.isEmpty() ? REST.toNanos() : 0);
    return remote.isEmpty()
        ? waits
        : List.copyOf(
            Stream.concat(waits.stream(), remote.stream())
                .collect(
                    Collectors.toMap(wait -> wait.waiter().id(), wait -> wait, PostgresWaits::both))
                .values());
  }

  @Override
  public List<Lock> locks() throws SQLException {
    List<Lock> locks =
        new LockSnapshot(pipeline.list(Call.of(LOCKS.formatted("true")), ServerLock::read))
            .listing();
    onWorkers().forEach(worker -> locks.addAll(worker.listing()));
    return locks;
  }

  private List<LockSnapshot> onWorkers() throws SQLException {
    return WorkerLocks.read(pipeline, LOCKS.formatted("false"), ServerLock::read).stream()
        .collect(Collectors.groupingBy(lock -> String.valueOf(lock.node())))
        .values()
        .stream()
        .map(LockSnapshot::new)
        .toList();
  }

  /** A statement that waits on several servers ends only when all of those waits do. */
  private static Wait both(Wait one, Wait other) {
    Wait first = other.since().isBefore(one.since()) ? other : one;
    return new Wait(
        first.waiter(),
        first.since(),
        first.object(),
        first.place(),
        Stream.concat(one.holders().stream(), other.holders().stream()).distinct().toList(),
        Stream.concat(one.ahead().stream(), other.ahead().stream()).distinct().toList(),
        true);
  }
}
