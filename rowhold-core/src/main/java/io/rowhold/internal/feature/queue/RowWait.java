package io.rowhold.internal.feature.queue;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.observe.Observe;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** One wait for a row of a queue. It holds no lock, and keeps to the connection's timeout. */
final class RowWait implements AutoCloseable {
  /** No engine tells of a rollback in another process, which puts a row back. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  /** A busy queue is refilled sooner, and a listener would only slow its producers. */
  private static final Duration BEFORE_LISTENING = Duration.ofMillis(30);

  /**
   * Where rows come faster than this, a look at each ring would mostly find that another was first.
   */
  private static final Duration LEAST_BETWEEN_LOOKS = Duration.ofMillis(2);

  private static final Duration BETWEEN_CANCEL_CHECKS = Duration.ofMillis(25);

  private final Connection connection;
  private final Table queue;
  private final String name;
  private final Doorbell bell;
  private final long startNanos = System.nanoTime();
  private long rings;
  private long lookedAtNanos = startNanos;

  /** The caller looks once more before it waits, so that no ring is missed. */
  RowWait(Connection connection, Table queue) {
    this.connection = connection;
    this.queue = queue;
    this.name = queue.name().name().folded();
    pause();
    this.bell = Doorbell.join(connection.environment());
    this.rings = bell.rings(name);
  }

  /** Returns when it is worth looking again. */
  void await() throws SQLException {
    Duration timeout = connection.settings().timeout();
    Duration nextLook = waited().plus(BETWEEN_LOOKS);
    boolean rung = false;
    while (!rung && waited().compareTo(nextLook) < 0) {
      connection.caller().cancellation().check();
      if (timeout != null && waited().compareTo(timeout) >= 0) {
        timeOut();
      }
      boolean early = waited().compareTo(BEFORE_LISTENING) < 0;
      if (!early) {
        bell.listenThrough(connection);
      }
      rung =
          bell.await(name, rings, early ? BEFORE_LISTENING.minus(waited()) : BETWEEN_CANCEL_CHECKS);
    }
    pause();
    rings = bell.rings(name);
  }

  @Override
  public void close() {
    bell.close();
    Observe.waited("a row of the queue " + queue.name(), "", waited());
  }

  /** Fails as a statement, so that the transaction's rule for timeouts applies. */
  private void timeOut() throws SQLException {
    connection.atomically(
        () -> {
          throw Condition.TIMED_OUT.error(
              "The wait for a row of the queue "
                  + queue.name()
                  + " timed out. Try again, or raise USER TIMEOUT.");
        });
  }

  private void pause() {
    LockSupport.parkNanos(lookedAtNanos + LEAST_BETWEEN_LOOKS.toNanos() - System.nanoTime());
    lookedAtNanos = System.nanoTime();
  }

  private Duration waited() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
