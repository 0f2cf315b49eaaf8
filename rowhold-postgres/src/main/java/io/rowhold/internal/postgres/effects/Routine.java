package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.postgres.catalog.Fields;
import io.rowhold.internal.postgres.catalog.NodeTree;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A function or a procedure, as {@code pg_proc} has it.
 *
 * @param visible whether its schema is on the search path
 * @param ownPath whether it may run with another search path than its caller
 * @param body that of a function in standard SQL, which has no source
 */
record Routine(
    long oid,
    QualifiedName name,
    boolean visible,
    String language,
    char kind,
    char volatility,
    boolean ownPath,
    List<Long> types,
    NodeTree argumentDefaults,
    NodeTree body,
    String source) {
  /** The select list of a query on {@code pg_proc}, after its topic. */
  static final String ROW =
      """
      ROW(oid, pronamespace::regnamespace, proname, pg_function_is_visible(oid),
        (SELECT lanname FROM pg_language WHERE oid = prolang), prokind, provolatile,
        prosecdef OR proconfig IS NOT NULL, (proargtypes::oid[])[0:], prorettype, proargdefaults,
        prosqlbody, prosrc)::text\
      """;

  /** Volatile, but nobody can tell how often they were called. */
  private static final Set<String> HARMLESS =
      Set.of(
          "bernoulli",
          "clock_timestamp",
          "gen_random_uuid",
          "random",
          "random_normal",
          "system",
          "timeofday",
          "uuidv4",
          "uuidv7",
          "suppress_redundant_updates_trigger",
          "tsvector_update_trigger",
          "tsvector_update_trigger_column");

  /** They touch no table, but a rollback doesn't undo them, or their order can be seen. */
  private static final Set<String> LASTING =
      Set.of("nextval", "setval", "pg_notify", "pg_sleep", "pg_sleep_for", "pg_sleep_until");

  /** Not volatile, but they read tables that their arguments name. */
  private static final Set<String> READING =
      Set.of(
          "table_to_xml",
          "table_to_xml_and_xmlschema",
          "schema_to_xml",
          "schema_to_xml_and_xmlschema",
          "database_to_xml",
          "database_to_xml_and_xmlschema");

  /** What a call does, as far as the catalog alone tells. */
  enum Verdict {
    NOTHING,
    LASTING,
    UNKNOWN,
    AS_ITS_CODE_SAYS
  }

  static Routine read(Fields row) {
    return new Routine(
        row.oid(),
        row.qualifiedName(),
        row.flag(),
        row.text(),
        row.letter(),
        row.letter(),
        row.flag(),
        Stream.concat(row.texts().stream(), Stream.of(row.text())).map(Long::valueOf).toList(),
        row.tree(),
        row.tree(),
        row.text());
  }

  Verdict verdict() {
    String own = name.name().folded();
    if (isBuiltIn()) {
      if (LASTING.contains(own)) {
        return Verdict.LASTING;
      }
      return HARMLESS.contains(own) || (volatility != 'v' && !READING.contains(own))
          ? Verdict.NOTHING
          : Verdict.UNKNOWN;
    }
    // An aggregate hides the functions that it is made of.
    if (isRowholds() || kind == 'a') {
      return Verdict.UNKNOWN;
    }
    if (language.equals("sql") || language.equals("plpgsql")) {
      return Verdict.AS_ITS_CODE_SAYS;
    }
    // The operators of an extension's types are such.
    return isCompiled() && volatility == 'i' ? Verdict.NOTHING : Verdict.UNKNOWN;
  }

  /**
   * Of one whose verdict is UNKNOWN: whether it is known to write no table and change no setting.
   */
  boolean writesNothing() {
    String own = name.name().folded();
    return isBuiltIn()
        ? Stream.of("currval", "lastval", "pg_advisory_", "pg_try_advisory_")
            .anyMatch(own::startsWith)
        : (isRowholds() && own.equals("queue_time")) || (isCompiled() && volatility == 's');
  }

  boolean varies() {
    return isBuiltIn() && volatility == 'v';
  }

  boolean isBuiltIn() {
    return oid < NodeTree.FIRST_ADDED_OID;
  }

  boolean isCompiled() {
    return language.equals("c") || language.equals("internal");
  }

  boolean isRowholds() {
    return Name.exact("rowhold").equals(name.schema())
        || name.name().folded().startsWith("rowhold_");
  }

  /** Empty if the source can't be read. */
  Optional<SourceTokens> tokens() {
    return EngineToken.allOf(source).map(SourceTokens::new);
  }
}
