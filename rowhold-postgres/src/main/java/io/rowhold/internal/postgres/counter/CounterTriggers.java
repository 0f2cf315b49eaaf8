package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.UnstoredDraws;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The triggers that number the rows of every client. */
final class CounterTriggers implements RowNumbering.ByTriggers {
  private final Pipeline pipeline;

  CounterTriggers(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  @Override
  public void install(long counter) throws SQLException {
    pipeline.execute(Call.of("SELECT rowhold.install_counter_triggers(?)", counter));
    pipeline.ledger().noteDefinition();
  }

  @Override
  public void remove(long counter) throws SQLException {
    pipeline.execute(Call.of("SELECT rowhold.remove_counter_triggers(?)", counter));
    pipeline.ledger().noteDefinition();
  }

  @Override
  public boolean work(long counter) throws SQLException {
    return pipeline.test(Call.of("SELECT rowhold.counter_triggers_work(?)", counter));
  }

  @Override
  public RowNumbering.@Nullable Draw lastDraw(long counter) throws SQLException {
    Call read =
        Call.of("SELECT coalesce(current_setting(?, true), '')", "rowhold.drawn_" + counter);
    String noted = pipeline.list(read, row -> row.getString(1)).get(0);
    int blank = noted.indexOf(' ');
    return blank < 0
        ? null
        : new RowNumbering.Draw(
            new BigDecimal(noted.substring(0, blank)), noted.substring(blank + 1));
  }

  @Override
  public UnstoredDraws unstoredDraws(long counter, String scope, String period) {
    return new PostgresUnstoredDraws(pipeline, counter, period + " " + scope);
  }
}
