package io.rowhold.internal.postgres.pipeline;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.postgresql.PGConnection;

/** Cancels the running call from another thread, and never a later one. */
final class Canceller {
  private static final System.Logger LOG = System.getLogger(Canceller.class.getName());
  private static final int MOST_REQUESTS = 20;
  private static final long PAUSE_MILLIS = 100;

  private final PGConnection connection;
  private final ReentrantLock lock = new ReentrantLock();
  private final java.util.concurrent.locks.Condition callEnded = lock.newCondition();
  private long callsEnded;
  private volatile boolean running;
  private volatile boolean requested;

  Canceller(PGConnection connection) {
    this.connection = connection;
  }

  void beginCall() {
    running = true;
  }

  /** Waits for a request that is on its way, which could otherwise hit the next call. */
  void endCall() {
    lock.lock();
    try {
      running = false;
      requested = false;
      callsEnded++;
      callEnded.signalAll();
    } finally {
      lock.unlock();
    }
  }

  boolean isRunning() {
    return running;
  }

  boolean isRequested() {
    return requested;
  }

  /** The server ignores a request that overtakes the statement, so it is repeated. */
  void cancel() {
    lock.lock();
    try {
      long call = callsEnded;
      for (int sent = 0; running && callsEnded == call && sent < MOST_REQUESTS; sent++) {
        requested = true;
        connection.cancelQuery();
        if (callEnded.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "The connection closed before it was cancelled", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      lock.unlock();
    }
  }
}
