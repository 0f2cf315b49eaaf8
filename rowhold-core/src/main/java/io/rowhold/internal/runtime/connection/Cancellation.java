package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Lets another thread end the request that a session is running. */
public final class Cancellation {
  private static final int TRIES = 40;
  private static final int PAUSE_MILLIS = 50;

  private final AtomicLong cancels = new AtomicLong();
  private long request;
  private boolean running;
  private volatile boolean requested;
  private @Nullable EngineConnection working;

  public synchronized void startRequest() {
    request++;
    running = true;
  }

  public synchronized void endRequest() {
    running = false;
    if (requested) {
      requested = false;
      notifyAll();
    }
  }

  /** Grows at each cancel, for work of many requests, between two of which it may fall. */
  public long cancels() {
    return cancels.get();
  }

  /** Fails if the request has been cancelled. Loops call it at each turn. */
  public void check() throws SQLException {
    if (requested) {
      throw Condition.CANCELLED.error("The statement was cancelled.");
    }
  }

  /**
   * An engine ignores a cancel that falls between two calls, so this tries until the request ends.
   */
  public synchronized void cancel() {
    cancels.incrementAndGet();
    long cancelled = request;
    for (int i = 0; i < TRIES && running && request == cancelled; i++) {
      requested = true;
      if (working != null) {
        working.cancel();
      }
      try {
        wait(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  /** Runs work that a cancel may break. Undoing and flushing stay outside, so that they finish. */
  <T> T allow(EngineConnection engine, Work<T> work) throws SQLException {
    EngineConnection outer = setWorking(engine);
    try {
      return work.run();
    } finally {
      setWorking(outer);
    }
  }

  /** Returns the engine that was at work before. */
  private synchronized @Nullable EngineConnection setWorking(@Nullable EngineConnection engine) {
    EngineConnection before = working;
    working = engine;
    return before;
  }
}
