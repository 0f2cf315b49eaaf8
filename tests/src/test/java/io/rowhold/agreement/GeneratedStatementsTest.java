package io.rowhold.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Trial;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;

/**
 * Runs generated queries and writes on both engines. {@code -Drowhold.statements=N} sets how many,
 * and {@code -Drowhold.seed=N -Drowhold.statements=1} replays one round.
 */
@Trial
class GeneratedStatementsTest {
  private static final long FIRST_SEED = Long.getLong("rowhold.seed", 1);
  private static final int STATEMENTS =
      Integer.getInteger("rowhold.statements", Length.of(2_000, 1_000_000));

  /** Fewer say little about a share. */
  private static final int SAMPLE = 2_000;

  private static final int ROUNDS_PER_REPORT = 20;
  private static final int ROUNDS_AHEAD = 12;

  @OnPostgres
  @Timeout(value = 3, unit = TimeUnit.HOURS)
  void theEnginesGiveTheSameAnswerOrOneRefuses(Environments environments) throws Exception {
    List<Lane> lanes = List.of(new Lane(environments), new Lane(environments));
    Queue<Future<Lane.Played>> pending = new ArrayDeque<>();
    long nextSeed = FIRST_SEED;
    Tally tally = new Tally();
    long startMillis = System.currentTimeMillis();
    for (long seed = FIRST_SEED; tally.statements() < STATEMENTS; seed++) {
      while (pending.size() < ROUNDS_AHEAD
          && tally.statements() + pending.size() * Round.STEPS < STATEMENTS) {
        pending.add(lanes.get(Math.floorMod(nextSeed, lanes.size())).play(nextSeed++));
      }
      Lane.Played played = pending.remove().get();
      tally.add(played.round(), played.embedded(), played.postgres());
      if ((seed - FIRST_SEED + 1) % ROUNDS_PER_REPORT == 0) {
        System.out.printf(
            "Seeds %d to %d, in %d s, %s%n",
            FIRST_SEED, seed, (System.currentTimeMillis() - startMillis) / 1000, tally.summary());
      }
    }
    System.out.printf(
        "From seed %d, in %d ms, %s%n",
        FIRST_SEED, System.currentTimeMillis() - startMillis, tally);

    assertThat(tally.shortestDifferences())
        .withFailMessage(() -> String.join("\n", tally.shortestDifferences()))
        .isEmpty();
    if (tally.statements() >= SAMPLE) {
      assertThat(tally.refused()).as("refused").isLessThan(tally.statements() / 50);
      assertThat(tally.withRows()).as("with rows").isGreaterThan(tally.statements() / 3);
      assertThat(tally.severalFaults()).as("different faults").isLessThan(tally.statements() / 200);
    }
  }
}
