package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.UnstoredDraws;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Link;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The triggers that number the rows of every client. */
final class CounterTriggers implements RowNumbering.ByTriggers {
  /**
   * The bits of tgtype stand for ROW, BEFORE and INSERT. A table with inheritance children doesn't
   * count: its trigger may pass the row on to one, so the row must come with its number.
   */
  private static final String FOLLOW_OTHERS =
      """
      SELECT EXISTS (SELECT FROM pg_trigger own JOIN pg_trigger other USING (tgrelid)
        WHERE own.tgname = CAST(? AS name) AND own.tgenabled <> 'D' AND other.tgenabled <> 'D' AND other.tgtype & 7 = 7
          AND NOT starts_with(ltrim(other.tgname, '~'), 'rowhold_')
          AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhparent = tgrelid
            AND pg_partition_root(inhrelid) IS NULL))
      """;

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

  @Override
  public boolean followOtherTriggers(long counter) throws SQLException {
    return pipeline.test(
        Call.of(FOLLOW_OTHERS, "~rowhold_" + counter + "_number").with(Call.Trait.READS_CATALOG));
  }

  @Override
  public String ownRowTest() {
    return "pg_current_xact_id_if_assigned() IS NOT NULL AND age(xmin) <= 0";
  }

  @Override
  public boolean rememberDraws() {
    return !pipeline.link().isPooled();
  }

  @Override
  public void sessionWasReset() {
    if (rememberDraws()) {
      pipeline.afterTransaction("SET " + Link.UNPOOLED + " = 'on'");
    }
  }

  @Override
  public void numberNow() throws SQLException {
    pipeline.execute(Call.of("SET CONSTRAINTS ALL IMMEDIATE"));
  }
}
