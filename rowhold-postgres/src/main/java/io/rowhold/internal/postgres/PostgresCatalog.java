package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.WrittenTables;
import io.rowhold.internal.postgres.catalog.OwnNames;
import io.rowhold.internal.postgres.catalog.TableDescription;
import io.rowhold.internal.postgres.citus.Citus;
import io.rowhold.internal.postgres.effects.Inquiry;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.trigger.PostgresTriggers;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.CodeKind;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the system catalogs. */
final class PostgresCatalog implements Catalog {
  /** Partitions are left out, since a lock on their parent covers them. */
  private static final String TABLES =
      """
      SELECT ARRAY(
        SELECT CAST(relname AS text) FROM pg_class
        WHERE relnamespace = space.oid AND relkind IN ('r', 'p') AND NOT %s AND NOT EXISTS (
          SELECT FROM pg_class root
          WHERE pg_class.relispartition AND root.oid = pg_partition_root(pg_class.oid)
            AND root.relnamespace = space.oid)
        ORDER BY relname)
      FROM pg_namespace space WHERE nspname = CAST(? AS name)
      """
          .formatted(OwnNames.IS_COUNTER_TABLE);

  private static final String HAS_SCHEMA =
      "SELECT true FROM pg_namespace WHERE nspname = CAST(? AS name)";

  private static final String HAS_ROUTINE =
      """
    SELECT true FROM pg_proc JOIN pg_namespace space ON space.oid = pronamespace
    WHERE proname = CAST(? AS name)
      AND nspname = ANY (CASE WHEN ? THEN current_schemas(true) ELSE ARRAY[CAST(? AS name)] END)
    LIMIT 1
    """;

  private static final String DEFAULTS =
      """
      SELECT attname, pg_get_expr(adbin, adrelid)
      FROM pg_attrdef JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
      WHERE adrelid = to_regclass(?) AND attgenerated = ''
      """;

  private static final Listings LISTINGS =
      new Listings(
          """
          SELECT CAST(nspname AS text) AS schema_name, CAST(relname AS text) AS table_name,
            relkind IN ('v', 'm') AS is_view, obj_description(c.oid, 'pg_class') AS remark
          FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
          WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition
            AND NOT starts_with(nspname, 'pg_') AND nspname NOT IN ('information_schema', 'rowhold') AND NOT %s
          """
              .formatted(OwnNames.IS_COUNTER_TABLE),
          """
          SELECT c.*, col_description(r.oid, CAST(ordinal_position AS integer)) AS remark
          FROM information_schema.columns c JOIN pg_catalog.pg_namespace n ON nspname = table_schema
          JOIN pg_catalog.pg_class r ON relnamespace = n.oid AND relname = table_name
          """,
          """
          SELECT CAST(nspname AS text) AS schema_name, CAST(t.relname AS text) AS table_name,
            CAST(x.relname AS text) AS index_name, indisprimary AS is_primary, indisunique AS is_unique,
            CAST(attname AS text) AS column_name, array_position(indkey, attnum) + 1 AS column_position
          FROM pg_catalog.pg_index JOIN pg_catalog.pg_class x ON x.oid = indexrelid
          JOIN pg_catalog.pg_class t ON t.oid = indrelid
          JOIN pg_catalog.pg_namespace n ON n.oid = t.relnamespace
          JOIN pg_catalog.pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)
          """,
          """
          SELECT CAST(nspname AS text) AS schema_name, CAST(relname AS text) AS table_name,
            CASE relkind WHEN 'p' THEN (SELECT CAST(SUM(pg_total_relation_size(relid)) AS bigint) FROM pg_partition_tree(c.oid))
              ELSE pg_total_relation_size(c.oid) END AS bytes
          FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
          WHERE relkind IN ('r', 'p') AND NOT relispartition AND NOT starts_with(nspname, 'pg_')
          """,
          """
          SELECT CAST(n.nspname AS text) AS schema_name, CAST(t.relname AS text) AS table_name,
            CAST(conname AS text) AS key_name, CAST(a.attname AS text) AS column_name,
            CAST(pn.nspname AS text) AS parent_schema, CAST(p.relname AS text) AS parent_table,
            CAST(pa.attname AS text) AS parent_column
          FROM pg_catalog.pg_constraint
          JOIN pg_catalog.pg_class t ON t.oid = conrelid JOIN pg_catalog.pg_namespace n ON n.oid = t.relnamespace
          JOIN pg_catalog.pg_class p ON p.oid = confrelid JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace
          JOIN pg_catalog.pg_attribute a ON a.attrelid = conrelid AND a.attnum = ANY (conkey)
          JOIN pg_catalog.pg_attribute pa ON pa.attrelid = confrelid AND pa.attnum = confkey[array_position(conkey, a.attnum)]
          WHERE conparentid = 0
          """,
          """
          SELECT CAST(pg_get_userbyid(roleid) AS text) AS role_name, CAST(pg_get_userbyid(m.member) AS text) AS grantee,
            CAST(pg_get_userbyid(grantor) AS text) AS grantor, admin_option AS with_admin
          FROM pg_catalog.pg_auth_members m
          """,
          """
          SELECT CASE WHEN a.grantee = 0 THEN 'public' ELSE CAST(pg_get_userbyid(a.grantee) AS text) END AS grantee,
            CAST(nspname AS text) AS schema_name, CAST(relname AS text) AS table_name, a.privilege_type AS privilege,
            CAST(pg_get_userbyid(a.grantor) AS text) AS grantor, a.is_grantable
          FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
          CROSS JOIN LATERAL aclexplode(c.relacl) AS a (grantor, grantee, privilege_type, is_grantable)
          WHERE a.grantee <> relowner
          """,
          """
          SELECT CAST(rolname AS text) AS role_name, rolcanlogin AS can_log_on
          FROM pg_catalog.pg_roles WHERE NOT starts_with(rolname, 'pg_')
          """,
          String.join(
              " UNION ALL ",
              code("P", PostgresSources.all(CodeKind.PROCEDURE)),
              code("M", PostgresSources.all(CodeKind.MACRO)),
              code("F", PostgresSources.all(CodeKind.FUNCTION)),
              code("G", PostgresTriggers.ALL)));

  private final Pipeline pipeline;

  PostgresCatalog(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  @Override
  public Optional<Table> find(QualifiedName name) throws SQLException {
    return StoredNames.fits(name) ? TableDescription.find(pipeline, name) : Optional.empty();
  }

  @Override
  public SideEffects ofWrite(Table table, SideEffects.Event event, Set<Name> columns)
      throws SQLException {
    return Inquiry.ofWrite(pipeline, table, event, columns);
  }

  @Override
  public SideEffects ofRead(Table tableOrView) throws SQLException {
    return Inquiry.ofRead(pipeline, tableOrView);
  }

  @Override
  public SideEffects ofFunction(QualifiedName name) throws SQLException {
    return Inquiry.ofFunction(pipeline, name);
  }

  @Override
  public Optional<WrittenTables> writtenBy(String sql) throws SQLException {
    Optional<List<EngineToken>> tokens = EngineToken.allOf(sql);
    return tokens.isEmpty() ? Optional.empty() : Inquiry.writtenBy(pipeline, tokens.get());
  }

  @Override
  public Optional<WrittenTables> writtenBehind(
      Table table, Set<SideEffects.Event> events, Set<Name> columns) throws SQLException {
    return Inquiry.writtenBehind(pipeline, table, events, columns);
  }

  @Override
  public Name defaultSchema() throws SQLException {
    List<String> schemas =
        pipeline.list(Call.of("SELECT unnest(current_schemas(false))"), row -> row.getString(1));
    if (schemas.isEmpty()) {
      throw Condition.NO_SUCH_OBJECT.error(
          "No schema on the search_path exists and may be used. Write the name with its schema.");
    }
    return Name.exact(schemas.get(0));
  }

  @Override
  public Optional<List<QualifiedName>> tablesIn(Name schema) throws SQLException {
    return pipeline
        .list(
            Call.of(TABLES, schema.folded()), row -> List.of((String[]) row.getArray(1).getArray()))
        .stream()
        .findFirst()
        .map(
            names ->
                names.stream().map(name -> QualifiedName.exact(schema.folded(), name)).toList());
  }

  /** The server makes the schema of temporary tables by itself. */
  boolean hasSchema(Name schema) throws SQLException {
    return schema.folded().equals("pg_temp") || pipeline.test(Call.of(HAS_SCHEMA, schema.folded()));
  }

  @Override
  public boolean hasRoutine(QualifiedName name) throws SQLException {
    Name schema = name.schema();
    return pipeline.test(
        Call.of(
            HAS_ROUTINE,
            name.name().folded(),
            schema == null,
            schema == null ? "" : schema.folded()));
  }

  @Override
  public Map<Name, String> defaults(Table table) throws SQLException {
    return pipeline
        .list(
            Call.of(DEFAULTS, PostgresDialect.quote(table.name())),
            row -> Map.entry(Name.exact(row.getString(1)), row.getString(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public List<Name> volatileNames() throws SQLException {
    return pipeline.list(
        Call.of(
            "SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema() AND relkind = 'r'"),
        row -> Name.exact(row.getString(1)));
  }

  @Override
  public Listings listings() {
    return new Listings(
        LISTINGS.tables(),
        LISTINGS.columns(),
        LISTINGS.indexes(),
        Citus.countingShards(pipeline, LISTINGS.sizes(), "relid", "c.oid"),
        LISTINGS.references(),
        LISTINGS.members(),
        LISTINGS.rights(),
        LISTINGS.roles(),
        LISTINGS.procedures());
  }

  private static String code(String kind, String sources) {
    return "SELECT schema_name, name, '"
        + kind
        + "' AS kind, source FROM ("
        + sources
        + ") AS stored";
  }
}
