package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.postgres.pipeline.Errors;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schema {@code rowhold}, which is made when something is first stored in it. */
final class RowholdSchema {
  /** Reads the catalog as a table, so that it needs no privilege and sees the latest commit. */
  static final String IS_INSTALLED =
      """
      SELECT EXISTS (
        SELECT FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
        WHERE nspname = 'rowhold' AND relname = 'environment')
      """;

  /** The key is "rowhold" in ASCII. The limit is against an installer that has stalled. */
  private static final String TAKE_TURN =
      """
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = '30s';
      SELECT pg_advisory_xact_lock(CAST(x'726f77686f6c64' AS bigint))
      """;

  private final Connector connector;

  RowholdSchema(Connector connector) {
    this.connector = connector;
  }

  /** All that makes the schema: its tables, and then the functions of each feature. */
  static String script() {
    return Stream.of("schema.sql", "counters.sql", "counter-triggers.sql")
        .map(SqlResources::read)
        .collect(Collectors.joining("\n"));
  }

  /** Installs on a side connection, so that no user's rollback takes the schema away again. */
  void install() throws SQLException {
    Connection side = connector.side().open();
    try (side;
        Statement statement = side.createStatement()) {
      side.setAutoCommit(false);
      statement.execute(TAKE_TURN);
      if (!isInstalled(statement)) {
        statement.execute(script());
      }
      side.commit();
    } catch (SQLException e) {
      String advice =
          Errors.isDenied(e)
              ? " Have a role that may create schemas run the script that 'rowhold ddl' prints."
              : "";
      throw Condition.ENGINE_ERROR.errorWithState(
          Errors.isDenied(e) ? "42501" : Condition.ENGINE_ERROR.sqlState(),
          "The schema rowhold can't be made in "
              + connector.address()
              + ". "
              + Errors.words(e)
              + advice,
          e);
    }
  }

  void requireKnownFormat(int version) throws SQLException {
    if (version > Engine.FORMAT_VERSION) {
      throw Condition.CANNOT_CONNECT.error(
          "The schema rowhold in "
              + connector.address()
              + " has format version "
              + version
              + ", and this Rowhold reads version "
              + Engine.FORMAT_VERSION
              + ". Use a later Rowhold.");
    }
  }

  private static boolean isInstalled(Statement statement) throws SQLException {
    try (ResultSet answer = statement.executeQuery(IS_INSTALLED)) {
      return answer.next() && answer.getBoolean(1);
    }
  }
}
