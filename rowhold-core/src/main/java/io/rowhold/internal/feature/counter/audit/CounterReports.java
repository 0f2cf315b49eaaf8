package io.rowhold.internal.feature.counter.audit;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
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
          Optional<RowNumbering.ByTriggers> triggers = Triggers.thatDraw(counter, connection);
          if (triggers.isPresent() && !triggers.get().work(counter.id())) {
            rows.accept(new @Nullable Object[] {"trigger", null, null, null, null});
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
