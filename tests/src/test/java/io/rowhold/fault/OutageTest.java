package io.rowhold.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Length;
import io.rowhold.testing.Trial;
import io.rowhold.testing.postgres.Relay;
import io.rowhold.testing.postgres.TestPostgres;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** PostgreSQL goes away, in each way that it can, under clerks at work. */
@Trial
class OutageTest {
  private static final long SEED = Long.getLong("rowhold.seed", 9);
  private static final int OUTAGES = Length.of(3, 300);
  private static final int CLERKS = Length.of(3, 8);

  private static final String END_BACKENDS =
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE 'rowhold%'";

  @Test
  void eachTransactionIsWholeOrAbsentAsItsConditionSays() throws Exception {
    System.out.println("Seed " + SEED);
    Random random = new Random(SEED);
    Receipts receipts = new Receipts();
    AtomicInteger tokens = new AtomicInteger();
    try (TestPostgres server = TestPostgres.startThrowaway("fsync=" + Length.of("off", "on"))) {
      String locator = server.locator("postgres");
      Books.create(locator, 10);
      try (Relay relay = new Relay(locator);
          Office office =
              new Office(
                  relay.locator(),
                  CLERKS,
                  SEED,
                  tokens::incrementAndGet,
                  report -> report.addTo(receipts))) {
        for (int outage = 0; outage < OUTAGES; outage++) {
          office.awaitProgress();
          Thread.sleep(random.nextInt(Length.of(50, 500)));
          switch (outage % 3) {
            case 0 -> server.crash();
            case 1 -> relay.breakAll();
            default -> server.execute(END_BACKENDS);
          }
        }
        office.awaitProgress();
      }
      Audit.check(locator, receipts);
    }
    System.out.println(OUTAGES + " outages: " + receipts);
    assertThat(receipts.conditions()).containsAnyElementsOf(Clerk.LOSSES);
  }
}
