package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Row-by-row jobs beside the same in PL/pgSQL, each in a JVM of its own with a small heap. */
public final class JobSpeed implements Suite {
  private static final int ROWS = 10_000;
  private static final int ROUNDS = 5;
  private static final int LARGE_ROUNDS = 3;
  private static final double MOST_TRIPS = 0.2;
  private static final double MOST_GROWTH = 12;

  /** A job, and how many times its peer's time it may take. */
  private record Case(String job, String isolation, double target) {}

  private static final List<Case> CASES =
      List.of(
          new Case("month-end", "RC", 1.5),
          new Case("month-end", "RR", 1.5),
          new Case("number-orders", "RC", 1.2),
          new Case("reprice", "RC", 1.2),
          new Case("rate-usage", "RC", 1.5),
          new Case("allocate-stock", "RC", 1.5));

  /**
   * Takes a job, a server and an isolation level. Prints round trips, both times, and Rowhold's for
   * ten times the rows.
   */
  public static void main(String[] arguments) throws Exception {
    Workload job = new Workload(arguments[0], arguments[1]);
    Workload.Way rowhold =
        new Workload.Way(
            List.of("rowhold"),
            "dialect=portable&isolation=" + arguments[2],
            Workload.Program.CALL);
    // This run is also the only one that warms Java up.
    System.out.println(job.roundTrips(rowhold, ROWS));
    List<Workload.Run> ours = new ArrayList<>();
    List<Workload.Run> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(job.run(rowhold, ROWS));
      theirs.add(job.run(Workload.Way.PLPGSQL, ROWS));
    }
    Workload.Run.requireSameData(Stream.concat(ours.stream(), theirs.stream()).toList());
    List<Workload.Run> large = new ArrayList<>();
    for (int round = 0; round < LARGE_ROUNDS; round++) {
      large.add(job.run(rowhold, 10 * ROWS));
    }
    Stream.of(ours, theirs, large).map(Workload.Run::medianMillis).forEach(System.out::println);
  }

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    for (Case each : CASES) {
      double[] figures =
          SmallHeap.run(JobSpeed.class, 4, each.job, postgres.locator("postgres"), each.isolation);
      report.figure(each.job + " under " + each.isolation + ", 10,000 rows", figures[1], "ms");
      report.figure("  in PL/pgSQL", figures[2], "ms");
      report.atMost("  against PL/pgSQL", figures[1] / figures[2], "times the time", each.target);
      report.atMost("  round trips", 100 * figures[0] / ROWS, "for 100 rows", 100 * MOST_TRIPS);
      report.atMost("  ten times the rows", figures[3] / figures[1], "times the time", MOST_GROWTH);
    }
  }
}
