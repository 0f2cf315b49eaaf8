package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.feature.procedure.translate.Remark;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.support.observe.Observe;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tries the calls of one translated loop as blocks, and less often the more they have failed. */
public final class Blocks {

  private final Translation translation;
  private final Workplace place;
  private final String subject;
  private final boolean forced;
  private final Pace pace;
  private boolean planned;
  private @Nullable BlockPlan plan;

  /**
   * If they are forced, it tries each call. It takes over what an earlier translation has learnt.
   */
  public Blocks(
      Translation translation,
      Workplace place,
      String subject,
      boolean forced,
      @Nullable Blocks earlier) {
    this.translation = translation;
    this.place = place;
    this.subject = subject;
    this.forced = forced;
    this.pace = earlier == null ? new Pace() : earlier.pace;
  }

  /** What keeps a loop from running in blocks, if anything does. Call it inside a statement. */
  public static Optional<Remark> obstacle(Translation translation, Workplace place)
      throws SQLException {
    try {
      new BlockPlan(translation, place);
      return Optional.empty();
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
    if ((planned && plan == null) || (!forced && pace.isResting())) {
      return null;
    }
    long started = System.nanoTime();
    long[] last = {Long.MAX_VALUE};
    Routines.Result result = attempt(values, fed, last);
    if (result == null && last[0] < Long.MAX_VALUE) {
      result = attempt(values, fed, last);
    }
    if (result == null || isCutShort(result)) {
      pace.failed();
    } else {
      pace.succeeded(result.checkpoints(), Duration.ofNanos(System.nanoTime() - started));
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
              Block block = new Block(plan(), fed, pace.turns(place.engine().arrays()));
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
                pace.ranOutOfHeap();
              }
              Observe.retry("block", subject, error);
              return true;
            })
        .orElse(null);
  }

  /** Whether it has ended after a few turns, though it had rows for more. */
  private boolean isCutShort(Routines.Result result) {
    return pace.isShort(result.checkpoints())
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
}
