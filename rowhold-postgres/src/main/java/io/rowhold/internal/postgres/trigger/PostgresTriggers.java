package io.rowhold.internal.postgres.trigger;

import io.rowhold.internal.engine.BoundTrigger;
import io.rowhold.internal.engine.TriggerSupport;
import io.rowhold.internal.postgres.catalog.OwnNames;
import io.rowhold.internal.postgres.citus.Citus;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/**
 * Each is a trigger of the server's, with its source as its comment, and a function in the schema
 * of its name. The server fires triggers by name, so that starts with the ORDER and the serial
 * number.
 */
public final class PostgresTriggers implements TriggerSupport.ByEngine {
  /** The schema_name, name and source of each, and more. The comment's first line is the name. */
  public static final String ALL =
      """
      SELECT CAST(home.nspname AS text) AS schema_name, split_part(description, chr(10), 1) AS name,
        substr(description, strpos(description, chr(10)) + 1) AS source, place.nspname AS table_schema, relname, tgname, tgenabled
      FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace home ON home.oid = pronamespace
        JOIN pg_catalog.pg_trigger t ON tgfoid = p.oid
        JOIN pg_catalog.pg_description ON objoid = t.oid AND classoid = CAST('pg_catalog.pg_trigger' AS regclass)
        JOIN pg_catalog.pg_class c ON c.oid = tgrelid JOIN pg_catalog.pg_namespace place ON place.oid = relnamespace
      WHERE starts_with(proname, 'trigger_rowhold_')
      """;

  private static final String UNUSED =
      """
      SELECT CAST(CAST(p.oid AS regprocedure) AS text) FROM pg_catalog.pg_proc p
      WHERE starts_with(proname, 'trigger_rowhold_') AND pg_has_role(proowner, 'USAGE')
        AND NOT EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgfoid = p.oid)
      """;

  private static final String HAS_BODY =
      "SELECT EXISTS (SELECT FROM pg_catalog.pg_proc WHERE oid = to_regprocedure(?) AND prosrc = ?)";

  /** Makes a schema unless it is there. */
  public interface Schemas {
    void require(Name schema) throws SQLException;
  }

  private final Pipeline pipeline;
  private final Schemas schemas;

  public PostgresTriggers(Pipeline pipeline, Schemas schemas) {
    this.pipeline = pipeline;
    this.schemas = schemas;
  }

  @Override
  public List<Stored> all() throws SQLException {
    return pipeline.list(
        Call.of(ALL).with(Call.Trait.READS_CATALOG),
        row ->
            new Stored(
                QualifiedName.exact(
                    row.getString(1), URLDecoder.decode(row.getString(2), StandardCharsets.UTF_8)),
                QualifiedName.exact(row.getString(4), row.getString(5)),
                row.getString(3),
                OwnNames.serialOfTrigger(row.getString(6)),
                !row.getString(7).equals("D")));
  }

  @Override
  public void store(Stored trigger, BoundTrigger bound) throws SQLException {
    Citus.refuseTrigger(pipeline, trigger.name(), trigger.table());
    schemas.require(Objects.requireNonNull(trigger.name().schema()));
    TriggerSql sql = new TriggerSql(bound, function(trigger));
    define(sql.createFunction(), trigger);
    String name = create(trigger, bound, "", sql.definition());
    if (sql.needsFlag()) {
      create(trigger, bound, ".sets", sql.flagDefinition());
    }
    String comment =
        URLEncoder.encode(trigger.name().name().folded(), StandardCharsets.UTF_8)
            + "\n"
            + trigger.text();
    define(
        PostgresDialect.writer()
            .text("COMMENT ON TRIGGER " + name + " ON ")
            .name(trigger.table())
            .text(" IS ")
            .expression(new Expression.Literal(comment, DataType.TEXT))
            .toSql()
            .text(),
        trigger);
  }

  @Override
  public void remove(Stored trigger) throws SQLException {
    define("DROP FUNCTION " + function(trigger) + "() CASCADE", trigger);
  }

  @Override
  public void rebind(Stored trigger, BoundTrigger bound) throws SQLException {
    TriggerSql sql = new TriggerSql(bound, function(trigger));
    if (!pipeline.test(
        Call.of(HAS_BODY, sql.function() + "()", sql.body()).with(Call.Trait.READS_CATALOG))) {
      define(sql.createFunction(), trigger);
    }
  }

  @Override
  public void sweep() throws SQLException {
    for (String function :
        pipeline.list(Call.of(UNUSED).with(Call.Trait.READS_CATALOG), row -> row.getString(1))) {
      pipeline.execute(Call.of("DROP FUNCTION IF EXISTS " + function));
    }
  }

  /** Returns its quoted name. */
  private String create(Stored trigger, BoundTrigger bound, String ending, String definition)
      throws SQLException {
    String name =
        PostgresDialect.quote(
            Name.exact(OwnNames.ofTrigger(bound.occasion().order(), trigger.serial()) + ending));
    define("CREATE TRIGGER " + name + " " + definition, trigger);
    if (!trigger.enabled()) {
      define(
          "ALTER TABLE " + PostgresDialect.quote(trigger.table()) + " DISABLE TRIGGER " + name,
          trigger);
    }
    return name;
  }

  private static String function(Stored trigger) {
    return PostgresDialect.quote(OwnNames.ofTriggerFunction(trigger.name()));
  }

  private void define(String sql, Stored trigger) throws SQLException {
    pipeline.execute(Call.of(sql).about(trigger.table()));
    pipeline.ledger().noteDefinition();
  }
}
