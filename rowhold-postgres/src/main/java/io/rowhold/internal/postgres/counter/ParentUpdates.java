package io.rowhold.internal.postgres.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.sql.tree.CounterStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves the series of a COLUMN counter by the key of each parent row. */
final class ParentUpdates {
  private ParentUpdates() {}

  /** See {@link SeriesMoves#advance}. */
  static List<@Nullable Long> advance(
      Pipeline pipeline, SeriesMoves.Home home, List<SeriesMoves.Move> moves) throws SQLException {
    CounterStatement.TableColumn stored = requireNonNull(home.column());
    String column = PostgresDialect.quote(stored.column());
    StringBuilder update =
        new StringBuilder(
            "UPDATE %s SET %2$s = CASE WHEN %2$s >= %3$s THEN CAST(%2$s AS bigint) ELSE %4$s END + ? WHERE true"
                .formatted(
                    PostgresDialect.quote(stored.table()),
                    column,
                    home.start(),
                    home.beforeStart()));
    for (Table.Column part : home.key()) {
      update.append(
          (part.ignoresCase()
                  ? " AND upper(rtrim(%s)) = CAST(CAST(? AS %s) AS text)"
                  : " AND %s = CAST(? AS %s)")
              .formatted(PostgresDialect.quote(part.name()), PostgresTypes.ofValue(part.type())));
    }
    List<List<Object>> values =
        moves.stream()
            .map(
                move -> Stream.<Object>concat(Stream.of(move.span()), move.key().stream()).toList())
            .toList();
    if (moves.size() > 1) {
      return pipeline.updateEach(
          Call.of(update.toString()).about(stored.table()), stored.column(), values);
    }
    // One statement shares its round trip with what is queued.
    Call call =
        Call.of(update + " RETURNING " + column, values.get(0).toArray()).about(stored.table());
    List<Long> lasts = pipeline.list(call, row -> row.getLong(1));
    return Collections.singletonList(lasts.size() == 1 ? lasts.get(0) : null);
  }
}
