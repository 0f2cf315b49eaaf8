package io.rowhold.internal.adapter.flyway;

import io.rowhold.internal.sql.parse.EngineToken;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;
import org.flywaydb.core.internal.jdbc.Results;
import org.flywaydb.core.internal.sqlscript.Delimiter;
import org.flywaydb.core.internal.sqlscript.ParsedSqlStatement;
import org.flywaydb.core.internal.sqlscript.SqlScriptExecutor;

/**
 * The engine refuses DDL on a table that the transaction has changed, and migrations often fill a
 * column and then constrain it. No rollback would undo the DDL, so the work before it is committed.
 */
final class MigrationStatement extends ParsedSqlStatement {
  private static final Set<String> DEFINING =
      Set.of("ALTER", "COMMENT", "CREATE", "CT", "DROP", "RENAME", "REPLACE", "TRUNCATE");

  MigrationStatement(String sql, int offset, int line, int column) {
    super(
        offset,
        line,
        column,
        sql,
        Delimiter.SEMICOLON,
        /* canExecuteInTransaction= */ true,
        /* batchable= */ false);
  }

  static void commitBeforeDefinition(JdbcTemplate jdbc) throws SQLException {
    Connection connection = jdbc.getConnection();
    if (!connection.getAutoCommit()) {
      connection.commit();
    }
  }

  @Override
  public Results execute(
      JdbcTemplate jdbc, SqlScriptExecutor executor, Configuration configuration) {
    List<EngineToken> tokens = EngineToken.allOf(getSql()).orElse(List.of());
    if (!tokens.isEmpty() && DEFINING.contains(tokens.get(0).text())) {
      try {
        commitBeforeDefinition(jdbc);
      } catch (SQLException e) {
        throw new FlywaySqlException("Unable to commit before line " + getLineNumber(), e);
      }
    }
    return super.execute(jdbc, executor, configuration);
  }
}
