package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.UnstoredDraws;
import io.rowhold.internal.postgres.catalog.OwnNames;
import io.rowhold.internal.postgres.effects.RowAssignments;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Link;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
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
        WHERE tgrelid = to_regclass(?) AND own.tgname = CAST(? AS name) AND own.tgenabled <> 'D' AND other.tgenabled <> 'D' AND other.tgtype & 7 = 7
          AND NOT starts_with(ltrim(other.tgname, '~'), 'rowhold_')
          AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhparent = tgrelid
            AND pg_partition_root(inhrelid) IS NULL))
      """;

  private final Pipeline pipeline;

  CounterTriggers(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  @Override
  public void requireAtNextStatement(CounterKey counter, QualifiedName table) {
    String arguments =
        PostgresDialect.writer()
            .text("(CAST(")
            .string(PostgresDialect.quote(table))
            .text(" AS regclass), " + counter.origin() + ")")
            .toSql()
            .text();
    pipeline
        .ledger()
        .requestCheck(
            "SELECT rowhold.require_triggers"
                + arguments
                + " WHERE NOT rowhold.triggers_known_to_work"
                + arguments);
  }

  @Override
  public boolean areBypassed() throws SQLException {
    return pipeline.test(
        Call.of("SELECT current_setting('session_replication_role') = 'replica'")
            .with(Call.Trait.READS_CATALOG));
  }

  @Override
  public boolean work(CounterKey counter, QualifiedName table) throws SQLException {
    return pipeline.test(
        Call.of(
                "SELECT rowhold.triggers_work(to_regclass(?), ?)",
                PostgresDialect.quote(table),
                counter.origin())
            .with(Call.Trait.READS_CATALOG));
  }

  @Override
  public RowNumbering.@Nullable Draw lastDraw(CounterKey counter) throws SQLException {
    Call read =
        Call.of(
                "SELECT coalesce(current_setting('rowhold.drawn_' || rowhold.home(?, ?), true), '')",
                counter.schemaText(),
                counter.nameText())
            .with(Call.Trait.READS_CATALOG);
    String noted = pipeline.list(read, row -> row.getString(1)).get(0);
    int blank = noted.indexOf(' ');
    return blank < 0
        ? null
        : new RowNumbering.Draw(
            new BigDecimal(noted.substring(0, blank)), noted.substring(blank + 1));
  }

  @Override
  public UnstoredDraws unstoredDraws(
      CounterKey counter, QualifiedName table, String scope, String period) {
    return new PostgresUnstoredDraws(pipeline, counter, table, period + " " + scope);
  }

  @Override
  public boolean followOtherTriggers(CounterKey counter, QualifiedName table) throws SQLException {
    return pipeline.test(
        Call.of(
                FOLLOW_OTHERS,
                PostgresDialect.quote(table),
                "~rowhold_" + counter.origin() + "_number")
            .with(Call.Trait.READS_CATALOG));
  }

  @Override
  public boolean othersMaySet(QualifiedName table, List<Name> columns) throws SQLException {
    return !Collections.disjoint(columns, RowAssignments.beforeInsert(pipeline, table));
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
  public List<String> drawingCall(CounterKey counter) {
    return List.of(
        OwnNames.quoted("next", counter) + "(" + OwnNames.home(counter) + ", CAST(",
        " AS text[]))");
  }

  @Override
  public String argumentOf(List<String> values) {
    return values.stream()
        .map(value -> '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
        .collect(Collectors.joining(",", "{", "}"));
  }

  @Override
  public void numberNow() throws SQLException {
    pipeline.execute(Call.of("SET CONSTRAINTS ALL IMMEDIATE"));
  }
}
