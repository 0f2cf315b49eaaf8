package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.UnstoredDraws;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Scopes;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.record.Voids;
import io.rowhold.internal.runtime.connection.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** MAX: the highest stored number, read under a lock on the series. */
public final class MaxMethod implements CounterMethod {
  private final CounterDefinition counter;
  private final Connection connection;
  private final Holdings holdings;

  MaxMethod(CounterDefinition counter, Connection connection, Holdings holdings) {
    this.counter = counter;
    this.connection = connection;
    this.holdings = holdings;
  }

  @Override
  public long[] draw(Series series, int count) throws SQLException {
    long span = counter.span(count);
    lockOnly(series);
    UnstoredDraws shared = sharedWithEngine(series);
    long highest;
    if (shared == null) {
      highest = Math.max(highestStored(series), holdings.lastDrawn(counter, series));
    } else {
      List<Object> values = new ArrayList<>();
      highest =
          shared.advance(
              highestQuery(series, values), values, counter.start(), counter.beforeStart(), span);
    }
    if (highest > counter.maximum() - span) {
      throw counter.exhausted();
    }
    holdings.noteDrawn(counter, series, highest + span);
    return counter.upTo(highest + span, count);
  }

  @Override
  public boolean isGapless() {
    return true;
  }

  /** If its row is gone, a number that an earlier transaction drew has come back by itself. */
  @Override
  public boolean release(Series series, long number) throws SQLException {
    lockOnly(series);
    UnstoredDraws shared = sharedWithEngine(series);
    long stored = highestStored(series);
    long drawn = lastDrawn(series);
    boolean last =
        number == Math.max(stored, drawn)
            || (drawn <= stored && number - counter.increment() == stored);
    if (last) {
      holdings.noteDrawn(counter, series, number - counter.increment());
      if (shared != null) {
        shared.set(number - counter.increment());
      }
    }
    return last;
  }

  @Override
  public void list(CounterMethod.Listener listener) throws SQLException {
    String query =
        "SELECT scope, period, MAX(last_value) FROM ("
            + StoredNumbers.of(counter, connection).highestOfEach()
            + " UNION ALL SELECT scope, period, last_number FROM "
            + new Voids(counter, connection).rows()
            + ") used GROUP BY scope, period";
    ValueRows.list(connection.engine().ownSchema(), query, counter, listener);
  }

  private @Nullable UnstoredDraws sharedWithEngine(Series series) {
    return connection.engine().counters().rowNumbering() instanceof RowNumbering.ByTriggers engine
        ? engine.unstoredDraws(counter.key(), counter.table(), series.key(), series.period())
        : null;
  }

  @Override
  public long lock(Series series) throws SQLException {
    lockOnly(series);
    return Math.max(highestStored(series), lastDrawn(series));
  }

  private long lastDrawn(Series series) throws SQLException {
    UnstoredDraws shared = sharedWithEngine(series);
    return shared == null
        ? holdings.lastDrawn(counter, series)
        : Objects.requireNonNullElse(shared.last(), Holdings.NOTHING);
  }

  private void lockOnly(Series series) throws SQLException {
    holdings.hold(counter);
    if (holdings.lastDrawn(counter, series) == Holdings.NOTHING) {
      connection.engine().counters().lockSeries(counter.key(), series.key(), series.period());
    }
  }

  /** A number that has been given up counts as stored. */
  private String highestQuery(Series series, List<Object> values) throws SQLException {
    String stored =
        StoredNumbers.of(counter, connection)
            .highestOf(series, Scopes.columns(counter, connection), values);
    return "SELECT GREATEST(COALESCE((%1$s), %3$s), COALESCE((%2$s), %3$s))"
        .formatted(
            stored,
            new Voids(counter, connection).highestOf(series, values),
            counter.beforeStart());
  }

  private long highestStored(Series series) throws SQLException {
    List<Object> values = new ArrayList<>();
    String query = highestQuery(series, values);
    List<@Nullable Object[]> found = connection.engine().ownSchema().list(query, values.toArray());
    Long highest = found.isEmpty() ? null : Columns.number(found.get(0)[0]);
    return highest == null || highest < counter.start() ? counter.beforeStart() : highest;
  }
}
