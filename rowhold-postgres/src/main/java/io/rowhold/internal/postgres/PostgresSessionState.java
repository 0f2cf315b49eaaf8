package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.SessionState;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Link;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.postgres.waits.ForeignServers;
import io.rowhold.internal.sql.tree.Name;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a backend keeps between transactions. DISCARD ALL would also drop the driver's kept
 * statements.
 */
final class PostgresSessionState implements SessionState {
  private static final int MOST_CUSTOM_NAMES = 1_000;
  private static final Pattern DOTTED_NAME = Pattern.compile("\\b\\w++(?:\\.\\w++)++");

  /** The roles come last, since they may lack the right to set the others. */
  private static final String SETTINGS =
      """
      SELECT name, current_setting(name, true) FROM (
        SELECT 2, 'session_authorization'
        UNION SELECT 1, name FROM pg_catalog.pg_settings WHERE source = 'session' AND name NOT LIKE 'transaction\\_%'
        UNION SELECT 1, name FROM unnest(CAST(? AS text[])) name WHERE current_setting(name, true) <> ''
        UNION SELECT 3, 'role') settings (place, name)
      ORDER BY place
      """;

  private static final String RESET_SETTINGS =
      """
      SET SESSION AUTHORIZATION DEFAULT; RESET ALL; CLOSE ALL; UNLISTEN *; DISCARD SEQUENCES; DISCARD TEMP;
      SELECT pg_advisory_unlock_all(), count(set_config(name, value, false)),
        ARRAY(SELECT quote_ident(name) FROM pg_catalog.pg_prepared_statements WHERE from_sql)
      FROM unnest(CAST(? AS text[]), CAST(? AS text[])) settings (name, value)
      """;

  private static final String DROP_OBJECTS = "DISCARD SEQUENCES; DISCARD TEMP";

  private static final Call RIGHTS =
      Call.of("SELECT current_user, CAST(current_setting('transaction_read_only') AS boolean)")
          .with(Call.Trait.READS_CATALOG);

  private static final String FORGET_DRAWS =
      "SELECT count(set_config('rowhold.drawn_' || rowhold.home(schema_name, name), '', false)) FROM rowhold.counters";

  private final Pipeline pipeline;
  private final OwnSchema schema;
  private final String firstZone;

  /**
   * The server lists no custom setting such as app.tenant, so it is asked about each name that may
   * be one.
   */
  private final Set<String> customNames =
      new HashSet<>(Set.of(Link.UNPOOLED, ForeignServers.NAMING));

  private @Nullable Map<String, String> marked;

  PostgresSessionState(Pipeline pipeline, OwnSchema schema) {
    this.schema = schema;
    this.pipeline = pipeline;
    firstZone = zoneName();
  }

  /** Hears the text of a statement that may change a setting. */
  void notice(String text) {
    if (marked == null && customNames.size() < MOST_CUSTOM_NAMES) {
      DOTTED_NAME
          .matcher(text)
          .results()
          .limit(MOST_CUSTOM_NAMES)
          .forEach(name -> customNames.add(name.group()));
    }
  }

  @Override
  public void mark() throws SQLException {
    Map<String, String> settings = new LinkedHashMap<>();
    pipeline
        .list(
            Call.of(SETTINGS, (Object) customNames.toArray(String[]::new)),
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    marked = settings;
  }

  @Override
  public void restore() throws SQLException {
    Map<String, String> settings = marked;
    if (settings == null) {
      pipeline.execute(Call.of(DROP_OBJECTS));
      if (schema.isInstalled()) {
        pipeline.execute(Call.of(FORGET_DRAWS));
      }
      return;
    }
    Call reset =
        Call.of(
            RESET_SETTINGS,
            settings.keySet().toArray(String[]::new),
            settings.values().toArray(String[]::new));
    for (String prepared : pipeline.run(reset, PostgresSessionState::preparedNames)) {
      pipeline.execute(Call.of("DEALLOCATE " + prepared));
    }
  }

  @Override
  public Rights rights() throws SQLException {
    return rightsOf(pipeline);
  }

  static Rights rightsOf(Pipeline pipeline) throws SQLException {
    return pipeline.list(RIGHTS, row -> new Rights(row.getString(1), row.getBoolean(2))).get(0);
  }

  @Override
  public void actWith(Rights rights) {
    pipeline.ledger().requestCheck(assuming(rights));
    if (rights.readOnly()) {
      pipeline.ledger().requestCheck("SET TRANSACTION READ ONLY");
    }
  }

  /** The command that takes the role for one transaction. */
  static String assuming(Rights rights) {
    return "SET LOCAL ROLE " + PostgresDialect.quote(Name.exact(rights.role()));
  }

  @Override
  public boolean isShared() {
    return pipeline.isShared();
  }

  @Override
  public @Nullable ZoneId changedZone() {
    String zone = zoneName();
    return zone.equals(firstZone) ? null : PostgresZones.read(zone);
  }

  private String zoneName() {
    return String.valueOf(pipeline.link().driver().getParameterStatus("TimeZone"));
  }

  private static String[] preparedNames(PreparedStatement statement) throws SQLException {
    while (statement.getResultSet() == null) {
      statement.getMoreResults();
    }
    ResultSet row = statement.getResultSet();
    row.next();
    return (String[]) row.getArray(3).getArray();
  }
}
