package io.rowhold.benchmark;

import io.rowhold.benchmark.Workload.Run;
import io.rowhold.benchmark.Workload.Way;
import io.rowhold.benchmark.monthend.InJdbc;
import io.rowhold.benchmark.monthend.InJobApi;
import io.rowhold.benchmark.monthend.InSpringBatch;
import io.rowhold.testing.postgres.TestPostgres;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The job {@code month-end} in Java: in plain JDBC, in the job API and in Spring Batch. */
public final class JavaJobSpeed implements Suite {
  private static final int ROWS = 10_000;
  private static final int ROUNDS = 3;

  /** With 2% failing, larger chunks all fail, and are then written one row a transaction. */
  private static final int SMALL_CHUNK = 10;

  @SuppressWarnings("ImmutableEnumChecker") // A way holds an unchangeable list and a lambda.
  private enum Entry {
    PGJDBC("a keyed loop through pgjdbc", "", InJdbc::keyed, "counter"),
    BY_HAND("the same with a hand-written counter", "", InJdbc::keyedAndNumberedByHand, "series"),
    NATIVE("a positioned loop, native dialect", "dialect=native", InJdbc::positioned, "counter"),
    PORTABLE("the same, portable dialect", "dialect=portable", InJdbc::positioned, "counter"),
    JOB("the job API", "dialect=native", InJobApi::run, "counter"),
    SPRING("Spring Batch", "", connection -> InSpringBatch.run(connection, SMALL_CHUNK), "series"),
    JOB_CLEAN("the job API, no row fails", "dialect=native", InJobApi::run, "counter", "mend"),
    SPRING_CLEAN(
        "Spring Batch, no row fails, chunks of 1,000",
        "",
        connection -> InSpringBatch.run(connection, 1_000),
        "series",
        "mend");

    private final String title;
    private final Way way;

    Entry(String title, String options, Workload.Program program, String... files) {
      this.title = title;
      this.way = new Way(List.of(files), options, program);
    }
  }

  /** Takes a server and an entry, and prints the time of this JVM's first run. */
  public static void main(String[] arguments) throws Exception {
    quietSpring();
    System.out.println(
        new Workload("month-end", arguments[0])
            .run(Entry.valueOf(arguments[1]).way, ROWS)
            .millis());
  }

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    quietSpring();
    Workload workload = new Workload("month-end", postgres.locator("postgres"));
    Map<Entry, Double> first = new EnumMap<>(Entry.class);
    for (Entry entry : Entry.values()) {
      first.put(entry, SmallHeap.run(JavaJobSpeed.class, 1, workload.server(), entry)[0]);
    }
    for (Entry entry : List.of(Entry.PGJDBC, Entry.NATIVE, Entry.PORTABLE, Entry.JOB)) {
      report.figure(
          entry.title, workload.roundTrips(entry.way, ROWS) / (double) ROWS, "trips a row");
    }
    compare("warm", warm(workload), report, true);
    compare("first pass", first, report, false);
  }

  private static Map<Entry, Double> warm(Workload workload) throws Exception {
    workload.run(Entry.SPRING.way, ROWS);
    Map<Entry, List<Run>> runs = new EnumMap<>(Entry.class);
    for (int round = 0; round < ROUNDS; round++) {
      for (Entry entry : Entry.values()) {
        runs.computeIfAbsent(entry, unused -> new ArrayList<>()).add(workload.run(entry.way, ROWS));
      }
    }
    Map<Entry, Double> millis = new EnumMap<>(Entry.class);
    Map<Boolean, List<Run>> byData = new HashMap<>();
    runs.forEach(
        (entry, its) -> {
          millis.put(entry, Run.medianMillis(its));
          byData
              .computeIfAbsent(entry.way.files().contains("mend"), unused -> new ArrayList<>())
              .addAll(its);
        });
    byData.values().forEach(Run::requireSameData);
    return millis;
  }

  private static void compare(
      String when, Map<Entry, Double> millis, Report report, boolean hasTargets) {
    millis.forEach((entry, time) -> report.figure(when + ": " + entry.title, time, "ms"));
    Report judge = hasTargets ? report : report.withoutTargets();
    for (Entry loop : List.of(Entry.NATIVE, Entry.PORTABLE)) {
      judge.atMost(
          "  " + loop.title + ", against pgjdbc",
          ratio(millis, loop, Entry.PGJDBC),
          "times the time",
          1.1);
    }
    judge.atLeast(
        "  the job API, against pgjdbc",
        ratio(millis, Entry.PGJDBC, Entry.JOB),
        "times as fast",
        4);
    report.figure(
        "  against the loop with a hand-written counter",
        ratio(millis, Entry.BY_HAND, Entry.JOB),
        "times as fast");
    judge.atLeast(
        "  against Spring Batch", ratio(millis, Entry.SPRING, Entry.JOB), "times as fast", 1.5);
    report.figure(
        "  where no row fails",
        ratio(millis, Entry.SPRING_CLEAN, Entry.JOB_CLEAN),
        "times as fast");
  }

  private static double ratio(Map<Entry, Double> millis, Entry one, Entry other) {
    return millis.getOrDefault(one, Double.NaN) / millis.getOrDefault(other, Double.NaN);
  }

  private static void quietSpring() {
    Logger.getLogger("").setLevel(Level.WARNING);
  }
}
