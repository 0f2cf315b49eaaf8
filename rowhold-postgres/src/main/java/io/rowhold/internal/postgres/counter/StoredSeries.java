package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Scope;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves series in their rows, any number in one round trip, by the functions of counter-rows.sql.
 */
final class StoredSeries {
  private static final String HAS_FUNCTIONS = "SELECT format_version >= 2 FROM rowhold.environment";

  private static final String ADVANCE_ROWS =
      """
      SELECT rowhold.advance_row(?, scope, period, span, ?, ? - span)
      FROM unnest(CAST(? AS text[]), CAST(? AS text[]), CAST(CAST(? AS text[]) AS bigint[]))
        AS move (scope, period, span)
      """;

  /** The values of all keys come in one array. */
  private static final String ADVANCE_COLUMNS =
      """
      SELECT (rowhold.advance_column((SELECT c FROM rowhold.counters c WHERE id = ?),
        (CAST(? AS text[]))[(place - 1) * ? + 1 : place * ?], CAST(span AS bigint))).number
      FROM unnest(CAST(? AS text[])) WITH ORDINALITY AS move (span, place)
      """;

  private final Pipeline pipeline;
  private boolean hasFunctions;
  private @Nullable Scope askedIn;

  StoredSeries(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** False while the schema has format version 1. */
  boolean isAvailable() throws SQLException {
    Scope transaction = pipeline.ledger().transactionScope();
    if (!hasFunctions && !transaction.equals(askedIn)) {
      hasFunctions = pipeline.test(Call.of(HAS_FUNCTIONS));
      askedIn = transaction;
    }
    return hasFunctions;
  }

  /** See {@link SeriesMoves#advance}. */
  List<@Nullable Long> advance(SeriesMoves.Home home, List<SeriesMoves.Move> moves)
      throws SQLException {
    String[] keys = moves.stream().flatMap(move -> move.key().stream()).toArray(String[]::new);
    String[] periods = moves.stream().map(SeriesMoves.Move::period).toArray(String[]::new);
    String[] spans = moves.stream().map(move -> Long.toString(move.span())).toArray(String[]::new);
    int width = moves.get(0).key().size();
    Call call =
        home.column() == null
            ? Call.of(
                ADVANCE_ROWS,
                home.counter(),
                home.beforeStart(),
                home.maximum(),
                keys,
                periods,
                spans)
            : Call.of(ADVANCE_COLUMNS, home.counter(), keys, width, width, spans)
                .about(home.column().table());
    List<@Nullable Long> lasts = new ArrayList<>();
    pipeline.list(call, row -> lasts.add(row.getObject(1, Long.class)));
    pipeline.ledger().noteChange();
    return lasts;
  }
}
