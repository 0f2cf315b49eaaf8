package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.SeriesPlace;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Adds to the schema rowhold what counters need on Citus, and tells where their series lie. */
public final class ShardedCounters {
  /**
   * The schema stays on the coordinator. Citus can't order its functions, and no worker needs them.
   */
  private static final String KEEP_HERE =
      "SELECT set_config('citus.enable_ddl_propagation', 'off', true);";

  public static final String ARE_SUPPORTED =
      """
      SELECT EXISTS (SELECT FROM pg_catalog.pg_proc JOIN pg_catalog.pg_namespace space ON space.oid = pronamespace
        WHERE nspname = 'rowhold' AND proname = 'place_counter')""";

  /** The name of the resource that adds it. */
  public static final String SCRIPT = "citus/counters.sql";

  private static final String TENANT =
      """
      SELECT array_position(c.scopes, column_to_column_name(logicalrelid, partkey)), format_type(atttypid, atttypmod)
      FROM rowhold.counter_named(?, ?) c JOIN pg_catalog.pg_attribute ON attrelid = c.home AND attname = 'tenant'
        JOIN pg_catalog.pg_dist_partition ON logicalrelid = c.target""";

  private ShardedCounters() {}

  /** What must come before a script for the schema rowhold. */
  public static String beforeScript(Pipeline pipeline) {
    return Citus.isBehind(pipeline) ? KEEP_HERE : "";
  }

  /** Whether the database is a cluster, and its schema rowhold lacks the {@link #SCRIPT}. */
  public static boolean lackSupport(Pipeline pipeline) throws SQLException {
    return Citus.isBehind(pipeline)
        && !pipeline.test(Call.of(ARE_SUPPORTED).with(Call.Trait.READS_CATALOG));
  }

  /** The names of the resources that a new schema rowhold needs besides. */
  public static List<String> scripts(Pipeline pipeline) {
    return Citus.isBehind(pipeline) ? List.of(SCRIPT) : List.of();
  }

  /**
   * A query of one shard would go to its worker whole, with a function that is called on its
   * result. So on a cluster it is run first.
   *
   * @return empty on a plain server, and -1 for NULL
   */
  public static Optional<Long> computeApart(Pipeline pipeline, String number, List<Object> values)
      throws SQLException {
    return Citus.isBehind(pipeline)
        ? Optional.of(
            pipeline
                .list(
                    Call.of("SELECT coalesce(" + number + ", -1)", values.toArray()),
                    row -> row.getLong(1))
                .get(0))
        : Optional.empty();
  }

  public static SeriesPlace placeOf(Pipeline pipeline, CounterKey counter) throws SQLException {
    return !Citus.isBehind(pipeline)
        ? SeriesPlace.TOGETHER
        : pipeline
            .list(
                Call.of(TENANT, counter.schemaText(), counter.nameText())
                    .with(Call.Trait.READS_CATALOG),
                row -> new SeriesPlace(row.getInt(1) - 1, row.getString(2)))
            .stream()
            .findFirst()
            .orElse(SeriesPlace.TOGETHER);
  }
}
