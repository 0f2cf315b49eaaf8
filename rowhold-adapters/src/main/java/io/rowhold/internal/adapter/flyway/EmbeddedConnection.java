package io.rowhold.internal.adapter.flyway;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.database.base.Table;

final class EmbeddedConnection extends Connection<EmbeddedDatabase> {
  /** A database has one of these, by its URL. Some share one. */
  private static final List<Object> TURNS = Stream.generate(Object::new).limit(64).toList();

  EmbeddedConnection(EmbeddedDatabase database, java.sql.Connection connection) {
    super(database, connection);
  }

  @Override
  protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
    return getJdbcConnection().getSchema();
  }

  @Override
  public void doChangeCurrentSchemaOrSearchPathTo(String schema) throws SQLException {
    getJdbcConnection().setSchema(schema);
  }

  @Override
  public Schema<?, ?> getSchema(String name) {
    return new EmbeddedSchema(jdbcTemplate, database, name);
  }

  /**
   * Some DDL waits for every table, so it would wait for ever for a lock on the history. But only
   * this process can have the database open, and a lock in Java is enough.
   */
  @Override
  @SuppressWarnings("rawtypes") // As Flyway declares it.
  public <T> T lock(Table history, Callable<T> work) {
    try {
      String url = database.getJdbcMetaData().getURL();
      synchronized (TURNS.get(Math.floorMod(url.hashCode(), TURNS.size()))) {
        return work.call();
      }
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new FlywayException(e);
    }
  }
}
