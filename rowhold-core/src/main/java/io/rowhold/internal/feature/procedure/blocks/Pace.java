package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.routine.ArrayStatements;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How many turns a loop's next block may have, and whether to try one. It outlasts a translation.
 */
final class Pace {
  private static final int MOST_TURNS = 16_384;

  /** A shorter block takes longer than the routine. */
  private static final int FEWEST_TURNS = 32;

  private static final int LONGEST_REST = 256;

  /** How many times a block must fit into the engine's limit for a statement. */
  private static final int MARGIN = 16;

  private @Nullable Duration statementLimit;
  private int turns = MOST_TURNS;
  private int restingCalls;
  private int nextRest = 1;

  /** Asked once for each call. */
  boolean isResting() {
    return restingCalls-- > 0;
  }

  int turns(ArrayStatements engine) throws SQLException {
    if (statementLimit == null) {
      statementLimit = engine.statementLimit();
      turns = statementLimit.isZero() ? MOST_TURNS : 1;
    }
    return turns;
  }

  boolean isShort(long turnsDone) {
    return turnsDone < Math.min(FEWEST_TURNS, turns);
  }

  void failed() {
    restingCalls = nextRest - 1;
    nextRest = Math.min(2 * nextRest, LONGEST_REST);
  }

  void ranOutOfHeap() {
    turns = Math.max(1, turns / 8);
  }

  /** A statement for many turns must keep a limit that was set for one. */
  void succeeded(long turnsDone, Duration taken) {
    nextRest = Math.max(1, nextRest / 2);
    if (statementLimit != null && !statementLimit.isZero()) {
      long fitting = turnsDone * statementLimit.toNanos() / MARGIN / Math.max(1, taken.toNanos());
      turns = (int) Math.max(1, Math.min(Math.min(fitting, 4L * turns), MOST_TURNS));
    }
  }
}
