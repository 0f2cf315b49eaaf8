package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Scope;
import io.rowhold.internal.postgres.pipeline.Undoable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the draws of a long transaction linear. Each update leaves a version of the counter's row,
 * which later look-ups and checks of foreign keys pass through. So after its first draws a
 * transaction counts in the client, and stores the counts before the first statement that could see
 * them, or the commit. Where every other statement could, it follows the row by its place instead.
 */
final class PostgresSeriesMoves implements SeriesMoves {
  /** A transaction with fewer draws is best served by plain updates. */
  private static final int FIRST_DRAWS = 32;

  /** A draw of many numbers at once counts as this many draws. */
  private static final int HEAVIEST_DRAW = 16;

  /** An inquiry in the catalog takes about as long as this many draws. */
  private static final int DRAWS_PER_INQUIRY = 25;

  private final Pipeline pipeline;
  private final StoredSeries rows;
  private final Undoable<HeldSeries> held = new Undoable<>();
  private @Nullable Scope transaction;
  private long draws;
  private long drawsBeforeHolding;
  private long drawsSaved;

  /** Its own statements need no gate. */
  private boolean working;

  private PostgresSeriesMoves(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.rows = new StoredSeries(pipeline);
  }

  static SeriesMoves on(Pipeline pipeline) {
    PostgresSeriesMoves moves = new PostgresSeriesMoves(pipeline);
    pipeline.guardWith(moves::before);
    return moves;
  }

  @Override
  public List<@Nullable Long> advance(Home home, List<Move> moves) throws SQLException {
    count(moves);
    if (moves.size() == 1 && draws <= FIRST_DRAWS) {
      return NONE.advance(home, moves);
    }
    HeldSeries series = held.get();
    if (series == null && draws > drawsBeforeHolding && !pipeline.isShared()) {
      series = new HeldSeries(pipeline, rows);
      held.set(series, pipeline.ledger().scope());
    }
    working = true;
    try {
      if (series != null && series.takes(home, moves)) {
        return series.advance(home, moves);
      } else if (series != null) {
        release(series);
      }
      return rows.advance(home, moves);
    } finally {
      working = false;
    }
  }

  private void count(List<Move> moves) {
    if (!pipeline.ledger().transactionScope().equals(transaction)) {
      transaction = pipeline.ledger().transactionScope();
      rows.startTransaction();
      draws = 0;
      drawsBeforeHolding = FIRST_DRAWS;
      drawsSaved = 0;
    }
    draws += Math.min(HEAVIEST_DRAW, moves.stream().mapToLong(Move::count).sum());
  }

  private void before(Call call) throws SQLException {
    HeldSeries series = working ? null : held.get();
    if (series != null) {
      working = true;
      try {
        if (series.areSeenBy(call)) {
          release(series);
        }
      } finally {
        working = false;
      }
    }
  }

  /** While holding costs more than it has saved, the next try comes at twice as many draws. */
  private void release(HeldSeries series) throws SQLException {
    series.store();
    held.set(null, pipeline.ledger().scope());
    drawsSaved += series.savedMoves() - (long) DRAWS_PER_INQUIRY * series.inquiries();
    if (drawsSaved < 0) {
      drawsBeforeHolding = 2 * draws;
      drawsSaved = 0;
    }
  }
}
