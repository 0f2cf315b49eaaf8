package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Administration;
import io.rowhold.internal.engine.EnvironmentOptions;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of an environment, in the one row of {@code rowhold.environment}. */
final class PostgresAdministration implements Administration {
  private static final String STORE =
      """
      UPDATE rowhold.environment
      SET maximum_timeout_millis = ?, default_timeout_millis = ?, maximum_row_locks = ?
      """;

  private final Pipeline pipeline;
  private final Transactions transactions;
  private final RowholdSchema schema;

  PostgresAdministration(Pipeline pipeline, Transactions transactions, RowholdSchema schema) {
    this.pipeline = pipeline;
    this.transactions = transactions;
    this.schema = schema;
  }

  @Override
  public EnvironmentOptions options() throws SQLException {
    try {
      List<EnvironmentOptions> stored =
          isInstalled()
              ? pipeline.list(Call.of("SELECT * FROM rowhold.environment"), this::options)
              : List.of();
      return stored.isEmpty() ? EnvironmentOptions.DEFAULTS : stored.get(0);
    } finally {
      transactions.rollback();
    }
  }

  /** Refuses a later format, and upgrades an earlier one. */
  void checkFormat() throws SQLException {
    RowholdSchema.State state;
    try {
      state = schema.state(pipeline);
    } finally {
      transactions.rollback();
    }
    if (state != RowholdSchema.State.NONE) {
      options();
    }
    if (state == RowholdSchema.State.EARLIER) {
      schema.upgrade();
    }
  }

  @Override
  public void store(EnvironmentOptions options) throws SQLException {
    try {
      if (!isInstalled()) {
        schema.install(pipeline);
      }
      Call store =
          Call.of(
              STORE,
              millis(options.maximumTimeout()),
              millis(options.defaultTimeout()),
              options.maximumRowLocks());
      if (pipeline.execute(store) != 1) {
        throw Condition.ENGINE_ERROR.error(
            "The table rowhold.environment has lost its row. Restore it from a backup.");
      }
      transactions.commit();
    } finally {
      transactions.rollback();
    }
  }

  @Override
  public void checkpoint() throws SQLException {
    try {
      if (pipeline.test(Call.of("SELECT pg_has_role('pg_checkpoint', 'USAGE')"))) {
        pipeline.execute(Call.of("CHECKPOINT"));
      }
    } finally {
      transactions.rollback();
    }
  }

  private boolean isInstalled() throws SQLException {
    return schema.isInstalled(pipeline);
  }

  /** The version is read first, since a later format may lack the other columns. */
  private EnvironmentOptions options(ResultSet row) throws SQLException {
    schema.requireKnownFormat(row.getInt("format_version"));
    return new EnvironmentOptions(
        duration(row.getObject("maximum_timeout_millis", Long.class)),
        duration(row.getObject("default_timeout_millis", Long.class)),
        row.getObject("maximum_row_locks", Long.class));
  }

  private static @Nullable Long millis(@Nullable Duration duration) {
    return duration == null ? null : duration.toMillis();
  }

  private static @Nullable Duration duration(@Nullable Long millis) {
    return millis == null ? null : Duration.ofMillis(millis);
  }
}
