package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.SeriesMoves;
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
  static final String HAS_FUNCTIONS = "SELECT format_version >= 2 FROM rowhold.environment";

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

  /** Finding a parent by its place is planned each time, which costs as much as passing these. */
  private static final int MOST_VERSIONS = 500;

  private static final int MOST_COUNTED_PARENTS = 20_000;

  private final Pipeline pipeline;
  private final Map<SeriesKey, Integer> parentVersions = new HashMap<>();
  private boolean hasFunctions;
  private boolean asked;

  StoredSeries(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  void startTransaction() {
    asked = false;
    parentVersions.clear();
  }

  /**
   * False while the schema has format version 1, and so lacks the functions of counter-rows.sql.
   */
  boolean isAvailable() throws SQLException {
    if (!hasFunctions && !asked) {
      hasFunctions = pipeline.test(Call.of(HAS_FUNCTIONS));
      asked = true;
    }
    return hasFunctions;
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
    return lasts;
  }
}
