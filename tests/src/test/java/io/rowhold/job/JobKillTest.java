package io.rowhold.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Job;
import io.rowhold.Session;
import io.rowhold.testing.Dice;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jvm;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Trial;
import java.io.IOException;
import java.util.List;

/** Two processes share a job, and are killed again and again. */
@Trial
class JobKillTest {
  private static final long SEED = Long.getLong("rowhold.seed", 1);
  private static final int KILLS = Integer.getInteger("rowhold.kills", Length.of(3, 100));
  private static final int ROWS_PER_COMMIT = 60;

  /** More than both workers can do between two kills. */
  private static final int ACCOUNTS = KILLS * ROWS_PER_COMMIT * 8;

  /**
   * Reports each commit. It waits for leave to begin the next transaction's writes, so that no kill
   * comes too late.
   */
  public static void main(String[] arguments) throws Exception {
    try (Session session = Session.open()) {
      session.connect(arguments[0]);
      Shop.job(session)
          .commitEvery(ROWS_PER_COMMIT)
          .skipLimit(ACCOUNTS * 1_000L)
          .shared()
          .run(
              (row, out) -> {
                if (row.getInt("id") % ROWS_PER_COMMIT == 0) {
                  System.out.println("ready");
                  if (System.in.read() < 0) {
                    Runtime.getRuntime().halt(1);
                  }
                }
                Shop.BILLING.run(row, out);
              });
    }
  }

  @OnPostgres
  void eachRowIsBilledOnceAndNoNumberIsMissing(Environments environments) throws Exception {
    Shop shop = Shop.of(environments, ACCOUNTS);
    Dice dice = new Dice(SEED);
    Process[] workers = {start(shop), start(shop)};
    try {
      for (int kill = 0; kill < KILLS; kill++) {
        for (int round = dice.between(2, 3); round > 0; round--) {
          for (Process worker : workers) {
            assertThat(worker.inputReader().readLine()).isEqualTo("ready");
          }
          for (Process worker : workers) {
            worker.getOutputStream().write('\n');
            worker.getOutputStream().flush();
          }
        }
        Thread.sleep(dice.between(0, 60));
        int victim = dice.between(0, 1);
        workers[victim].destroyForcibly().waitFor();
        workers[victim] = start(shop);
      }
    } finally {
      for (Process worker : workers) {
        worker.destroyForcibly().waitFor();
      }
    }
    Job.Summary rest = shop.job().commitEvery(1_000).skipLimit(ACCOUNTS).shared().run(Shop.BILLING);

    System.out.println(
        "Seed "
            + SEED
            + ", "
            + KILLS
            + " kills; "
            + rest
            + ", of which "
            + rest.taken()
            + " after the last");
    assertThat(rest.taken()).isBetween(1L, ACCOUNTS - (long) KILLS * ROWS_PER_COMMIT);
    shop.assertBilledUpTo(ACCOUNTS);
    assertThat(shop.runs())
        .filteredOn(run -> run.startsWith("lost"))
        .hasSizeGreaterThanOrEqualTo(KILLS);
  }

  private static Process start(Shop shop) throws IOException {
    return Jvm.running(JobKillTest.class, List.of(shop.locator()), "-XX:+UseSerialGC", "-Xmx96m")
        .redirectErrorStream(true)
        .start();
  }
}
