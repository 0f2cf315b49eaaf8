package io.rowhold.internal.adapter.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

final class EmbeddedTable extends Table<EmbeddedDatabase, EmbeddedSchema> {
  EmbeddedTable(JdbcTemplate jdbc, EmbeddedDatabase database, EmbeddedSchema schema, String name) {
    super(jdbc, database, schema, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return schema.namesOf(ObjectKind.TABLE).contains(name);
  }

  @Override
  protected void doLock() {
    // EmbeddedConnection holds a lock around all that Flyway does to its history.
  }

  @Override
  protected void doDrop() throws SQLException {
    schema.drop(ObjectKind.TABLE, name);
  }
}
