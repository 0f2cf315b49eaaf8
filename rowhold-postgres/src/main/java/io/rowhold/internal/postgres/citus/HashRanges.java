package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Shards;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Citus cuts the range of a 32-bit hash into equal shards, and gives the remainder to the last. */
public record HashRanges(Pipeline pipeline) implements Shards {
  /** Empty on a plain server. */
  public static Optional<Shards> of(Pipeline pipeline) {
    return Citus.isBehind(pipeline) ? Optional.of(new HashRanges(pipeline)) : Optional.empty();
  }

  @Override
  public int count(Table table) throws SQLException {
    return pipeline
        .list(
            Call.of(
                    "SELECT count(*) FROM pg_catalog.pg_dist_shard WHERE logicalrelid = to_regclass(?)",
                    PostgresDialect.quote(table.name()))
                .with(Call.Trait.READS_CATALOG),
            row -> row.getInt(1))
        .get(0);
  }

  @Override
  public Expression placeOf(Expression value, int shards) {
    return new Expression.Cast(
        new Expression.Opaque(
            List.of(
                "least((pg_catalog.worker_hash(",
                ") + 2147483648) / " + (1L << Integer.SIZE) / shards + ", " + (shards - 1) + ")"),
            List.of(value)),
        DataType.INTEGER);
  }
}
