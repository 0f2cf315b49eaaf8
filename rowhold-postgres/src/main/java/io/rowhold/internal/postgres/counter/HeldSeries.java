package io.rowhold.internal.postgres.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.pipeline.Undoable;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Series whose rows the transaction has locked, and which are counted in the client meanwhile. They
 * must be stored before any statement that could tell.
 */
final class HeldSeries {
  /** Further series are moved in their rows. */
  private static final int MOST_SERIES = 20_000;

  private record Count(long stored, long last) {}

  private final Pipeline pipeline;
  private final StoredSeries rows;
  private final Sightlines sightlines;
  private final Map<SeriesKey, Undoable<Count>> counts = new HashMap<>();
  private final Map<SeriesMoves.Home, Long> ceilings = new HashMap<>();
  private final Set<QualifiedName> parents = new HashSet<>();
  private long savedMoves;

  HeldSeries(Pipeline pipeline, StoredSeries rows) {
    this.pipeline = pipeline;
    this.rows = rows;
    this.sightlines = new Sightlines(pipeline);
  }

  /** Whether the counter's series can be held, and these moves keep them under its ceiling. */
  boolean takes(SeriesMoves.Home home, List<SeriesMoves.Move> moves) throws SQLException {
    Long ceiling = ceilings.get(home);
    if (ceiling == null) {
      ceiling = Ceilings.of(home, pipeline);
      ceilings.put(home, ceiling);
    }
    if (ceiling == Ceilings.NONE) {
      return false;
    }
    Set<SeriesKey> keys = new HashSet<>();
    for (SeriesMoves.Move move : moves) {
      SeriesKey key = SeriesKey.of(home, move);
      Count count = countOf(key);
      if (!keys.add(key) || (count != null && count.last() > ceiling - move.span())) {
        return false;
      }
    }
    return true;
  }

  /** Only for moves that it takes. The first move of a series locks its row. */
  List<@Nullable Long> advance(SeriesMoves.Home home, List<SeriesMoves.Move> moves)
      throws SQLException {
    if (home.column() != null) {
      parents.add(home.column().table());
    }
    List<SeriesMoves.Move> first =
        moves.stream().filter(move -> countOf(SeriesKey.of(home, move)) == null).toList();
    Iterator<@Nullable Long> fromRows =
        first.isEmpty() ? Collections.emptyIterator() : rows.advance(home, first).iterator();
    List<@Nullable Long> lasts = new ArrayList<>(moves.size());
    for (SeriesMoves.Move move : moves) {
      SeriesKey key = SeriesKey.of(home, move);
      Count count = countOf(key);
      Long last = count == null ? fromRows.next() : Long.valueOf(count.last() + move.span());
      if (last != null && (count != null || counts.size() < MOST_SERIES)) {
        counts
            .computeIfAbsent(key, unused -> new Undoable<>())
            .set(new Count(count == null ? last : count.stored(), last), pipeline.ledger().scope());
      }
      savedMoves += count == null ? 0 : move.count();
      lasts.add(last);
    }
    return lasts;
  }

  boolean areSeenBy(Call call) throws SQLException {
    return sightlines.maySee(call, parents);
  }

  /** Brings the rows up to date. The counts stay as they are, for a rollback to return to. */
  void store() throws SQLException {
    Map<SeriesMoves.Home, List<SeriesKey>> behind = new HashMap<>();
    for (SeriesKey key : counts.keySet()) {
      Count count = countOf(key);
      if (count != null && count.last() != count.stored()) {
        behind.computeIfAbsent(key.home(), unused -> new ArrayList<>()).add(key);
      }
    }
    for (Map.Entry<SeriesMoves.Home, List<SeriesKey>> each : behind.entrySet()) {
      store(each.getKey(), each.getValue());
    }
  }

  /** How many numbers have been drawn with no round trip. */
  long savedMoves() {
    return savedMoves;
  }

  /** How many times the catalog has been consulted. */
  int inquiries() {
    return sightlines.inquiries() + ceilings.size();
  }

  /**
   * The rows move by the difference. So if code that another session has just replaced did draw
   * from one, the sum shows it, and the transaction can't commit a number twice.
   */
  private void store(SeriesMoves.Home home, List<SeriesKey> keys) throws SQLException {
    List<SeriesMoves.Move> moves = new ArrayList<>();
    List<Long> expected = new ArrayList<>();
    for (SeriesKey key : keys) {
      Count count = requireNonNull(countOf(key));
      moves.add(new SeriesMoves.Move(key.key(), key.period(), 1, count.last() - count.stored()));
      expected.add(count.last());
    }
    if (!expected.equals(rows.advance(home, moves))) {
      throw Condition.ENGINE_ERROR.errorWithState(
          "40001",
          "A trigger or a function that was defined during this transaction has changed the value of a counter. Roll back, and run the transaction again.",
          null);
    }
  }

  private @Nullable Count countOf(SeriesKey key) {
    Undoable<Count> count = counts.get(key);
    return count == null ? null : count.get();
  }
}
