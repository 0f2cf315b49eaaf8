package io.rowhold.internal.adapter.flyway;

import java.sql.Connection;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

final class EmbeddedDatabase extends Database<EmbeddedConnection> {
  EmbeddedDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    super(configuration, connections, interceptor);
  }

  @Override
  protected EmbeddedConnection doGetConnection(Connection connection) {
    return new EmbeddedConnection(this, connection);
  }

  @Override
  public void ensureSupported(Configuration configuration) {
    // This class is released together with the engine.
  }

  @Override
  public boolean supportsDdlTransactions() {
    return false;
  }

  @Override
  public String getBooleanTrue() {
    return "TRUE";
  }

  @Override
  public String getBooleanFalse() {
    return "FALSE";
  }

  @Override
  public String doQuote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  @Override
  public boolean catalogIsSchema() {
    return false;
  }

  @Override
  @SuppressWarnings("rawtypes") // As Flyway declares it.
  public String getRawCreateScript(Table history, boolean baseline) {
    return """
        CREATE TABLE %s (
          "installed_rank" INTEGER NOT NULL PRIMARY KEY,
          "version" VARCHAR(50),
          "description" VARCHAR(200) NOT NULL,
          "type" VARCHAR(20) NOT NULL,
          "script" VARCHAR(1000) NOT NULL,
          "checksum" INTEGER,
          "installed_by" VARCHAR(100) NOT NULL,
          "installed_on" TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
          "execution_time" INTEGER NOT NULL,
          "success" BOOLEAN NOT NULL
        );
        """
            .formatted(history)
        + (baseline ? getBaselineStatement(history) : "");
  }
}
