package io.rowhold.internal.feature.counter.audit;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Sight;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.definition.UnnumberedRows;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SHOW COUNTERS and CHECK COUNTER. */
public final class CounterReports {
  private final Connection connection;
  private final KnownCounters known;

  public CounterReports(Connection connection, KnownCounters known) {
    this.connection = connection;
    this.known = known;
  }

  /** A row for each series, or one with no value for a counter that has none yet. */
  public Outcome show() throws SQLException {
    return report(
        List.of(
            text("name"),
            text("method"),
            text("scope"),
            text("period"),
            new ResultColumn("last_value", DataType.BIGINT, true)),
        rows -> {
          Optional<Name> home = connection.engine().counters().searchPath().stream().findFirst();
          for (CounterDefinition counter : known.where("TRUE")) {
            String name =
                home.equals(Optional.ofNullable(counter.name().schema()))
                    ? counter.name().name().text()
                    : counter.name().toString();
            long before = rows.size();
            if (hasItsTables(counter)) {
              known
                  .methods()
                  .of(counter)
                  .list(
                      (series, last) ->
                          rows.accept(
                              new @Nullable Object[] {
                                name,
                                counter.methodName(),
                                series.shownScope(),
                                series.shownPeriod(),
                                last
                              }));
            }
            if (rows.size() == before) {
              rows.accept(new @Nullable Object[] {name, counter.methodName(), null, null, null});
            }
          }
        });
  }

  public Outcome check(CounterDefinition counter) throws SQLException {
    CounterStatement.TableColumn target = requireNonNull(counter.target());
    Sight.requireNoneHidden(counter, connection);
    // Text that can't be parsed is shown in the place of a number.
    boolean parsed =
        counter.format() != null
            || Binding.column(connection.tables().get(target.table()), target.column())
                .type()
                .isText();
    DataType type = parsed ? DataType.TEXT : DataType.BIGINT;
    return report(
        List.of(
            text("problem"),
            text("scope"),
            text("period"),
            new ResultColumn("first", type, true),
            new ResultColumn("last", type, true)),
        rows -> {
          Optional<RowNumbering.ByTriggers> triggers = Triggers.of(counter, connection);
          if (triggers.isPresent() && !triggers.get().work(counter.id())) {
            rows.accept(new @Nullable Object[] {"trigger", null, null, null, null});
          }
          if (counter.assign() != null) {
            connection
                .engine()
                .ownSchema()
                .query(
                    StoredNumbers.of(counter, connection).countOfEach(unnumbered(counter)),
                    row ->
                        rows.accept(
                            new @Nullable Object[] {
                              "unnumbered",
                              counter.scopes().isEmpty() ? null : row[0],
                              null,
                              Conversions.assign(row[1], type),
                              null
                            }));
          }
          Audit.run(
              counter,
              known.methods().of(counter),
              connection,
              (problem, series, first, last) ->
                  rows.accept(
                      new @Nullable Object[] {
                        problem,
                        series.shownScope(),
                        series.shownPeriod(),
                        Conversions.convert(first, type),
                        Conversions.convert(last, type)
                      }));
        });
  }

  /**
   * SQL that tells a row with no number, but for one that the open transaction is still to number.
   */
  private String unnumbered(CounterDefinition counter) throws SQLException {
    CounterStatement.TableColumn target = requireNonNull(counter.target());
    Table table = connection.tables().get(target.table());
    String test =
        UnnumberedRows.tests(counter, table, connection).stream()
            .collect(Collectors.joining(" OR ", "(", ")"));
    if (counter.assign() == CounterStatement.Assign.ON_INSERT) {
      return test;
    }
    RowNumbering engine = connection.engine().counters().rowNumbering();
    if (engine instanceof RowNumbering.ByTriggers triggers) {
      return test + " AND NOT (" + triggers.ownRowTest() + ")";
    }
    RowNumbering.ByCaller byCaller = (RowNumbering.ByCaller) engine;
    return UnnumberedRows.ofTransaction(counter, table, connection, byCaller).stream()
        .map(row -> ", " + row[0])
        .collect(
            Collectors.joining(
                "",
                test + " AND " + byCaller.rowNumberColumn() + " NOT IN (" + Long.MAX_VALUE,
                ")"));
  }

  /** A counter outlasts its tables, and must not keep the others from being shown. */
  private boolean hasItsTables(CounterDefinition counter) throws SQLException {
    CounterStatement.TableColumn read =
        counter.method() instanceof CounterStatement.UsingMax ? counter.target() : null;
    if (counter.method() instanceof CounterStatement.UsingColumn using) {
      read = using.column();
    }
    return read == null || connection.tables().find(read.table()).isPresent();
  }

  private interface Filling {
    void fill(Spool rows) throws SQLException;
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
}
