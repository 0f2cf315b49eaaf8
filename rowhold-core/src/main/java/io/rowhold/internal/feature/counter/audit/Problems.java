package io.rowhold.internal.feature.counter.audit;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Sight;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that CHECK COUNTER looks for. */
public final class Problems {
  /** Takes the problem, the scope, the period, and the first and the last number. */
  interface Sink {
    void accept(@Nullable Object... problem) throws SQLException;
  }

  private final Connection connection;
  private final KnownCounters known;
  private final Function<CounterDefinition, Set<Long>> awaitedRows;

  /**
   * The function gives the numbers of the rows that Rowhold itself is still to number at the
   * commit.
   */
  public Problems(
      Connection connection,
      KnownCounters known,
      Function<CounterDefinition, Set<Long>> awaitedRows) {
    this.connection = connection;
    this.known = known;
    this.awaitedRows = awaitedRows;
  }

  void find(CounterDefinition counter, Sink sink) throws SQLException {
    Sight.requireNoneHidden(counter, connection);
    Optional<RowNumbering.ByTriggers> triggers = Triggers.of(counter, connection);
    if (triggers.isPresent() && !triggers.get().work(counter.key(), counter.table())) {
      sink.accept("trigger", null, null, null, null);
    }
    if (counter.assign() != null) {
      connection
          .engine()
          .ownSchema()
          .query(
              StoredNumbers.of(counter, connection).countOfEach(unnumbered(counter)),
              row ->
                  sink.accept(
                      "unnumbered",
                      counter.scopes().isEmpty() ? null : row[0],
                      null,
                      row[1],
                      null));
    }
    Audit.Findings findings =
        (problem, series, first, last) ->
            sink.accept(problem, series.shownScope(), series.shownPeriod(), first, last);
    Audit.run(counter, known.methods().of(counter), connection, findings);
    if (counter.rules().isSealed()) {
      ChainAudit.run(counter, connection, findings);
    }
  }

  /**
   * SQL that tells a row with no number, but for a draft or one that the open transaction is still
   * to number.
   */
  private String unnumbered(CounterDefinition counter) throws SQLException {
    String test = Columns.awaitingNumber(counter, connection);
    if (!counter.rules().atCommit()) {
      return test;
    }
    RowNumbering engine = connection.engine().counters().rowNumbering();
    if (engine instanceof RowNumbering.ByTriggers triggers) {
      return test + " AND NOT (" + triggers.ownRowTest() + ")";
    }
    Set<Long> own = awaitedRows.apply(counter);
    return own.isEmpty()
        ? test
        : own.stream()
            .map(String::valueOf)
            .collect(
                Collectors.joining(
                    ", ",
                    test
                        + " AND "
                        + ((RowNumbering.ByCaller) engine).rowNumberColumn()
                        + " NOT IN (",
                    ")"));
  }
}
