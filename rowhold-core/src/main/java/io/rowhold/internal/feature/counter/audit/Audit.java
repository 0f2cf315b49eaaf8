package io.rowhold.internal.feature.counter.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.method.CounterMethod;
import io.rowhold.internal.feature.counter.record.Voids;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.support.spool.Spool;
import java.sql.SQLException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Compares a counter with its FOR column. One query sorts the voids, the stored numbers and the
 * counter's values together, so all are of one moment. Only one series' voids and the number before
 * are kept in memory.
 */
public final class Audit {
  public static final String BEHIND = "behind";

  /** Hears of each problem. It may use the connection. */
  public interface Findings {
    void add(String problem, Series series, Object first, Object last) throws SQLException;
  }

  private static final int VOIDED = -2;
  private static final int SKIPPED = -1;
  private static final int UNPARSED = 0;
  private static final int STORED = 1;

  /** Keeps only the ends of each run of consecutive numbers, each with the number before it. */
  private static final String RUN_ENDS =
      """
      SELECT scope, period, kind, number, unparsed, earlier FROM (
        SELECT entries.*, LAG(number) OVER run AS earlier, LEAD(number) OVER run AS later FROM (%s) entries
        WINDOW run AS (PARTITION BY scope, period, kind ORDER BY number)) neighbours
      WHERE earlier IS NULL OR later IS NULL OR number - earlier <> %s\
      """;

  private static final String VOIDS =
      " UNION ALL SELECT scope, period, CASE kind WHEN '%s' THEN %s ELSE %s END, last_number, NULL, first_number FROM %s";

  private final CounterDefinition counter;
  private final CounterMethod method;
  private final Findings findings;
  private final boolean queried;

  /** The first number of each range that was given up, by its last. */
  private final NavigableMap<Long, Long> givenUp = new TreeMap<>();

  private final NavigableSet<Long> voided = new TreeSet<>();
  private @Nullable Series series;
  private long highest;
  private long reached;
  private boolean repeated;

  private Audit(
      CounterDefinition counter, CounterMethod method, Findings findings, boolean queried) {
    this.counter = counter;
    this.method = method;
    this.findings = findings;
    this.queried = queried;
  }

  public static void run(
      CounterDefinition counter, CounterMethod method, Connection connection, Findings findings)
      throws SQLException {
    Optional<String> values = method.valuesQuery();
    String entries =
        "SELECT scope, period, CASE WHEN number IS NULL THEN 0 ELSE 1 END AS kind, number, unparsed FROM ("
            + StoredNumbers.of(counter, connection).all()
            + ") numbers"
            + values
                .map(
                    query ->
                        " UNION ALL SELECT scope, period, 2, last_value, NULL FROM ("
                            + query
                            + ") reached")
                .orElse("");
    String query =
        connection.engine().counters().spillsWindows()
            ? RUN_ENDS.formatted(entries, counter.increment())
            : "SELECT scope, period, kind, number, unparsed, CAST(NULL AS BIGINT) FROM ("
                + entries
                + ") entries";
    String voids =
        VOIDS.formatted(Voids.VOID, VOIDED, SKIPPED, new Voids(counter, connection).rows());
    try (Spool sorted = new Spool()) {
      connection.engine().ownSchema().query(query + voids + " ORDER BY 1, 2, 3, 4, 5, 6", sorted);
      Audit audit = new Audit(counter, method, findings, values.isPresent());
      for (long i = 0; i < sorted.size(); i++) {
        connection.caller().cancellation().check();
        audit.read(sorted.get(i));
      }
      audit.endSeries();
    }
  }

  private void read(@Nullable Object[] entry) throws SQLException {
    Series own = Series.of(counter, entry);
    if (!own.equals(series)) {
      endSeries();
      series = own;
      highest = counter.beforeStart();
      reached = counter.beforeStart();
      givenUp.clear();
      voided.clear();
    }
    int kind = ((Number) requireNonNull(entry[2])).intValue();
    if (kind == UNPARSED) {
      findings.add("unparsed", own, requireNonNull(entry[4]), requireNonNull(entry[4]));
      return;
    }
    long number = requireNonNull(Columns.number(entry[3]));
    if (kind == STORED) {
      stored(own, number, requireNonNullElse(Columns.number(entry[5]), highest));
    } else if (kind > STORED) {
      reached = number;
    } else {
      givenUp.put(number, requireNonNull(Columns.number(entry[5])));
      if (kind == VOIDED) {
        voided.add(number);
      }
    }
  }

  private void stored(Series own, long number, long earlier) throws SQLException {
    if (earlier == number && !(repeated && highest == number)) {
      findings.add("duplicate", own, number, number);
    }
    repeated = earlier == number;
    gaps(own, earlier, number - counter.increment(), number - 1);
    // The query has left out the middle of a run, which ends with the number before.
    for (long held : voided.subSet(highest, false, number, true)) {
      if ((held <= earlier && (earlier - held) % counter.increment() == 0) || held == number) {
        findings.add("voided", own, held, held);
      }
    }
    highest = number;
  }

  private void endSeries() throws SQLException {
    if (series == null) {
      return;
    }
    // Read after the rows, such a value can only have gone further.
    OptionalLong last = queried ? OptionalLong.of(reached) : method.last(series);
    long used = givenUp.isEmpty() ? highest : Math.max(highest, givenUp.lastKey());
    if (last.isPresent() && used >= counter.start() && last.getAsLong() < used) {
      findings.add(BEHIND, series, last.getAsLong(), used);
    } else if (queried) {
      gaps(series, highest, reached, reached);
    }
  }

  /**
   * Reports the numbers that should follow a stored one, as far as they are within the bound and
   * not given up.
   */
  private void gaps(Series own, long stored, long lastMissing, long bound) throws SQLException {
    long step = counter.increment();
    if (!method.isGapless() || stored > bound - step) {
      return;
    }
    long before = stored;
    for (Map.Entry<Long, Long> range : givenUp.tailMap(stored, false).entrySet()) {
      if (range.getValue() > bound) {
        break;
      }
      if (before < range.getValue() - step) {
        findings.add("gap", own, before + step, Math.max(before + step, range.getValue() - step));
      }
      before = range.getKey();
    }
    if (before <= bound - step) {
      findings.add("gap", own, before + step, Math.max(before + step, lastMissing));
    }
  }
}
