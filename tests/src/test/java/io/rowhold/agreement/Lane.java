package io.rowhold.agreement;

import io.rowhold.testing.Environments;
import io.rowhold.testing.TestEngine;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Plays rounds on both engines, one after another, in a thread and environments of its own. */
final class Lane {
  /** A round, and each engine's answers. */
  record Played(Round round, List<Answer> embedded, List<Answer> postgres) {}

  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Player embedded;
  private final Player postgres;

  Lane(Environments environments) {
    embedded = new Player(environments, TestEngine.EMBEDDED);
    postgres = new Player(environments, TestEngine.POSTGRESQL);
    environments.closeLater(thread::shutdownNow);
  }

  Future<Played> play(long seed) {
    return thread.submit(
        () -> {
          Round round = Round.generate(seed);
          return new Played(round, embedded.play(round), postgres.play(round));
        });
  }
}
