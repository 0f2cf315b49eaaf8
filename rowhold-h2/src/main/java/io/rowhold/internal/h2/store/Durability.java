package io.rowhold.internal.h2.store;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;
import org.h2.mvstore.MVStore;
import org.jspecify.annotations.Nullable;

/**
 * Gets commits onto the disk. One thread at a time saves and syncs all that has been committed, so
 * the commits that arrive meanwhile share the next sync.
 */
public final class Durability {
  /** Neither a background writer nor a save at each commit. */
  private static final int ONLY_WHEN_TOLD = -1;

  private static final int SAVES_BETWEEN_COMPACTIONS = 128;
  private static final int WANTED_FILL_PERCENT = 50;

  private final MVStore store;
  private final ReentrantLock writeTurn;
  private final LongConsumer acknowledger;
  private final PassingMark mark;
  private final AtomicLong committed = new AtomicLong();
  private long durable;
  private boolean syncing;
  private long saves;
  private volatile @Nullable Throwable failure;

  /** Keeps the last synced state from being overwritten until a later one is synced. */
  private MVStore.@Nullable TxCounter syncedVersion;

  /** The acknowledger hears of each version that is on the disk, before any committer does. */
  Durability(MVStore store, ReentrantLock writeTurn, LongConsumer acknowledger) {
    this.acknowledger = acknowledger;
    this.store = store;
    this.writeTurn = writeTurn;
    takeOverSaving();
    mark = new PassingMark(store);
    syncedVersion = store.isPersistent() ? saveWholeState() : null;
  }

  /** A native script can change these settings. */
  public void takeOverSaving() {
    store.setAutoCommitDelay(ONLY_WHEN_TOLD);
    store.setRetentionTime(0);
  }

  /** Call it in the same write turn as the commit. */
  public void noteCommit() {
    committed.incrementAndGet();
  }

  /** Returns once every commit so far is on the disk. Call it outside a write turn. */
  public void await() {
    if (!store.isPersistent() || !becomeSyncerUnlessDurable(committed.get())) {
      return;
    }
    try {
      // A second sync may succeed although the data of the first never reached the disk.
      orShutDown(this::saveAndSync);
    } finally {
      finishSync();
    }
  }

  /**
   * Runs a step that must not stop halfway, such as a commit. If it does, as on a full heap,
   * nothing more is saved.
   */
  public void orShutDown(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      if (!store.isClosed()) {
        failure = e;
        store.closeImmediately();
      }
      throw e;
    }
  }

  /** What has shut the database down, if that is known. */
  Optional<Throwable> failure() {
    return Optional.<Throwable>ofNullable(store.getPanicException())
        .or(() -> Optional.ofNullable(failure));
  }

  /** Leaves saving to H2 again, which has only the close to record. */
  void close() {
    if (!store.isClosed()) {
      mark.clear();
      store.commit();
    }
    store.deregisterVersionUsage(syncedVersion);
    syncedVersion = null;
  }

  private synchronized boolean becomeSyncerUnlessDurable(long wanted) {
    boolean interrupted = false;
    while (syncing && durable < wanted) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    syncing |= durable < wanted;
    return durable < wanted;
  }

  private synchronized void noteDurable(long reached) {
    durable = reached;
  }

  private synchronized void finishSync() {
    syncing = false;
    notifyAll();
  }

  private void saveAndSync() {
    long reached;
    MVStore.TxCounter savedVersion;
    writeTurn.lock();
    try {
      reached = committed.get();
      if (++saves % SAVES_BETWEEN_COMPACTIONS == 0
          && store.getFileStore().getChunksFillRate() < WANTED_FILL_PERCENT) {
        H2Privates.rewriteSparseChunks(store, WANTED_FILL_PERCENT, store.getAutoCommitMemory());
      }
      savedVersion = saveWholeState();
    } finally {
      writeTurn.unlock();
    }
    store.sync();
    if (store.isClosed()) {
      // H2 passes over the sync of a file that has just been closed.
      throw DbException.get(ErrorCode.DATABASE_IS_CLOSED);
    }
    acknowledger.accept(savedVersion.version);
    store.deregisterVersionUsage(syncedVersion);
    syncedVersion = savedVersion;
    noteDurable(reached);
  }

  private MVStore.TxCounter saveWholeState() {
    mark.clear();
    store.commit();
    MVStore.TxCounter saved = store.registerVersionUsage();
    mark.set(saved.version);
    return saved;
  }
}
