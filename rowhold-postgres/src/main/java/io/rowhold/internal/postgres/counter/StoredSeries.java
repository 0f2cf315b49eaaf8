package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.postgres.catalog.OwnNames;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves series in their rows, any number of them in few round trips. */
final class StoredSeries {
  private static final String ADVANCE_ROWS =
      """
   SELECT %s(%s, ?, NULL, scope, period, NULL, span)
   FROM unnest(CAST(? AS text[]), CAST(? AS text[]), CAST(CAST(? AS text[]) AS bigint[])) AS move (scope, period, span)
   """;

  /** The values of all keys come in one array. */
  private static final String ADVANCE_COLUMNS =
      """
   SELECT %s(%s, ?, (CAST(? AS text[]))[(place - 1) * ? + 1 : place * ?], NULL, NULL, NULL, CAST(span AS bigint))
   FROM unnest(CAST(? AS text[])) WITH ORDINALITY AS move (span, place)
   """;

  /** Finding a parent by its place costs as much as passing these. */
  private static final int MOST_VERSIONS = 500;

  private static final int MOST_COUNTED_PARENTS = 20_000;

  private final Pipeline pipeline;
  private final Map<SeriesKey, Integer> parentVersions = new HashMap<>();

  StoredSeries(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  void startTransaction() {

    parentVersions.clear();
  }

  /** See {@link SeriesMoves#advance}. */
  List<@Nullable Long> advance(SeriesMoves.Home home, List<SeriesMoves.Move> moves)
      throws SQLException {
    List<@Nullable Long> lasts =
        home.column() != null && countVersions(home, moves) <= MOST_VERSIONS
            ? ParentUpdates.advance(pipeline, home, moves)
            : advanceByPlace(home, moves);
    pipeline.ledger().noteChange();
    return lasts;
  }

  /** Notes the moves, and gives the most versions that one of their rows then has. */
  private int countVersions(SeriesMoves.Home home, List<SeriesMoves.Move> moves) {
    if (parentVersions.size() > MOST_COUNTED_PARENTS) {
      parentVersions.clear();
    }
    int most = 0;
    for (SeriesMoves.Move move : moves) {
      most = Math.max(most, parentVersions.merge(SeriesKey.of(home, move), 1, Integer::sum));
    }
    return most;
  }

  private List<@Nullable Long> advanceByPlace(SeriesMoves.Home home, List<SeriesMoves.Move> moves)
      throws SQLException {
    String[] keys = moves.stream().flatMap(move -> move.key().stream()).toArray(String[]::new);
    String[] periods = moves.stream().map(SeriesMoves.Move::period).toArray(String[]::new);
    String[] spans = moves.stream().map(move -> Long.toString(move.span())).toArray(String[]::new);
    int width = moves.get(0).key().size();
    CounterKey counter = home.counter();
    String sql =
        (home.column() == null ? ADVANCE_ROWS : ADVANCE_COLUMNS)
            .formatted(OwnNames.quoted("step", counter), OwnNames.home(counter));
    Call call =
        home.column() == null
            ? Call.of(sql, counter.id(), keys, periods, spans)
            : Call.of(sql, counter.id(), keys, width, width, spans).about(home.column().table());
    List<@Nullable Long> lasts = new ArrayList<>();
    pipeline.list(call, row -> lasts.add(row.getObject(1, Long.class)));
    return lasts;
  }
}
