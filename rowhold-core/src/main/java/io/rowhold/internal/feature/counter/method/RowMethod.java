package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.runtime.connection.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** ROW: a row for each series in Rowhold's table, locked until the transaction ends. */
final class RowMethod implements CounterMethod {
  private final CounterDefinition counter;
  private final Holdings holdings;
  private final ValueRows rows;

  RowMethod(CounterDefinition counter, Connection connection, Holdings holdings) {
    this.counter = counter;
    this.holdings = holdings;
    this.rows = new ValueRows(connection.engine().ownSchema(), counter.id());
  }

  /** ALTER and DROP delete the rows, so only a series' first draw need hold the definition. */
  @Override
  public long[] draw(Series series, int count) throws SQLException {
    long span = counter.span(count);
    Long last = rows.advance(series, span, counter.maximum() - span);
    if (last == null) {
      holdings.hold(counter);
      rows.open(series, counter.beforeStart());
      last = rows.advance(series, span, counter.maximum() - span);
    }
    if (last == null) {
      throw counter.exhausted();
    }
    return counter.upTo(last, count);
  }

  @Override
  public boolean isGapless() {
    return true;
  }

  @Override
  public boolean release(Series series, long number) throws SQLException {
    return rows.replace(series, number, number - counter.increment());
  }

  @Override
  public void list(CounterMethod.Listener listener) throws SQLException {
    ValueRows.list(rows.sql(), rows.query(), counter, listener);
  }

  @Override
  public Optional<String> valuesQuery() {
    return Optional.of(rows.query());
  }

  @Override
  public void raise(Series series, long last) throws SQLException {
    rows.raise(series, last);
  }

  @Override
  public void freeze() throws SQLException {
    rows.lockAll();
  }

  @Override
  public void drop() throws SQLException {
    rows.deleteAll();
  }
}
