package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lets another thread, or a time limit, end one statement's work and never anything after it. */
final class Interruption {
  private static final int TRIES = 100;
  private static final int PAUSE_MILLIS = 10;

  interface Work<T extends @Nullable Object> {
    T run() throws SQLException;
  }

  private final SessionRuntime session;
  private long turn;
  private boolean running;
  private volatile boolean cancelled;
  private volatile boolean timedOut;

  Interruption(SessionRuntime session) {
    this.session = session;
  }

  /** Runs work that {@link #cancel} may end. A limit of 0 is none. */
  <T extends @Nullable Object> T allow(int limitSeconds, Work<T> work) throws SQLException {
    long thisTurn = start();
    Future<?> alarm =
        limitSeconds == 0 ? null : Alarms.set(limitSeconds, () -> interrupt(thisTurn, true));
    try {
      return work.run();
    } catch (SQLException e) {
      // Not a SQLTimeoutException, on which a pool would close the connection.
      throw timedOut && Condition.CANCELLED.is(e) && !(e instanceof BatchUpdateException)
          ? Condition.reworded(
              e, "The query timeout of " + limitSeconds + " s has passed. " + e.getMessage())
          : e;
    } finally {
      finish();
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
  }

  /** Called between the requests of one piece of work, when the session has nothing to cancel. */
  void check() throws SQLException {
    if (cancelled) {
      throw Condition.CANCELLED.error("The statement was cancelled.");
    }
  }

  synchronized void cancel() {
    interrupt(turn, false);
  }

  private synchronized long start() {
    running = true;
    cancelled = false;
    timedOut = false;
    return ++turn;
  }

  private synchronized void finish() {
    running = false;
    if (cancelled) {
      notifyAll();
    }
  }

  /** Tries again, since the session ignores a cancel that comes just before a request. */
  private synchronized void interrupt(long wantedTurn, boolean byTimeout) {
    long start = System.nanoTime();
    while (running
        && turn == wantedTurn
        && System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos((long) TRIES * PAUSE_MILLIS)) {
      timedOut = byTimeout;
      cancelled = true;
      session.cancel();
      try {
        wait(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  /** Shared threads that exist only while a timeout is in use. */
  private static final class Alarms {
    private static final ScheduledThreadPoolExecutor CLOCK =
        new ScheduledThreadPoolExecutor(1, Alarms::thread);

    static {
      CLOCK.setRemoveOnCancelPolicy(true);
      CLOCK.setKeepAliveTime(5, TimeUnit.SECONDS);
      CLOCK.allowCoreThreadTimeOut(true);
    }

    /**
     * The action gets a thread of its own, so that a server slow to cancel delays no other alarm.
     */
    static Future<?> set(int seconds, Runnable action) {
      return CLOCK.schedule(() -> thread(action).start(), seconds, TimeUnit.SECONDS);
    }

    private static Thread thread(Runnable work) {
      Thread thread = new Thread(work, "rowhold-query-timeout");
      thread.setDaemon(true);
      return thread;
    }
  }
}
