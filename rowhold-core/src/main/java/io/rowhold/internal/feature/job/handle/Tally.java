package io.rowhold.internal.feature.job.handle;

/** How far a job has come. The workers of one start share it, and any thread may use it. */
public final class Tally {
  /**
   * The counts at one moment.
   *
   * @param done over all runs, without those that were skipped
   * @param taken by this start, done or skipped
   */
  public record Counts(
      long total, long done, long skipped, long taken, int retries, boolean finished) {}

  private Counts counts = new Counts(0, 0, 0, 0, 0, false);
  private volatile boolean stopping;

  public synchronized Counts counts() {
    return counts;
  }

  public void stop() {
    stopping = true;
  }

  public boolean isStopping() {
    return stopping;
  }

  /** Notes what is stored of all runs. Workers may report out of turn, so no count goes back. */
  public synchronized void stored(long total, long done, long skipped, long newlyTaken) {
    counts =
        new Counts(
            total,
            Math.max(done, counts.done),
            Math.max(skipped, counts.skipped),
            counts.taken + newlyTaken,
            counts.retries,
            counts.finished);
  }

  public synchronized void retried() {
    counts =
        new Counts(
            counts.total,
            counts.done,
            counts.skipped,
            counts.taken,
            counts.retries + 1,
            counts.finished);
  }

  public synchronized void finished() {
    counts =
        new Counts(counts.total, counts.done, counts.skipped, counts.taken, counts.retries, true);
  }
}
