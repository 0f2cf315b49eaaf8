package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.UnstoredDraws;
import io.rowhold.internal.postgres.citus.ShardedCounters;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the draws in a setting of the transaction, where the server's own draws find them. */
record PostgresUnstoredDraws(
    Pipeline pipeline, CounterKey counter, QualifiedName table, String series)
    implements UnstoredDraws {
  @Override
  public @Nullable Long last() throws SQLException {
    Call read =
        Call.of(
            "SELECT last FROM CAST(rowhold.unstored_draws(rowhold.home(?, ?)) ->> ? AS bigint) last WHERE last IS NOT NULL",
            counter.schemaText(),
            counter.nameText(),
            series);
    List<Long> found = pipeline.list(read, row -> row.getLong(1));
    return found.isEmpty() ? null : found.get(0);
  }

  @Override
  public void set(long last) throws SQLException {
    pipeline.execute(
        Call.of(
            "SELECT rowhold.note_unstored_draw(rowhold.home(?, ?), ?, ?)",
            counter.schemaText(),
            counter.nameText(),
            series,
            last));
  }

  @Override
  public long advance(
      String highestStored, List<Object> values, long start, long beforeStart, long span)
      throws SQLException {
    List<Object> all =
        new ArrayList<>(
            List.of(
                counter.schemaText(),
                counter.nameText(),
                PostgresDialect.quote(table),
                series,
                start,
                beforeStart,
                span));
    String highest = "CAST((" + highestStored + ") AS bigint)";
    Optional<Long> found = ShardedCounters.computeApart(pipeline, highest, values);
    if (found.isPresent()) {
      all.add(found.get());
      highest = "CAST(? AS bigint)";
    } else {
      all.addAll(values);
    }
    String sql = "SELECT rowhold.advance_max(?, ?, to_regclass(?), ?, ?, ?, ?, " + highest + ")";
    return pipeline.list(Call.of(sql, all.toArray()), row -> row.getLong(1)).get(0);
  }
}
