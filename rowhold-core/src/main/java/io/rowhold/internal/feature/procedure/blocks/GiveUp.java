package io.rowhold.internal.feature.procedure.blocks;

import java.sql.SQLException;

/** Undoes a block that may not give what its turns would, one by one. No program sees it. */
class GiveUp extends SQLException {
  private static final long serialVersionUID = 1;

  GiveUp(String reason) {
    super(reason, "40000");
  }

  static void when(boolean inDoubt, String reason) throws GiveUp {
    if (inDoubt) {
      throw new GiveUp(reason);
    }
  }
}
