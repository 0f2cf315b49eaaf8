package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import java.util.Set;

/** Something that the server may do, whose consequences are still to be followed. */
sealed interface Step {
  /** Code reads a relation. */
  record Read(long relation) implements Step {}

  /** Code or a cascade writes any columns of a relation. */
  record Write(long relation, SideEffects.Event event, boolean mayUseDefaults) implements Step {}

  /** The functions are called. */
  record Calls(Set<Long> functions) implements Step {}

  /** A value is converted to a type. */
  record Conversion(long type, boolean mayUseDefault) implements Step {}
}
