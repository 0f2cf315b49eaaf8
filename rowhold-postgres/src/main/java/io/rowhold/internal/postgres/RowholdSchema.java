package io.rowhold.internal.postgres;

import io.rowhold.internal.postgres.citus.ShardedCounters;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schema {@code rowhold}, which is made when something first needs it. */
final class RowholdSchema {
  static final int FORMAT_VERSION = 2;

  /** What a database has of Rowhold's. */
  enum State {
    NONE,
    /** Counters that were restored from a dump of their own schema, and lack this one. */
    COUNTERS_ALONE,
    /** Format version 1, which kept all counters in one table. */
    EARLIER,
    INSTALLED
  }

  /** Reads the catalog as tables, so that it needs no privilege and sees the latest commit. */
  private static final String STATE =
      """
      SELECT coalesce(
        (SELECT CASE relkind WHEN 'r' THEN 'EARLIER' END FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace WHERE nspname = 'rowhold' AND relname = 'counters'),
        (SELECT 'INSTALLED' FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace WHERE nspname = 'rowhold' AND relname = 'environment'),
        (SELECT 'COUNTERS_ALONE' FROM pg_proc WHERE proname >= 'rowhold_definition_' AND proname < 'rowhold_definition`' LIMIT 1), 'NONE')
      """;

  /** The key is "rowhold" in ASCII. The limit is against an installer that has stalled. */
  private static final String TAKE_TURN =
      """
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '60s';
      SELECT pg_advisory_xact_lock(CAST(x'726f77686f6c64' AS bigint))
      """;

  /** The databases in which this process has found or made the schema. */
  private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();

  private final Connector connector;
  private final String database;

  RowholdSchema(Connector connector) {
    this.connector = connector;
    this.database = connector.address().toString();
  }

  /** All that makes the schema. */
  static String script() {
    return SqlResources.read("schema.sql") + "\n" + functions();
  }

  /** What brings format version 1 up to date. */
  static String upgradeScript() {
    return SqlResources.read("upgrade.sql")
        + "\n"
        + functions()
        + "\n"
        + SqlResources.read("upgrade-objects.sql")
        + "\n"
        + SqlResources.read("upgrade-queues.sql");
  }

  private static String functions() {
    return Stream.of(
                "catalog",
                "expressions",
                "spellings",
                "draw-code",
                "row-code",
                "record-code",
                "building",
                "triggers",
                "definitions",
                "draws")
            .map(name -> SqlResources.read("counter/" + name + ".sql"))
            .collect(Collectors.joining("\n"))
        + "\nCREATE VIEW rowhold.procedures AS SELECT name, schema_name, source FROM (\n"
        + PostgresSources.ALL
        + ") procedures;\n\n"
        + SqlResources.read("queues.sql")
        + "\n"
        + SqlResources.read("grants.sql");
  }

  /**
   * On a side connection, so that no user's rollback takes the schema away again. It works in the
   * role that the pipeline has now.
   */
  void install(Pipeline pipeline) throws SQLException {
    run(
        side -> Set.of(State.NONE, State.COUNTERS_ALONE).contains(state(side)),
        beginning(pipeline)
            + script()
            + ShardedCounters.scripts(pipeline).stream()
                .map(SqlResources::read)
                .collect(Collectors.joining()),
        error ->
            Condition.ENGINE_ERROR.errorWithState(
                Errors.isDenied(error) ? "42501" : Condition.ENGINE_ERROR.sqlState(),
                "The schema rowhold can't be made in "
                    + connector.address()
                    + ". "
                    + Errors.words(error)
                    + (Errors.isDenied(error)
                        ? " Have a role that may create schemas run the script that 'rowhold ddl' prints."
                        : ""),
                error));
  }

  /**
   * For a schema that was made before its database became a cluster, or by the script of 'rowhold
   * ddl'.
   */
  void fitToCluster(Pipeline pipeline) throws SQLException {
    if (ShardedCounters.lackSupport(pipeline)) {
      run(
          side -> !answer(side, ShardedCounters.ARE_SUPPORTED).equals("t"),
          beginning(pipeline) + SqlResources.read(ShardedCounters.SCRIPT),
          error ->
              Condition.ENGINE_ERROR.errorWithState(
                  Errors.isDenied(error) ? "42501" : Condition.ENGINE_ERROR.sqlState(),
                  "The schema rowhold in "
                      + connector.address()
                      + " lacks what counters need on Citus. "
                      + Errors.words(error)
                      + " Have that schema's owner run CREATE or RESYNC COUNTER once.",
                  error));
    }
  }

  private static String beginning(Pipeline pipeline) throws SQLException {
    return ShardedCounters.beforeScript(pipeline)
        + PostgresSessionState.assuming(PostgresSessionState.rightsOf(pipeline))
        + ";\n";
  }

  void upgrade() throws SQLException {
    run(
        side -> state(side) == State.EARLIER,
        upgradeScript(),
        error ->
            Condition.CANNOT_CONNECT.error(
                "The schema rowhold in "
                    + connector.address()
                    + " has format version 1, and this connection can't upgrade it. "
                    + Errors.words(error)
                    + " Have an administrator run: rowhold ddl --upgrade | psql --single-transaction -v ON_ERROR_STOP=1 DATABASE",
                error));
  }

  /** Looks through a connection's own pipeline. */
  State state(Pipeline pipeline) throws SQLException {
    State state =
        pipeline
            .list(
                Call.of(STATE).with(Call.Trait.READS_CATALOG),
                row -> State.valueOf(row.getString(1)))
            .get(0);
    if (state == State.INSTALLED) {
      SEEN.add(database);
    }
    return state;
  }

  /** Counters that lack the schema get it now. */
  boolean isInstalled(Pipeline pipeline) throws SQLException {
    State state = state(pipeline);
    if (state == State.COUNTERS_ALONE) {
      install(pipeline);
    }
    return state != State.NONE;
  }

  boolean hasBeenSeen() {
    return SEEN.contains(database);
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

  /** Runs a script unless another process has just done so. */
  private void run(Need need, String script, UnaryOperator<SQLException> explained)
      throws SQLException {
    Connection side = connector.side().open();
    try (side;
        Statement statement = side.createStatement()) {
      side.setAutoCommit(false);
      statement.setEscapeProcessing(false);
      statement.execute(TAKE_TURN);
      if (need.remains(statement)) {
        statement.execute(script);
      }
      side.commit();
      SEEN.add(database);
    } catch (SQLException e) {
      throw explained.apply(e);
    }
  }

  private static State state(Statement statement) throws SQLException {
    return State.valueOf(answer(statement, STATE));
  }

  private static String answer(Statement statement, String query) throws SQLException {
    try (ResultSet answer = statement.executeQuery(query)) {
      answer.next();
      return answer.getString(1);
    }
  }

  /** Whether a script is still to be run. */
  private interface Need {
    boolean remains(Statement side) throws SQLException;
  }
}
