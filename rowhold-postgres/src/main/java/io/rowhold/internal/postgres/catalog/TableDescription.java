package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.citus.Citus;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds what Rowhold knows of a table or a view from the catalogs' facts. */
public final class TableDescription {
  /** Printing a CHECK takes a brief lock. Where that would wait, this gives NULL. */
  private static final String CHECKS =
      """
      SELECT CASE WHEN (
        SELECT bool_and(pid IS DISTINCT FROM pg_backend_pid()) AND bool_or(mode = 'AccessExclusiveLock')
        FROM pg_locks WHERE relation = CAST(? AS oid)
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))
        THEN NULL ELSE coalesce(pg_get_expr(conbin, conrelid), 'true') END
      FROM pg_constraint WHERE conrelid = CAST(? AS oid) AND contype = 'c' ORDER BY oid
      """;

  private static final String VIEW =
      """
      SELECT 'view', ROW(btrim(pg_get_viewdef(oid), ' ;'), EXISTS (
        SELECT FROM pg_options_to_table(reloptions) WHERE option_name = 'check_option'))::text
      FROM pg_class WHERE oid = CAST(? AS oid)
      UNION ALL
      SELECT 'read', ROW(oid, relnamespace::regnamespace, relname)::text
      FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND oid = ANY (ARRAY(
        SELECT refobjid FROM pg_depend
        WHERE classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass
          AND objid = (SELECT oid FROM pg_rewrite WHERE ev_class = CAST(? AS oid) AND ev_type = '1')))
      """;
  private static final String HAS_RULE =
      "SELECT true FROM pg_rewrite WHERE ev_class = CAST(? AS oid) AND ev_type <> '1'";
  private static final String HAS_PUBLICATION = "SELECT EXISTS (SELECT FROM pg_publication)";

  private static final Set<Name> SYSTEM_SCHEMAS =
      Set.of(Name.exact("pg_catalog"), Name.exact("information_schema"));

  private final Pipeline pipeline;
  private final Family family;
  private final Relation head;

  private TableDescription(Pipeline pipeline, Family family) {
    this.pipeline = pipeline;
    this.family = family;
    this.head = family.head();
  }

  public static Optional<Table> find(Pipeline pipeline, QualifiedName name) throws SQLException {
    Optional<Family> family = new Relations(pipeline).find(name);
    return family.isEmpty() ? Optional.empty() : Optional.of(of(pipeline, family.get()));
  }

  public static Table of(Pipeline pipeline, Family family) throws SQLException {
    return new TableDescription(pipeline, family).table();
  }

  private Table table() throws SQLException {
    List<Relation.Index> keys = uniqueKeys();
    List<Optional<String>> checks = checks();
    Set<Table.Hook> hooks = triggerHooks();
    if (checks.contains(Optional.<String>empty()) || hasRule()) {
      hooks.add(Table.Hook.RULE);
    }
    ColumnDescriptions descriptions = new ColumnDescriptions(pipeline, family);
    List<Table.Column> columns = descriptions.all();
    if (callsUsersFunction(descriptions)) {
      hooks.add(Table.Hook.FUNCTION);
    }

    return new Table(
        head.name(),
        kind(),
        columns,
        keys.stream()
            .filter(Relation.Index::primary)
            .findFirst()
            .map(this::columns)
            .orElse(List.of()),
        keys.stream()
            .sorted(Comparator.comparing(key -> !key.primary()))
            .map(this::columns)
            .distinct()
            .toList(),
        checks.stream().flatMap(Optional::stream).toList(),
        family.outgoingKeys().stream().map(Relation.ForeignKey::named).toList(),
        family.incomingKeys().stream().map(Relation.ForeignKey::named).toList(),
        Set.copyOf(hooks),
        kind() == Table.Kind.VIEW ? view() : null,
        Traits.fromComment(head.comments().getOrDefault(0, "")),
        limits(),
        keys.stream()
            .filter(Relation.Index::nullMatches)
            .map(key -> Set.copyOf(columns(key)))
            .collect(Collectors.toUnmodifiableSet()),
        Citus.shardingOf(pipeline, head.oid()));
  }

  private Set<Table.Limit> limits() {
    Set<Table.Limit> limits = new HashSet<>(head.limits());
    if (family.members().stream()
        .anyMatch(member -> member.limits().contains(Table.Limit.HIDDEN_PLACES))) {
      limits.add(Table.Limit.HIDDEN_PLACES);
    }
    if (family.members().stream().anyMatch(member -> member.kind() == 'f')) {
      limits.add(Table.Limit.FOREIGN_ROWS);
    }
    return Set.copyOf(limits);
  }

  /** The functions of an index are immutable, and so can't write. */
  private boolean callsUsersFunction(ColumnDescriptions columns) {
    Stream<NodeTree> own =
        family.members().stream()
            .flatMap(
                table ->
                    Stream.concat(
                        table.defaults().values().stream(),
                        table.constraints().stream().map(Relation.Constraint::condition)));
    return Stream.concat(own, columns.expressionsOfDomains())
        .flatMap(expression -> expression.functions().stream())
        .anyMatch(function -> function >= NodeTree.FIRST_ADDED_OID);
  }

  private Table.Kind kind() {
    if (SYSTEM_SCHEMAS.contains(head.name().schema()) || "mfS".indexOf(head.kind()) >= 0) {
      return Table.Kind.UNLOCKABLE;
    }
    return head.kind() == 'v' ? Table.Kind.VIEW : Table.Kind.TABLE;
  }

  /** An index doesn't cover the children of a table, unless they are partitions. */
  private List<Relation.Index> uniqueKeys() {
    return hasInheritanceChildren()
        ? List.of()
        : head.indexes().stream()
            .filter(index -> index.unique() && index.valid() && index.immediate())
            .filter(index -> !index.excludes() && index.isPlain())
            .toList();
  }

  private boolean hasInheritanceChildren() {
    return head.kind() != 'p' && family.members().size() > 1;
  }

  private List<Name> columns(Relation.Index key) {
    return key.keys().stream()
        .flatMap(number -> head.columnsWhere(column -> column.number() == number).stream())
        .toList();
  }

  /** A check that can't be printed now is empty. */
  private List<Optional<String>> checks() throws SQLException {
    return head.constraints().stream().noneMatch(rule -> rule.kind() == 'c')
        ? List.of()
        : pipeline.list(
            Call.of(CHECKS, head.oid(), head.oid()).with(Call.Trait.READS_CATALOG),
            row -> Optional.ofNullable(row.getString(1)));
  }

  private Set<Table.Hook> triggerHooks() {
    Set<Table.Hook> hooks = new HashSet<>();
    for (Relation member : family.members()) {
      for (Relation.Trigger trigger : member.triggers()) {
        if (!trigger.own()) {
          hooks.add(Table.Hook.TRIGGER);
          if (!trigger.isForEachRow() && OwnNames.serialOfTrigger(trigger.name()) > 0) {
            hooks.add(Table.Hook.STATEMENT_TRIGGER);
          }
          if (trigger.mayChangeRow() && !hasInheritanceChildren()) {
            hooks.add(Table.Hook.ROW_FILTER);
          }
          continue;
        }
        if (trigger.name().equals("rowhold_queue")) {
          hooks.add(Table.Hook.QUEUE);
        } else if (trigger.firesOn(SideEffects.Event.INSERT)) {
          hooks.add(Table.Hook.OWN_INSERT_TRIGGER);
        }
        // That one acts only within an INSERT.
        if (!trigger.name().endsWith("_upsert")
            && (trigger.firesOn(SideEffects.Event.UPDATE)
                || trigger.firesOn(SideEffects.Event.DELETE))) {
          hooks.add(Table.Hook.OWN_WRITE_TRIGGER);
        }
      }
    }
    return hooks;
  }

  private boolean hasRule() throws SQLException {
    boolean several = family.members().size() > 1;
    for (Relation member : family.members()) {
      if (member.hasRowSecurity() || member.kind() == 'f') {
        return true;
      }
      // An old row may break a constraint that is NOT VALID, and a child may have other checks.
      for (Relation.Constraint rule : member.constraints()) {
        boolean notForAll = rule.notInherited() || (rule.local() && member.oid() != head.oid());
        if (!rule.validated() || (several && rule.kind() == 'c' && notForAll)) {
          return true;
        }
      }
    }
    // A published partition with no replica identity refuses what the others take.
    boolean keyed = head.kind() == 'p' && head.indexes().stream().anyMatch(Relation.Index::primary);
    return (head.mayHaveRules() && pipeline.test(Call.of(HAS_RULE, head.oid())))
        || (several && !keyed && pipeline.test(Call.of(HAS_PUBLICATION)));
  }

  private Table.View view() throws SQLException {
    CatalogQuery facts =
        CatalogQuery.run(pipeline, Call.of(VIEW, head.oid(), head.oid()).about(head.name()));
    Map<Long, QualifiedName> byOid = new TreeMap<>();
    facts.rows("read").forEach(row -> byOid.put(row.oid(), row.qualifiedName()));
    byOid.remove(head.oid());
    List<QualifiedName> reads = List.copyOf(byOid.values());
    return facts.rows("view").stream()
        .findFirst()
        .map(row -> new Table.View(row.text(), reads, row.flag()))
        .orElse(new Table.View("", reads, false));
  }
}
