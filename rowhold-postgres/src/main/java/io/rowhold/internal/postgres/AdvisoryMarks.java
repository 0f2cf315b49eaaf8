package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Presence;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.Set;

/**
 * Marks as advisory locks. Behind a pooler one of the session would stay with a server connection.
 */
record AdvisoryMarks(Pipeline pipeline) implements Presence {
  private static final String HELD =
      """
      SELECT CAST(classid AS bigint) << 32 | CAST(objid AS bigint) FROM pg_catalog.pg_locks
      WHERE locktype = 'advisory' AND objsubid = 1 AND granted
        AND database = (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database())
      """;

  @Override
  public boolean claim(long mark, boolean shared) throws SQLException {
    String function =
        "pg_try_advisory"
            + (endsWithTransaction() ? "_xact" : "")
            + "_lock"
            + (shared ? "_shared" : "");
    return pipeline.test(
        Call.of("SELECT pg_catalog." + function + "(?)", mark).with(Call.Trait.READS_CATALOG));
  }

  @Override
  public boolean endsWithTransaction() {
    return pipeline.link().isPooled();
  }

  @Override
  public void release(long mark, boolean shared) {
    if (!endsWithTransaction()) {
      pipeline.afterTransaction(
          "DO 'BEGIN PERFORM pg_catalog.pg_advisory_unlock"
              + (shared ? "_shared(" : "(")
              + mark
              + "); END'");
    }
  }

  @Override
  public Set<Long> marks() throws SQLException {
    return Set.copyOf(
        pipeline.list(Call.of(HELD).with(Call.Trait.READS_CATALOG), row -> row.getLong(1)));
  }
}
