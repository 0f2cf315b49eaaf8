package io.rowhold.internal.feature.procedure.translate;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Something of the interpreter's that a routine keeps in slots during a call. */
public interface Link {
  /** False once the translation no longer fits it. */
  default boolean holds() {
    return true;
  }

  /** Called inside the statement, before each call. */
  default void load(@Nullable Object[] values) throws SQLException {}

  /** Called between statements, after each call whose work stands. */
  default void store(@Nullable Object[] values) throws SQLException {}
}
