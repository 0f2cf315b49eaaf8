package io.rowhold.internal.postgres.catalog;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts foreign keys together from rows that each hold one pair of columns. */
final class ForeignKeys {
  private static final int PATH_LENGTH = 3;

  /** Each path is a schema, a table and a column. */
  private record Pair(
      long original,
      long child,
      long parent,
      char onDelete,
      char onUpdate,
      List<String> childPath,
      List<String> parentPath) {
    static Pair read(Fields row) {
      return new Pair(
          row.oid(), row.oid(), row.oid(), row.letter(), row.letter(), row.texts(), row.texts());
    }

    /** The server can't name what another transaction has just dropped. */
    boolean isNamed() {
      return childPath.size() == PATH_LENGTH && parentPath.size() == PATH_LENGTH;
    }
  }

  private final Map<Long, List<Pair>> pairsByKey;
  private final Map<Long, Set<Long>> keysByRelation = new HashMap<>();

  ForeignKeys(CatalogQuery facts) {
    pairsByKey = facts.byOwner("key column", Pair::read);
    pairsByKey.forEach(
        (key, pairs) -> {
          if (pairs.stream().allMatch(Pair::isNamed)) {
            for (long end : List.of(pairs.get(0).child(), pairs.get(0).parent())) {
              keysByRelation.computeIfAbsent(end, unused -> new HashSet<>()).add(key);
            }
          }
        });
  }

  /** The keys that have a relation at either end. */
  List<Relation.ForeignKey> of(long relation, QualifiedName name) {
    return keysByRelation.getOrDefault(relation, Set.of()).stream()
        .map(key -> key(key, name))
        .toList();
  }

  private Relation.ForeignKey key(long oid, QualifiedName oneEnd) {
    List<Pair> pairs = requireNonNull(pairsByKey.get(oid));
    Pair first = pairs.get(0);
    return new Relation.ForeignKey(
        oid,
        first.original(),
        first.child(),
        first.parent(),
        first.onDelete(),
        first.onUpdate(),
        new Table.ForeignKey(
            table(first.childPath(), oneEnd),
            pairs.stream().map(pair -> Name.exact(pair.childPath().get(2))).toList(),
            table(first.parentPath(), oneEnd),
            pairs.stream().map(pair -> Name.exact(pair.parentPath().get(2))).toList(),
            acts(first.onDelete()),
            acts(first.onUpdate())));
  }

  /** A path hides the real name of the temporary schema. Both ends of such a key are in it. */
  private static QualifiedName table(List<String> path, QualifiedName oneEnd) {
    return new QualifiedName(
        path.get(0).equals("pg_temp") ? oneEnd.schema() : Name.exact(path.get(0)),
        Name.exact(path.get(1)));
  }

  /** NO ACTION and RESTRICT only check. */
  private static boolean acts(char action) {
    return action != 'a' && action != 'r';
  }
}
