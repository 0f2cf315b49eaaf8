package io.rowhold.internal.support.observe;

import java.util.concurrent.atomic.LongAdder;

/** The sums of one topic's reports. */
public final class Totals {
  private final LongAdder count = new LongAdder();
  private final LongAdder failures = new LongAdder();
  private final LongAdder amount = new LongAdder();
  private final LongAdder nanos = new LongAdder();

  Totals() {}

  public long count() {
    return count.sum();
  }

  public long failures() {
    return failures.sum();
  }

  /** The rows, or the numbers that were drawn. */
  public long amount() {
    return amount.sum();
  }

  public double seconds() {
    return nanos.sum() / 1e9;
  }

  void add(Report report) {
    count.increment();
    if (report.state() != null) {
      failures.increment();
    }
    if (report.amount() > 0) {
      amount.add(report.amount());
    }
    if (report.nanos() > 0) {
      nanos.add(report.nanos());
    }
  }
}
