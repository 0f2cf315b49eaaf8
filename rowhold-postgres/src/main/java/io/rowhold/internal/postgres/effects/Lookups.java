package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.postgres.catalog.CatalogQuery;
import io.rowhold.internal.postgres.catalog.Family;
import io.rowhold.internal.postgres.catalog.Fields;
import io.rowhold.internal.postgres.catalog.NodeTree;
import io.rowhold.internal.postgres.catalog.Relation;
import io.rowhold.internal.postgres.catalog.Relations;
import io.rowhold.internal.postgres.catalog.UserType;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog's answers during one inquiry, each asked for once. */
final class Lookups {
  private static final String ROUTINES =
      "SELECT 'routine', " + Routine.ROW + " FROM pg_proc WHERE oid = ANY (CAST(? AS oid[]))";

  private static final String NAMED =
      "SELECT 'routine', "
          + Routine.ROW
          + """
       FROM pg_proc WHERE proname = ANY (CAST(? AS name[]))
      UNION ALL
      SELECT 'relation', ROW(oid, relnamespace::regnamespace, relname, pg_table_is_visible(oid))::text
      FROM pg_class WHERE relname = ANY (CAST(? AS name[])) AND relkind <> ALL ('{i,I,c,t}')
      UNION ALL
      SELECT 'type', ROW(oid, typnamespace::regnamespace, typname, pg_type_is_visible(oid))::text
      FROM pg_type WHERE typname = ANY (CAST(? AS name[]))
      """;

  /** Ids from 16384 on are the users'. */
  private static final String OPERATORS_AND_CASTS =
      """
      SELECT oprcode::oid FROM pg_operator WHERE oid >= '16384'
      UNION ALL
      SELECT castfunc FROM pg_cast WHERE oid >= '16384'
      """;

  private static final String RULES_AND_POLICIES =
      """
      SELECT CASE ev_type WHEN '1' THEN 'query' ELSE 'rule' END, ROW(ev_action, ev_qual)::text
      FROM pg_rewrite WHERE ev_class = CAST(? AS oid)
      UNION ALL
      SELECT 'query', ROW(polqual, polwithcheck)::text FROM pg_policy WHERE polrelid = CAST(? AS oid)
      """;

  private static final String COUNTING_PARENTS =
      """
      SELECT CAST(to_regclass(format('%I.%I', c.source_schema, c.source_name)) AS oid)
      FROM unnest(CAST(? AS oid[])) AS numbered, rowhold.counters_of(CAST(numbered AS regclass)) c WHERE c.source_column IS NOT NULL
      """;

  /** A relation or a type. It is visible if its bare name finds it. */
  record Named(long oid, QualifiedName name, boolean visible) {
    static Named read(Fields row) {
      return new Named(row.oid(), row.qualifiedName(), row.flag());
    }
  }

  /** All that has one of some names, in any schema. */
  record Candidates(List<Routine> routines, List<Named> relations, List<Named> types) {}

  /** A view's query or a table's policies, and whether a rule rewrites its writes. */
  record Rewriting(List<NodeTree> queries, boolean hasRule) {}

  private final Pipeline pipeline;
  private final Relations relations;
  private final Map<Long, Optional<Family>> families = new HashMap<>();
  private final Map<Long, Routine> routines = new HashMap<>();
  private final Map<Long, Set<Long>> countingParents = new HashMap<>();
  private @Nullable List<Routine> implicit;

  Lookups(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.relations = new Relations(pipeline);
  }

  Optional<Family> family(QualifiedName name) throws SQLException {
    Optional<Family> family = relations.find(name);
    family.ifPresent(found -> families.put(found.head().oid(), family));
    return family;
  }

  Optional<Family> family(long oid) throws SQLException {
    Optional<Family> family = families.get(oid);
    if (family == null) {
      family = relations.find(oid);
      families.put(oid, family);
    }
    return family;
  }

  /** The tables in which the counters of a family keep their counts by COLUMN. */
  Set<Long> countingParents(Family family) throws SQLException {
    Set<Long> parents = countingParents.get(family.head().oid());
    if (parents == null) {
      List<Long> tables =
          Stream.concat(family.members().stream(), family.ancestors().stream())
              .map(Relation::oid)
              .toList();
      parents =
          Set.copyOf(
              pipeline.list(
                  Call.of(COUNTING_PARENTS, CatalogQuery.oids(tables))
                      .with(Call.Trait.READS_CATALOG),
                  row -> row.getLong(1)));
      countingParents.put(family.head().oid(), parents);
    }
    return parents;
  }

  Optional<UserType> type(long oid) throws SQLException {
    return UserType.find(pipeline, oid);
  }

  /** Without those that have just been dropped. */
  List<Routine> routines(Set<Long> oids) throws SQLException {
    List<Long> missing = oids.stream().filter(oid -> !routines.containsKey(oid)).toList();
    if (!missing.isEmpty()) {
      routinesIn(CatalogQuery.run(pipeline, Call.of(ROUTINES, CatalogQuery.oids(missing))));
    }
    return oids.stream().map(routines::get).filter(Objects::nonNull).toList();
  }

  Candidates named(Set<QualifiedName> called, Set<QualifiedName> objects) throws SQLException {
    CatalogQuery found =
        CatalogQuery.run(pipeline, Call.of(NAMED, bare(called), bare(objects), bare(objects)));
    return new Candidates(
        routinesIn(found),
        found.rows("relation").stream().map(Named::read).toList(),
        found.rows("type").stream().map(Named::read).toList());
  }

  /**
   * The functions that source may call without naming them, as the users' own operators and casts.
   * Extensions bring many that only compute, which are left out.
   */
  List<Routine> implicitRoutines() throws SQLException {
    if (implicit == null) {
      Set<Long> oids =
          Set.copyOf(pipeline.list(Call.of(OPERATORS_AND_CASTS), row -> row.getLong(1)));
      implicit =
          routines(oids).stream()
              .filter(
                  each ->
                      each.volatility() == 'v' || (each.volatility() == 's' && !each.isCompiled()))
              .toList();
    }
    return implicit;
  }

  Rewriting rewriting(Relation relation) throws SQLException {
    if (!relation.mayHaveRules() && !relation.hasRowSecurity()) {
      return new Rewriting(List.of(), false);
    }
    CatalogQuery found =
        CatalogQuery.run(pipeline, Call.of(RULES_AND_POLICIES, relation.oid(), relation.oid()));
    return new Rewriting(
        found.rows("query").stream().flatMap(row -> Stream.of(row.tree(), row.tree())).toList(),
        !found.rows("rule").isEmpty());
  }

  private List<Routine> routinesIn(CatalogQuery found) {
    List<Routine> read = found.rows("routine").stream().map(Routine::read).toList();
    read.forEach(routine -> routines.put(routine.oid(), routine));
    return read;
  }

  private static String[] bare(Set<QualifiedName> names) {
    return names.stream().map(name -> name.name().folded()).distinct().toArray(String[]::new);
  }
}
