package io.rowhold.internal.feature.counter.audit;

import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.feature.counter.record.Voids;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.CounterReport;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of SHOW COUNTERS, SERIES and VOIDS, and of CHECK COUNTER and COUNTERS. */
public final class CounterReports {
  /** Gives a counter's definition, and keeps it in force. */
  public interface Holder {
    CounterDefinition hold(QualifiedName counter) throws SQLException;
  }

  private interface Filling {
    void fill(Spool rows) throws SQLException;
  }

  private interface Listing {
    void list(CounterDefinition counter, Problems.Sink sink) throws SQLException;
  }

  private final Connection connection;
  private final KnownCounters known;
  private final Problems problems;
  private final Holder holder;

  public CounterReports(
      Connection connection, KnownCounters known, Problems problems, Holder holder) {
    this.connection = connection;
    this.known = known;
    this.problems = problems;
    this.holder = holder;
  }

  /**
   * A row for each series, or one with no value for a counter that has none yet or that the role
   * may not read.
   */
  public Outcome show() throws SQLException {
    return report(
        List.of(text("name"), text("method"), text("scope"), text("period"), number("last_value")),
        rows -> forEach(known.all(), rows, this::lastValues));
  }

  public Outcome check(CounterDefinition counter) throws SQLException {
    // Text that can't be parsed is shown in the place of a number.
    DataType type =
        counter.format() != null || Columns.numbered(counter, connection).type().isText()
            ? DataType.TEXT
            : DataType.BIGINT;
    return report(
        List.of(
            text("problem"),
            text("scope"),
            text("period"),
            new ResultColumn("first", type, true),
            new ResultColumn("last", type, true)),
        rows -> problems.find(counter, problem -> rows.accept(converted(rows, problem))));
  }

  /** The counters are those that the report names, or all with FOR. */
  public Outcome list(CounterReport.Kind kind, List<CounterDefinition> counters)
      throws SQLException {
    return switch (kind) {
      case PROBLEMS ->
          report(
              List.of(
                  text("counter"),
                  text("problem"),
                  text("scope"),
                  text("period"),
                  text("first"),
                  text("last")),
              rows -> forEach(counters, rows, this::problemsOrError));
      case SERIES ->
          report(
              List.of(
                  text("counter"),
                  text("scope"),
                  text("period"),
                  number("first"),
                  number("last"),
                  number("count"),
                  number("voids"),
                  text("head")),
              rows ->
                  forEach(
                      counters,
                      rows,
                      (counter, sink) -> SeriesSummaries.list(counter, connection, sink)));
      case VOIDS ->
          report(
              List.of(
                  text("counter"),
                  text("scope"),
                  text("period"),
                  text("kind"),
                  number("first"),
                  number("last"),
                  text("reason"),
                  text("recorded_by"),
                  new ResultColumn(
                      "recorded_at", DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE), true)),
              rows -> forEach(counters, rows, this::voids));
    };
  }

  /**
   * Each counter's locks are given back before the next, since the server has room for only so
   * many.
   */
  private void forEach(List<CounterDefinition> counters, Spool rows, Listing listing)
      throws SQLException {
    Optional<Name> home = connection.engine().counters().searchPath().stream().findFirst();
    for (CounterDefinition counter : counters) {
      String name =
          home.equals(Optional.ofNullable(counter.name().schema()))
              ? counter.name().name().text()
              : counter.name().toString();
      connection
          .transaction()
          .runAndUndo(
              () ->
                  listing.list(
                      counter,
                      values ->
                          rows.accept(
                              converted(
                                  rows,
                                  Stream.concat(Stream.of(name), Arrays.stream(values))
                                      .toArray()))));
    }
  }

  /** One counter that can't be checked must not hide the problems of the others. */
  private void problemsOrError(CounterDefinition counter, Problems.Sink sink) throws SQLException {
    connection
        .transaction()
        .attempt(
            () -> {
              problems.find(holder.hold(counter.name()), sink);
              return true;
            },
            error -> isOfCounter(error) && noted(error, sink));
  }

  private static boolean isOfCounter(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    return state.startsWith("42") || state.startsWith("22");
  }

  private static boolean noted(SQLException error, Problems.Sink sink) {
    try {
      sink.accept("unreadable", null, null, error.getMessage(), null);
      return true;
    } catch (SQLException e) {
      error.addSuppressed(e);
      return false;
    }
  }

  private void lastValues(CounterDefinition counter, Problems.Sink sink) throws SQLException {
    boolean[] listed = {false};
    connection
        .transaction()
        .attempt(
            () -> {
              known
                  .methods()
                  .of(counter)
                  .list(
                      (series, last) -> {
                        sink.accept(
                            counter.methodName(), series.shownScope(), series.shownPeriod(), last);
                        listed[0] = true;
                      });
              return true;
            },
            CounterReports::isOfCounter);
    if (!listed[0]) {
      sink.accept(counter.methodName(), null, null, null);
    }
  }

  private void voids(CounterDefinition counter, Problems.Sink sink) throws SQLException {
    connection
        .engine()
        .ownSchema()
        .query(
            "SELECT scope, period, kind, first_number, GREATEST(first_number, last_number), reason, recorded_by, recorded_at FROM "
                + new Voids(counter, connection).rows()
                + " ORDER BY 1, 2, 4",
            row -> {
              Series series = Series.of(counter, row);
              sink.accept(
                  series.shownScope(),
                  series.shownPeriod(),
                  row[2],
                  row[3],
                  row[4],
                  row[5],
                  row[6],
                  row[7]);
            });
  }

  private static @Nullable Object[] converted(Spool rows, @Nullable Object[] values)
      throws SQLException {
    @Nullable Object[] row = new Object[values.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = Conversions.assign(values[i], rows.columns().get(i).type());
    }
    return row;
  }

  private static Outcome report(List<ResultColumn> columns, Filling filling) throws SQLException {
    Spool rows = new Spool();
    try {
      rows.start(columns);
      filling.fill(rows);
      return rows.toOutcome();
    } catch (SQLException | RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  private static ResultColumn text(String label) {
    return new ResultColumn(label, DataType.TEXT, true);
  }

  private static ResultColumn number(String label) {
    return new ResultColumn(label, DataType.BIGINT, true);
  }
}
