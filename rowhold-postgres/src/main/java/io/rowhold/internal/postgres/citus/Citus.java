package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Tells whether a database is a Citus cluster, and how that spreads a table. */
public final class Citus {
  /** A condition that any server can evaluate. */
  public static final String IS_INSTALLED =
      "pg_catalog.to_regclass('pg_catalog.pg_dist_partition') IS NOT NULL";

  /** A table of the method n has one shard, and the model t makes that a reference table. */
  private static final String SHARDING =
      """
      SELECT CASE WHEN partmethod <> 'n' THEN column_to_column_name(logicalrelid, partkey) END, repmodel = 't'
      FROM pg_catalog.pg_dist_partition WHERE logicalrelid = %s""";

  private Citus() {}

  /** Has a connection treat its database as a cluster from now on. */
  public static void noteOn(Pipeline pipeline) {
    if (!isBehind(pipeline)) {
      pipeline.relayThrough(new ClusterTransactions(pipeline));
    }
  }

  public static boolean isBehind(Pipeline pipeline) {
    return pipeline.link().relay() != null;
  }

  /** Null for a table that is not spread. It asks nothing of a plain server. */
  public static Table.@Nullable Sharding shardingOf(Pipeline pipeline, long table)
      throws SQLException {
    return sharding(pipeline, "CAST(? AS oid)", table);
  }

  static Table.@Nullable Sharding shardingOf(Pipeline pipeline, QualifiedName table)
      throws SQLException {
    return sharding(pipeline, "to_regclass(?)", PostgresDialect.quote(table));
  }

  private static Table.@Nullable Sharding sharding(Pipeline pipeline, String marker, Object table)
      throws SQLException {
    if (!isBehind(pipeline)) {
      return null;
    }
    return pipeline
        .list(
            Call.of(SHARDING.formatted(marker), table).with(Call.Trait.READS_CATALOG),
            row ->
                new Table.Sharding(
                    row.getString(1) == null ? null : Name.exact(row.getString(1)),
                    row.getBoolean(2)))
        .stream()
        .findFirst()
        .orElse(null);
  }

  /** A listing that calls pg_total_relation_size, which on a cluster must count the shards. */
  public static String countingShards(Pipeline pipeline, String sizes, String... tables) {
    String listing = sizes;
    for (String table : isBehind(pipeline) ? tables : new String[0]) {
      String here = "pg_total_relation_size(" + table + ")";
      listing =
          listing.replace(
              here,
              "CASE WHEN %s IN (SELECT logicalrelid FROM pg_catalog.pg_dist_partition) THEN citus_total_relation_size(%1$s) ELSE %s END"
                  .formatted(table, here));
    }
    return listing;
  }

  /** Fails for a table that is spread. */
  public static void refuseTrigger(Pipeline pipeline, QualifiedName trigger, QualifiedName table)
      throws SQLException {
    if (shardingOf(pipeline, table) != null) {
      throw Condition.NOT_SUPPORTED.error(
          "The trigger "
              + trigger
              + " would fire for each shard of "
              + table
              + " on its worker, where it can't reach other rows. Do its work in a procedure, or keep the table out of Citus.");
    }
  }
}
