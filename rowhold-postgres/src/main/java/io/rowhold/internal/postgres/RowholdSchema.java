package io.rowhold.internal.postgres;

import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Errors;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schema {@code rowhold}, which is made when something is first stored in it. */
final class RowholdSchema {
  /** Version 2 has other functions and triggers for counters. Rowhold works with both. */
  static final int FORMAT_VERSION = 2;

  /** Whether the role could run the upgrade, here and now. */
  static final String MAY_UPGRADE =
      """
      SELECT NOT CAST(current_setting('transaction_read_only') AS boolean)
        AND has_schema_privilege('rowhold', 'CREATE')
        AND has_table_privilege('rowhold.environment', 'UPDATE')
        AND bool_and(pg_has_role(proowner, 'USAGE')) AND NOT EXISTS (
          SELECT FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
          JOIN rowhold.counters ON tgname = 'rowhold_' || id || '_number' WHERE NOT pg_has_role(relowner, 'USAGE'))
      FROM pg_proc WHERE pronamespace = CAST('rowhold' AS regnamespace)
      """;

  /** Reads the catalog as a table, so that it needs no privilege and sees the latest commit. */
  private static final String IS_INSTALLED =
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

  /** The databases in which this process has found or made the schema. */
  private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();

  private final Connector connector;

  RowholdSchema(Connector connector) {
    this.connector = connector;
  }

  /** All that makes the schema: its tables, and then the functions of each feature. */
  static String script() {
    return SqlResources.read("schema.sql") + "\n" + counterFunctions();
  }

  /** What brings an earlier format up to date. It may be run again. */
  static String upgradeScript() {
    return SqlResources.read("upgrade.sql")
        + "\n"
        + counterFunctions()
        + "\n"
        + SqlResources.read("upgrade-counters.sql");
  }

  private static String counterFunctions() {
    return Stream.of(
            "counter-tables.sql",
            "counters.sql",
            "counter-rows.sql",
            "counter-assignment.sql",
            "counter-triggers.sql")
        .map(SqlResources::read)
        .collect(Collectors.joining("\n"));
  }

  /** Nothing needs the upgrade, so a failure is left for the next connection to try again. */
  void tryUpgrade() {
    try (Connection side = connector.side().open();
        Statement statement = side.createStatement()) {
      side.setAutoCommit(false);
      // It locks tables, and gives way before the server would end a program for a deadlock.
      statement.execute(TAKE_TURN.formatted("200ms"));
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
      SEEN.add(connector.address().toString());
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

  /** Looks through a connection's own pipeline. */
  boolean isInstalled(Pipeline pipeline) throws SQLException {
    boolean installed = pipeline.test(Call.of(IS_INSTALLED));
    if (installed) {
      SEEN.add(connector.address().toString());
    }
    return installed;
  }

  boolean hasBeenSeen() {
    return SEEN.contains(connector.address().toString());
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
