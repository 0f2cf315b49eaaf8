package io.rowhold.internal.adapter.flyway;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

final class EmbeddedSchema extends Schema<EmbeddedDatabase, EmbeddedTable> {
  EmbeddedSchema(JdbcTemplate jdbc, EmbeddedDatabase database, String name) {
    super(jdbc, database, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return jdbcTemplate.queryForInt(
            "SELECT COUNT(*) FROM information_schema.schemata WHERE schema_name = ?", name)
        > 0;
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    for (ObjectKind kind : ObjectKind.values()) {
      if (!namesOf(kind).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected void doCreate() throws SQLException {
    jdbcTemplate.execute("CREATE SCHEMA " + database.quote(name));
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP SCHEMA " + database.quote(name) + " CASCADE");
  }

  @Override
  protected void doClean() throws SQLException {
    for (ObjectKind kind : ObjectKind.values()) {
      for (String object : namesOf(kind)) {
        drop(kind, object);
      }
    }
  }

  @Override
  protected EmbeddedTable[] doAllTables() throws SQLException {
    return namesOf(ObjectKind.TABLE).stream().map(this::getTable).toArray(EmbeddedTable[]::new);
  }

  @Override
  public EmbeddedTable getTable(String table) {
    return new EmbeddedTable(jdbcTemplate, database, this, table);
  }

  List<String> namesOf(ObjectKind kind) throws SQLException {
    boolean canExist =
        !kind.isRowholds()
            || new EmbeddedSchema(jdbcTemplate, database, "rowhold")
                .getTable("procedures")
                .exists();
    return canExist ? jdbcTemplate.queryForStringList(kind.query(), name) : List.of();
  }

  void drop(ObjectKind kind, String object) throws SQLException {
    MigrationStatement.commitBeforeDefinition(jdbcTemplate);
    jdbcTemplate.execute(kind.drop(database.quote(name, object)));
  }
}
