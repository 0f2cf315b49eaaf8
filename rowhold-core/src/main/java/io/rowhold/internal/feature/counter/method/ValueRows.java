package io.rowhold.internal.feature.counter.method;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.NumberSearch;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one counter in {@code rowhold.counter_values}. */
public record ValueRows(OwnSchema sql, long counter) {
  private static final Name LAST = Name.exact("last_value");
  private static final String SET = "UPDATE rowhold.counter_values SET last_value = ";
  private static final String ONE = " WHERE counter_id = ? AND scope = ? AND period = ?";
  private static final String ADVANCE = SET + "last_value + ?" + ONE + " AND last_value <= ?";

  /** The new last value, or null if the series has no row or is above the limit. */
  public @Nullable Long advance(Series series, long by, long limit) throws SQLException {
    List<Long> moved =
        sql.updateReturning(ADVANCE, LAST, by, counter, series.key(), series.period(), limit);
    return moved.isEmpty() ? null : moved.get(0);
  }

  /** As {@link #advance} by one number, but null too if the FOR table holds that number. */
  @Nullable Long advanceUnlessTaken(Series series, long by, long limit, NumberSearch.Test taken)
      throws SQLException {
    List<Object> values =
        new ArrayList<>(List.of(by, counter, series.key(), series.period(), limit));
    values.addAll(taken.values());
    List<Long> moved =
        sql.updateReturning(
            ADVANCE + " AND (" + taken.query() + ") IS NULL", LAST, values.toArray());
    return moved.isEmpty() ? null : moved.get(0);
  }

  /** Gives a series its row, and says whether it had none. */
  boolean open(Series series, long last) throws SQLException {
    return sql.insertUnlessPresent(
            "INSERT INTO rowhold.counter_values (counter_id, scope, period, last_value) VALUES (?, ?, ?, ?)",
            counter,
            series.key(),
            series.period(),
            last)
        > 0;
  }

  public void set(Series series, long last) throws SQLException {
    if (!open(series, last)) {
      sql.write(SET + "?" + ONE, last, counter, series.key(), series.period());
    }
  }

  void raise(Series series, long last) throws SQLException {
    if (!open(series, last)) {
      sql.write(
          SET + "?" + ONE + " AND last_value < ?",
          last,
          counter,
          series.key(),
          series.period(),
          last);
    }
  }

  boolean replace(Series series, long expected, long last) throws SQLException {
    return sql.write(
            SET + "?" + ONE + " AND last_value = ?",
            last,
            counter,
            series.key(),
            series.period(),
            expected)
        > 0;
  }

  @Nullable Long last(Series series) throws SQLException {
    List<@Nullable Object[]> rows =
        sql.list(
            "SELECT last_value FROM rowhold.counter_values" + ONE,
            counter,
            series.key(),
            series.period());
    return rows.isEmpty() ? null : (Long) rows.get(0)[0];
  }

  String query() {
    return "SELECT scope, period, last_value FROM rowhold.counter_values WHERE counter_id = "
        + counter;
  }

  void lockAll() throws SQLException {
    sql.write(SET + "last_value WHERE counter_id = ?", counter);
  }

  void delete(Series series) throws SQLException {
    sql.write("DELETE FROM rowhold.counter_values" + ONE, counter, series.key(), series.period());
  }

  void deleteAll() throws SQLException {
    sql.write("DELETE FROM rowhold.counter_values WHERE counter_id = ?", counter);
  }

  /** Runs a query for the scope, period and last value of each series. */
  static void list(
      OwnSchema sql, String query, CounterDefinition counter, CounterMethod.Listener listener)
      throws SQLException {
    sql.query(
        query + " ORDER BY 1, 2",
        row ->
            listener.accept(
                Series.of(counter, row), ((Number) requireNonNull(row[2])).longValue()));
  }
}
