package io.rowhold;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.job.handle.JobCode;
import io.rowhold.internal.feature.job.handle.JobDefinition;
import io.rowhold.internal.feature.job.handle.RowActions;
import io.rowhold.internal.feature.job.handle.Tally;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The threads of one start of a job. The caller's begins the job, and the others then join it. */
final class Crew {
  private final JobDefinition job;
  private final Tally tally;
  private final Job.Body body;
  private final Job.@Nullable Handler handler;
  private final Runnable listener;
  private final List<Thread> helpers = new ArrayList<>();

  /** The helpers that are waiting for a connection. It is its own lock. */
  private final Set<Thread> connecting = new HashSet<>();

  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

  Crew(
      JobDefinition job,
      Tally tally,
      Job.Body body,
      Job.@Nullable Handler handler,
      Runnable listener) {
    this.job = job;
    this.tally = tally;
    this.body = body;
    this.handler = handler;
    this.listener = listener;
  }

  /** The first failure stops all, and is thrown once they have ended. */
  void run(Session session, int helperCount, @Nullable DataSource source) throws SQLException {
    try {
      session.run(
          job,
          new Code(
              () -> {
                for (int i = 1; i <= helperCount; i++) {
                  Thread helper =
                      new Thread(() -> help(requireNonNull(source)), "rowhold-job-" + i);
                  helper.start();
                  helpers.add(helper);
                }
              }),
          tally);
    } catch (SQLException | RuntimeException | Error e) {
      failures.add(e);
    }
    tally.stop();
    synchronized (connecting) {
      connecting.forEach(Thread::interrupt);
    }
    awaitHelpers();
    Throwable first = failures.poll();
    if (first == null) {
      return;
    }
    failures.stream().filter(other -> !other.equals(first)).forEach(first::addSuppressed);
    if (first instanceof SQLException error) {
      throw error;
    } else if (first instanceof Error error) {
      throw error;
    }
    throw (RuntimeException) first;
  }

  private void help(DataSource source) {
    try (Connection connection = connect(source)) {
      if (connection != null && !tally.isStopping()) {
        connection.unwrap(Session.class).run(job.asHelper(), new Code(() -> {}), tally);
      }
    } catch (SQLException | RuntimeException | Error e) {
      // Its failure no longer matters if the others have done all.
      if (!tally.counts().finished()) {
        failures.add(e);
      }
      tally.stop();
    }
  }

  /**
   * Null if the job has ended first. A pool may wait for the very connection that the caller holds.
   */
  private @Nullable Connection connect(DataSource source) throws SQLException {
    synchronized (connecting) {
      connecting.add(Thread.currentThread());
    }
    try {
      return tally.isStopping() ? null : source.getConnection();
    } catch (SQLException | RuntimeException e) {
      if (tally.isStopping()) {
        return null;
      }
      throw e;
    } finally {
      synchronized (connecting) {
        connecting.remove(Thread.currentThread());
        Thread.interrupted();
      }
    }
  }

  private void awaitHelpers() {
    boolean interrupted = Thread.interrupted();
    for (Thread helper : helpers) {
      while (helper.isAlive()) {
        try {
          helper.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The program's code, for one worker. */
  private final class Code implements JobCode {
    private final Runnable begun;
    private final JobOutput.Results results = new JobOutput.Results();

    Code(Runnable begun) {
      this.begun = begun;
    }

    @Override
    public void body(Found row, RowActions actions) throws Exception {
      body.run(results.rows(row).get(0), new JobOutput(actions, results));
    }

    @Override
    public void handler(Found row, SQLException error, RowActions actions) throws Exception {
      requireNonNull(handler)
          .handle(results.rows(row).get(0), error, new JobOutput(actions, results));
    }

    @Override
    public void begun() {
      begun.run();
    }

    @Override
    public void progress() {
      synchronized (Crew.this) {
        listener.run();
      }
    }
  }
}
