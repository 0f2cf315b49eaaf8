package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.sql.tree.Name;
import java.util.Set;

/** Something that the server may do, whose consequences are still to be followed. */
sealed interface Step {
  /** Code reads a relation. */
  record Read(long relation) implements Step {}

  /**
   * Code or a cascade writes any columns of a relation.
   *
   * @param filled the columns to which an INSERT is sure to give a value
   */
  record Write(long relation, SideEffects.Event event, boolean mayUseDefaults, Set<Name> filled)
      implements Step {
    Write(long relation, SideEffects.Event event, boolean mayUseDefaults) {
      this(relation, event, mayUseDefaults, Set.of());
    }
  }

  /** The functions are called. */
  record Calls(Set<Long> functions) implements Step {}

  /** A value is converted to a type. */
  record Conversion(long type, boolean mayUseDefault) implements Step {}
}
