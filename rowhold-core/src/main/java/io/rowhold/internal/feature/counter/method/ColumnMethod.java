package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.ScopeKeys;
import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.Scopes;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.CounterStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * COLUMN: a column of the parent row whose key is the scope, or of the one row of a control table.
 */
final class ColumnMethod implements CounterMethod {
  private final CounterDefinition counter;
  private final CounterStatement.TableColumn home;
  private final Connection connection;
  private final Holdings holdings;
  private final OwnSchema sql;
  private final String column;

  ColumnMethod(
      CounterDefinition counter,
      CounterStatement.TableColumn home,
      Connection connection,
      Holdings holdings) {
    this.counter = counter;
    this.home = home;
    this.connection = connection;
    this.holdings = holdings;
    this.sql = connection.engine().ownSchema();
    this.column = sql.writer().name(home.column()).toSql().text();
  }

  @Override
  public long[] draw(Series series, int count) throws SQLException {
    return drawAll(List.of(series), new int[] {count}).get(0);
  }

  @Override
  public List<long[]> drawAll(List<Series> series, int[] counts) throws SQLException {
    holdings.hold(counter);
    Table parent = connection.tables().get(home.table());
    List<Table.Column> key = Scopes.parentKey(counter, connection);
    List<SeriesMoves.Move> moves = new ArrayList<>(counts.length);
    for (int i = 0; i < counts.length; i++) {
      List<String> values = new ArrayList<>();
      for (Table.Column part : key) {
        values.add(DrawArguments.spelling(series.get(i).scope().get(values.size()), part.type()));
      }
      moves.add(new SeriesMoves.Move(values, "", counts[i], counter.span(counts[i])));
    }
    return connection.change(changeOf(parent), () -> advanceAll(parent, series, moves));
  }

  private List<long[]> advanceAll(Table parent, List<Series> series, List<SeriesMoves.Move> moves)
      throws SQLException {
    List<@Nullable Long> lasts =
        connection
            .engine()
            .counters()
            .seriesMoves()
            .advance(counter.home(Scopes.parentKey(counter, connection)), moves);
    List<long[]> numbers = new ArrayList<>(moves.size());
    for (int i = 0; i < moves.size(); i++) {
      Long moved = lasts.get(i);
      long last = moved == null ? advance(parent, series.get(i), moves.get(i).span()) : moved;
      if (last > counter.maximum()) {
        throw counter.exhausted();
      }
      numbers.add(counter.upTo(last, moves.get(i).count()));
    }
    return numbers;
  }

  private long advance(Table parent, Series series, long span) throws SQLException {
    String next =
        "CASE WHEN %1$s >= %2$s THEN CAST(%1$s AS BIGINT) ELSE %3$s END + CAST(? AS BIGINT)"
            .formatted(column, counter.start(), counter.beforeStart());
    List<Long> moved = write(parent, series, next, span, "");
    requireOneRow(series, moved.size());
    return moved.get(0);
  }

  @Override
  public long lock(Series series) throws SQLException {
    holdings.hold(counter);
    Table parent = connection.tables().get(home.table());
    return connection.change(changeOf(parent), () -> advance(parent, series, 0));
  }

  @Override
  public boolean isGapless() {
    return true;
  }

  @Override
  public boolean release(Series series, long number) throws SQLException {
    long earlier = number == counter.start() ? number - 1 : number - counter.increment();
    return !update(series, "?", earlier, " AND " + column + " = " + number).isEmpty();
  }

  @Override
  public void list(CounterMethod.Listener listener) throws SQLException {
    ValueRows.list(sql, valuesQuery().orElseThrow(), counter, listener);
  }

  @Override
  public Optional<String> valuesQuery() throws SQLException {
    Table parent = connection.tables().get(home.table());
    List<String> key =
        Scopes.parentKey(counter, connection).stream()
            .map(part -> Scopes.folded(part, sql::writer))
            .toList();
    return Optional.of(
        sql.writer()
            .text("SELECT " + ScopeKeys.sql(key) + " AS scope, CAST('' AS VARCHAR) AS period, ")
            .text("CAST(" + column + " AS BIGINT) AS last_value FROM ")
            .name(parent.name())
            .text(" WHERE " + column + " >= " + counter.start())
            .toSql()
            .text());
  }

  @Override
  public void raise(Series series, long last) throws SQLException {
    if (counter.scopes().isEmpty()) {
      // A control row that came later would start the series again.
      requireOneRow(
          series,
          update(series, "GREATEST(COALESCE(" + column + ", 0), CAST(? AS BIGINT))", last, "")
              .size());
    } else {
      update(series, "?", last, " AND (" + column + " IS NULL OR " + column + " < " + last + ")");
    }
  }

  /** The new value has one marker, for the operand. */
  private List<Long> update(Series series, String newValue, long operand, String tests)
      throws SQLException {
    Table parent = connection.tables().get(home.table());
    return connection.change(
        changeOf(parent), () -> write(parent, series, newValue, operand, tests));
  }

  private Change changeOf(Table parent) {
    return new Change(Change.Kind.INDIRECT, parent, List.of(home.column()));
  }

  private List<Long> write(Table parent, Series series, String newValue, long operand, String tests)
      throws SQLException {
    List<Object> values = new ArrayList<>(List.of(operand));
    SqlWriter out =
        sql.writer()
            .text("UPDATE ")
            .name(parent.name())
            .text(" SET " + column + " = " + newValue + " WHERE TRUE" + tests);
    String update =
        Columns.matching(Scopes.parentKey(counter, connection), series, out, sql::writer, values)
            .toSql()
            .text();
    return sql.updateReturning(update, home.column(), values.toArray());
  }

  private void requireOneRow(Series series, int found) throws SQLException {
    String needs = "The counter " + counter.name() + " keeps its value in " + home.table();
    if (found == 0) {
      throw Condition.FOREIGN_KEY_VIOLATED.error(
          needs
              + ", which has no row"
              + (series.scope().isEmpty() ? "" : " with the key " + series.key())
              + ". Insert that row first.");
    }
    if (found > 1) {
      throw Condition.SEVERAL_ROWS.error(
          needs
              + ", which must have one row and has "
              + found
              + ". Delete the others, or use PER.");
    }
  }
}
