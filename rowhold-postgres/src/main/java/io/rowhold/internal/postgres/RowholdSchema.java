package io.rowhold.internal.postgres;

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
  /** Version 2 has other functions for draws by ROW and COLUMN. Rowhold works with both. */
  static final int FORMAT_VERSION = 2;

  /** Whether the role could run the upgrade, here and now. */
  static final String MAY_UPGRADE =
      """
      SELECT NOT CAST(current_setting('transaction_read_only') AS boolean)
        AND has_schema_privilege('rowhold', 'CREATE')
        AND has_table_privilege('rowhold.environment', 'UPDATE')
        AND bool_and(pg_has_role(proowner, 'USAGE'))
      FROM pg_proc WHERE proname IN ('draw_from_row', 'draw_from_column')
        AND pronamespace = CAST('rowhold' AS regnamespace)
      """;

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
      SET LOCAL lock_timeout = '%s';
      SELECT pg_advisory_xact_lock(CAST(x'726f77686f6c64' AS bigint))
      """;

  private static final System.Logger LOG = System.getLogger(RowholdSchema.class.getName());

  private final Connector connector;

  RowholdSchema(Connector connector) {
    this.connector = connector;
  }

  /** All that makes the schema: its tables, and then the functions of each feature. */
  static String script() {
    return Stream.of("schema.sql", "counters.sql", "counter-rows.sql", "counter-triggers.sql")
        .map(SqlResources::read)
        .collect(Collectors.joining("\n"));
  }

  /** What brings an earlier format up to date. It may be run again. */
  static String upgradeScript() {
    return SqlResources.read("upgrade.sql") + "\n" + SqlResources.read("counter-rows.sql");
  }

  /** Nothing needs the upgrade, so a failure is left for the next connection to try again. */
  void tryUpgrade() {
    try (Connection side = connector.side().open();
        Statement statement = side.createStatement()) {
      side.setAutoCommit(false);
      statement.execute(TAKE_TURN.formatted("1s"));
      statement.execute(upgradeScript());
      side.commit();
    } catch (SQLException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "The schema rowhold in "
              + connector.address()
              + " keeps its earlier format. "
              + Errors.words(e));
    }
  }

  /** Installs on a side connection, so that no user's rollback takes the schema away again. */
  void install() throws SQLException {
    Connection side = connector.side().open();
    try (side;
        Statement statement = side.createStatement()) {
      side.setAutoCommit(false);
      statement.execute(TAKE_TURN.formatted("30s"));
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
    if (version > FORMAT_VERSION) {
      throw Condition.CANNOT_CONNECT.error(
          "The schema rowhold in "
              + connector.address()
              + " has format version "
              + version
              + ", and this Rowhold reads up to version "
              + FORMAT_VERSION
              + ". Use a later Rowhold.");
    }
  }

  private static boolean isInstalled(Statement statement) throws SQLException {
    try (ResultSet answer = statement.executeQuery(IS_INSTALLED)) {
      return answer.next() && answer.getBoolean(1);
    }
  }
}
