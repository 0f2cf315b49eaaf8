package io.rowhold.internal.feature.queue;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.runtime.environment.SideConnections;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Wakes the consumers of one environment that wait in this process. It exists only while one does.
 */
final class Doorbell implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Doorbell.class.getName());
  private static final Map<String, Doorbell> BY_ENVIRONMENT = new ConcurrentHashMap<>();

  private final String environment;
  private final Map<String, Long> ringsByQueue = new HashMap<>();
  private long ringsForAll;
  private final AtomicInteger waiters = new AtomicInteger();
  private boolean listening;

  private Doorbell(String environment) {
    this.environment = environment;
  }

  /** The caller closes it. */
  static Doorbell join(Environment environment) {
    return requireNonNull(
        BY_ENVIRONMENT.compute(
            environment.toString(),
            (key, known) -> {
              Doorbell bell = known == null ? new Doorbell(key) : known;
              bell.waiters.incrementAndGet();
              return bell;
            }));
  }

  /** A null queue stands for all. */
  static void ring(Environment environment, @Nullable String queue) {
    Doorbell bell = BY_ENVIRONMENT.isEmpty() ? null : BY_ENVIRONMENT.get(environment.toString());
    if (bell != null) {
      bell.ring(queue);
    }
  }

  /** Grows at each ring for the queue. */
  synchronized long rings(String queue) {
    return ringsForAll + ringsByQueue.getOrDefault(queue, 0L);
  }

  /** Whether it has rung since it gave that count. It may return before the time is over. */
  synchronized boolean await(String queue, long count, Duration limit) throws SQLException {
    try {
      if (rings(queue) == count) {
        TimeUnit.NANOSECONDS.timedWait(this, limit.toNanos());
      }
      return rings(queue) != count;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.CANCELLED.error("The thread was interrupted while it waited for a row.", e);
    }
  }

  /** Makes the commits of other processes ring it too. */
  synchronized void listenThrough(Connection connection) {
    if (!listening) {
      listening = true;
      Thread thread = new Thread(() -> listen(connection), "rowhold-queue-listener");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public void close() {
    BY_ENVIRONMENT.compute(
        environment, (key, self) -> waiters.decrementAndGet() == 0 ? null : self);
  }

  private synchronized void ring(@Nullable String queue) {
    if (queue == null) {
      ringsForAll++;
    } else {
      ringsByQueue.merge(queue, 1L, Long::sum);
    }
    notifyAll();
  }

  private void listen(Connection sponsor) {
    try {
      sponsor
          .sides()
          .use(
              sponsor.environment(),
              sponsor.credentials(),
              SideConnections.Purpose.LISTENING,
              waited -> {},
              side -> {
                side.queues().listen(() -> waiters.get() > 0, this::ring);
                return true;
              });
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "Can't listen for rows in " + environment, e);
      synchronized (this) {
        listening = false;
      }
    }
  }
}
