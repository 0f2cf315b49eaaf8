package io.rowhold.internal.support.thread;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** An interrupt may end a wait for a row or its lock, but not Rowhold's own short waits. */
public final class Interrupts {
  private Interrupts() {}

  /**
   * Waits for a lock at most so long. The thread is interrupted afterwards if it was before, or
   * meanwhile.
   */
  public static boolean tryLock(Lock lock, long limitMillis) {
    boolean interrupted = Thread.interrupted();
    try {
      return lock.tryLock(limitMillis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
