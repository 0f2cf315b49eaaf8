package io.rowhold.internal.feature.procedure;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A statement of a block, tied to the variables of one run. */
@FunctionalInterface
interface Action {
  /** Null unless control is on its way out of the statement. */
  @Nullable Jump run() throws SQLException;

  /**
   * A LEAVE, an ITERATE or the end of an EXIT handler.
   *
   * @param target a label, or the handlers of the block that is left
   */
  record Jump(Object target, boolean iterates) {}
}
