package io.rowhold.internal.engine;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.QualifiedName;

/**
 * Names one definition of a counter. A copy of a schema has the same numbers under another name.
 *
 * @param id new at each CREATE and ALTER, and random so that environments can share a store
 * @param origin the id that CREATE gave it, under which its voids and its chain are kept
 */
public record CounterKey(long id, long origin, QualifiedName name) {
  public String schemaText() {
    return requireNonNull(name.schema()).folded();
  }

  public String nameText() {
    return name.name().folded();
  }
}
