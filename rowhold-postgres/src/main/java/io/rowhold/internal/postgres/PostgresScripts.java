package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Scripts;
import io.rowhold.internal.postgres.counter.PostgresCounters;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.time.ZoneId;

/** Plain PostgreSQL for psql or a migration tool. */
final class PostgresScripts implements Scripts {
  @Override
  public String schema() {
    return RowholdSchema.script();
  }

  @Override
  public String upgrade() {
    return RowholdSchema.upgradeScript();
  }

  @Override
  public SqlWriter writer() {
    return PostgresDialect.writer();
  }

  @Override
  public String defaultSchema() {
    return "current_schema()";
  }

  @Override
  public String schemaOf(QualifiedName object) {
    return writer()
        .text("(pg_identify_object_as_address('pg_class'::regclass, CAST(")
        .expression(new Expression.Literal(PostgresDialect.quote(object), DataType.TEXT))
        .text(" AS regclass), 0)).object_names[1]")
        .toSql()
        .text();
  }

  @Override
  public String day(String column, ZoneId zone) {
    return PostgresCounters.dayOf(column, zone);
  }

  @Override
  public String raise(long counter, String query) {
    return writer()
        .text("SELECT rowhold.start_counter(" + counter + ", ")
        .string(query)
        .text(")")
        .toSql()
        .text();
  }

  @Override
  public String installTriggers(long counter) {
    return "SELECT rowhold.install_counter_triggers(" + counter + ")";
  }

  @Override
  public Expression queueClock(DataType type) {
    return PostgresQueues.queueClock(type);
  }

  @Override
  public String equipQueue(QualifiedName table) {
    return PostgresQueues.trigger(table);
  }
}
