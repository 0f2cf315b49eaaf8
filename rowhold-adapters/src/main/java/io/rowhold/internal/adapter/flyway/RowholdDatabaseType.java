package io.rowhold.internal.adapter.flyway;

import io.rowhold.internal.adapter.Urls;
import java.sql.Connection;
import java.sql.Types;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.JdbcUtils;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/**
 * Finds the driver for each of Rowhold's URLs, and serves the embedded engine. A connection in the
 * native dialect is left to Flyway's own support for PostgreSQL.
 */
public final class RowholdDatabaseType extends BaseDatabaseType {
  @Override
  public String getName() {
    return "Rowhold";
  }

  /** Ahead of Flyway's own type for H2, which knows no counters or procedures. */
  @Override
  public int getPriority() {
    return 1;
  }

  @Override
  public int getNullType() {
    return Types.NULL;
  }

  @Override
  public boolean handlesJDBCUrl(String url) {
    return url.startsWith(Urls.ROWHOLD);
  }

  @Override
  public String getDriverClass(String url, ClassLoader classLoader) {
    return "io.rowhold.RowholdDriver";
  }

  @Override
  public boolean handlesDatabaseProductNameAndVersion(
      String name, String version, Connection connection) {
    return Urls.isEmbedded(JdbcUtils.getDatabaseMetaData(connection));
  }

  @Override
  public Database<?> createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    return new EmbeddedDatabase(configuration, connections, interceptor);
  }

  @Override
  public Parser createParser(
      Configuration configuration, ResourceProvider resources, ParsingContext context) {
    return new MigrationParser(configuration, context);
  }
}
