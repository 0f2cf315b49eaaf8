package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.sql.tree.Name;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * A relation with its kin by partitioning or inheritance.
 *
 * @param members the relation itself, and then all that are under it
 * @param ancestors all that it is under
 * @param partitionColumns those in a partition key of any of them, alone or in an expression
 */
public record Family(List<Relation> members, List<Relation> ancestors, Set<Name> partitionColumns) {
  public Relation head() {
    return members.get(0);
  }

  /** The foreign keys of the members, without the copies that partitions get. */
  List<Relation.ForeignKey> outgoingKeys() {
    return originals((member, key) -> key.child() == member.oid());
  }

  /** The foreign keys that point at the members, without the copies that partitions get. */
  public List<Relation.ForeignKey> incomingKeys() {
    return originals((member, key) -> key.parent() == member.oid());
  }

  private List<Relation.ForeignKey> originals(BiPredicate<Relation, Relation.ForeignKey> test) {
    Map<Long, Relation.ForeignKey> keys = new TreeMap<>();
    for (Relation member : members) {
      member.foreignKeys().stream()
          .filter(key -> test.test(member, key))
          .forEach(key -> keys.put(key.oid(), key));
    }
    return keys.values().stream().filter(key -> !keys.containsKey(key.original())).toList();
  }
}
