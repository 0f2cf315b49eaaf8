package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.feature.procedure.translate.Remark;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tries the calls of one translated loop as blocks, and less often the more they have failed. */
public final class Blocks {
  private static final System.Logger LOG = System.getLogger(Blocks.class.getName());
  private static final int MOST_TURNS = 16_384;

  /** A shorter block takes longer than the routine. */
  private static final int FEWEST_TURNS = 32;

  private static final int LONGEST_REST = 256;

  /**
   * How many times a block must fit into the engine's limit for a statement, for the next to be
   * larger.
   */
  private static final int MARGIN = 16;

  private final Translation translation;
  private final Workplace place;
  private final boolean forced;
  private final Pace pace;
  private boolean planned;
  private @Nullable BlockPlan plan;

  /** What outlasts a translation. */
  private static final class Pace {
    @Nullable Duration statementLimit;
    int turns = MOST_TURNS;
    int resting;
    int nextRest = 1;
  }

  /**
   * If they are forced, it tries each call. It takes over what an earlier translation has learnt.
   */
  public Blocks(
      Translation translation, Workplace place, boolean forced, @Nullable Blocks earlier) {
    this.translation = translation;
    this.place = place;
    this.forced = forced;
    this.pace = earlier == null ? new Pace() : earlier.pace;
  }

  /** What keeps a loop from running in blocks, if anything does. Call it inside a statement. */
  public static Optional<Remark> obstacle(Translation translation, Workplace place)
      throws SQLException {
    try {
      return Optional.of(new BlockPlan(translation, place)).flatMap(possible -> Optional.empty());
    } catch (Dependence found) {
      return Optional.of(found.remark());
    }
  }

  /**
   * Does what a call of the routine would, though it may stop at another checkpoint. Call it inside
   * a statement that waits for no lock.
   *
   * @return null if it has done nothing, and the routine is to be called
   */
  public Routines.@Nullable Result run(
      @Nullable Object[] values, List<List<@Nullable Object[]>> fed) throws SQLException {
    if ((planned && plan == null) || (!forced && pace.resting-- > 0)) {
      return null;
    }
    long started = System.nanoTime();
    long[] last = {Long.MAX_VALUE};
    Routines.Result result = attempt(values, fed, last);
    if (result == null && last[0] < Long.MAX_VALUE) {
      result = attempt(values, fed, last);
    }
    if (result == null || isCutShort(result)) {
      pace.resting = pace.nextRest - 1;
      pace.nextRest = Math.min(2 * pace.nextRest, LONGEST_REST);
    } else {
      pace.nextRest = Math.max(1, pace.nextRest / 2);
      fitIntoLimit(result.checkpoints(), Duration.ofNanos(System.nanoTime() - started));
    }
    return result;
  }

  /**
   * A block that has locked rows which it then didn't come to is undone, and sets the last
   * checkpoint.
   */
  private Routines.@Nullable Result attempt(
      @Nullable Object[] values, List<List<@Nullable Object[]>> fed, long[] last)
      throws SQLException {
    return place
        .connection()
        .transaction()
        .attempt(
            () -> {
              Block block = new Block(plan(), fed, firstTurns());
              Routines.Result result = block.explore(values, last[0]);
              if (last[0] == Long.MAX_VALUE
                  && block.hasLockedAhead()
                  && !translation.endsTransaction(result.exit())) {
                last[0] = block.furthestNeeded();
                throw new GiveUp("it has locked rows that it doesn't come to");
              }
              block.write();
              return result;
            },
            error -> {
              if (error instanceof Question.TooManyRows) {
                pace.turns = Math.max(1, pace.turns / 8);
              }
              LOG.log(System.Logger.Level.DEBUG, "A block is left to the routine", error);
              return true;
            })
        .orElse(null);
  }

  /** Whether it has ended after a few turns, though it had rows for more. */
  private boolean isCutShort(Routines.Result result) {
    return result.checkpoints() < Math.min(FEWEST_TURNS, pace.turns)
        && (!translation.pausesAt(result.exit())
            || translation.routine().fed().stream()
                .noneMatch(
                    rows ->
                        Objects.equals(
                            result.values()[rows.taken().index()],
                            result.values()[rows.size().index()])));
  }

  private BlockPlan plan() throws SQLException {
    try {
      plan = plan == null ? new BlockPlan(translation, place) : plan;
      return plan;
    } catch (Dependence found) {
      throw new GiveUp(found.remark().toString());
    } finally {
      planned = true;
    }
  }

  private int firstTurns() throws SQLException {
    if (pace.statementLimit == null) {
      pace.statementLimit = place.engine().arrays().statementLimit();
      pace.turns = pace.statementLimit.isZero() ? MOST_TURNS : 1;
    }
    return pace.turns;
  }

  /** A statement for many turns must keep a limit that was set for one. */
  private void fitIntoLimit(long turns, Duration taken) {
    Duration limit = requireNonNull(pace.statementLimit);
    if (!limit.isZero()) {
      long fitting = turns * limit.toNanos() / MARGIN / Math.max(1, taken.toNanos());
      pace.turns = (int) Math.max(1, Math.min(Math.min(fitting, 4L * pace.turns), MOST_TURNS));
    }
  }
}
