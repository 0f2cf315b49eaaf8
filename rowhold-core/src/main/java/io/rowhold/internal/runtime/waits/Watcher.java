package io.rowhold.internal.runtime.waits;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The one thread of the process that notices calls which last long enough to be waits. Until one
 * does it asks no engine anything, and it ends when no connection is at work.
 */
final class Watcher {
  static final Watcher INSTANCE = new Watcher();

  private static final System.Logger LOG = System.getLogger(Watcher.class.getName());
  private static final Duration TICK = Duration.ofMillis(25);
  private static final Duration SUSPICIOUS = Duration.ofMillis(100);

  /** A call that was only slow at the last look may have begun to wait since. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(150);

  private static final Duration IDLE_LIMIT = Duration.ofSeconds(1);

  private final Roster roster = new Roster();
  private final AtomicBoolean running = new AtomicBoolean();
  private final ExecutorService threads = Executors.newCachedThreadPool(Watcher::daemon);
  private final Judge judge = new Judge(roster, threads);

  private Watcher() {}

  Roster roster() {
    return roster;
  }

  /**
   * Called once a call is visible, so a thread that is just ending either sees it or is replaced.
   */
  void wake() {
    if (!running.get() && running.compareAndSet(false, true)) {
      threads.execute(this::run);
    }
  }

  private void run() {
    try {
      watch();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.ERROR, "The search for deadlocks failed, and starts again.", e);
    } finally {
      running.set(false);
      if (!callsOlderThan(Duration.ZERO).isEmpty()) {
        wake();
      }
    }
  }

  private void watch() throws InterruptedException {
    long lastCallNanos = System.nanoTime();
    long lastLookNanos = lastCallNanos;
    Collection<Waiter.Call> examined = List.of();
    while (System.nanoTime() - lastCallNanos < IDLE_LIMIT.toNanos()) {
      Thread.sleep(TICK.toMillis());
      if (!callsOlderThan(Duration.ZERO).isEmpty()) {
        lastCallNanos = System.nanoTime();
      }
      Map<Waiter, Waiter.Call> suspects = callsOlderThan(SUSPICIOUS);
      boolean due =
          System.nanoTime() - lastLookNanos >= BETWEEN_LOOKS.toNanos()
              || suspects.entrySet().stream()
                  .anyMatch(suspect -> suspect.getKey().isOverdue(suspect.getValue()));
      if (!suspects.isEmpty() && (due || !examined.containsAll(suspects.values()))) {
        lastLookNanos = System.nanoTime();
        examined = Set.copyOf(suspects.values());
        judge.examine(suspects);
      }
    }
  }

  private Map<Waiter, Waiter.Call> callsOlderThan(Duration age) {
    Map<Waiter, Waiter.Call> calls = new HashMap<>();
    for (Waiter waiter : roster.all()) {
      Waiter.Call call = waiter.call();
      if (call != null && System.nanoTime() - call.startNanos >= age.toNanos()) {
        calls.put(waiter, call);
      }
    }
    return calls;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "rowhold-watcher");
    thread.setDaemon(true);
    return thread;
  }
}
