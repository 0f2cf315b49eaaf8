package io.rowhold.internal.feature.procedure.blocks;

import java.sql.SQLException;

/** An action of a routine, ready for a pass. */
interface Operation {
  Operation FOR_ROUTINE =
      pass -> {
        throw Halt.forRoutine();
      };

  /**
   * Does it, and makes no round trip.
   *
   * @throws SQLException the error that the engine would give
   */
  void run(Pass pass) throws Halt, SQLException;
}
