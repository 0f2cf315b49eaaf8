package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/**
 * Brings a database file to the last state that Rowhold saved whole, before H2 opens it. By itself
 * H2 may settle for an older state, or for a {@linkplain PassingMark passing} one. This may be
 * stopped at any point, and run again.
 */
final class Recovery {
  private final Path path;

  /** Those that count, by version. Each is in one place, since H2 is told never to move one. */
  private final NavigableMap<Long, Chunk<?>> chunks = new TreeMap<>();

  private Recovery(Path path) {
    this.path = path;
  }

  static void run(Path path) throws IOException {
    if (!isReady(path)) {
      new Recovery(path).recover();
      require(isReady(path));
    }
  }

  /**
   * The first write after an open comes before the header's change, so the header alone proves
   * nothing.
   */
  private static boolean isReady(Path path) throws IOException {
    Long closedAt;
    try (ChunkFile file = new ChunkFile(path)) {
      closedAt = file.closedAt();
    }
    if (closedAt == null) {
      return false;
    }
    try (MVStore store =
        new MVStore.Builder()
            .fileName(StorePath.nameOf(path))
            .readOnly()
            .autoCommitDisabled()
            .open()) {
      return store.getCurrentVersion() == closedAt && PassingMark.lastWholeVersion(store) == null;
    } catch (MVStoreException e) {
      return false;
    }
  }

  private void recover() throws IOException {
    Long closedAt;
    try (ChunkFile file = new ChunkFile(path)) {
      closedAt = file.closedAt();
      file.findChunks().forEach(chunk -> chunks.put(chunk.version, chunk));
      require(!chunks.isEmpty() && (closedAt == null || chunks.containsKey(closedAt)));
      // Only the last write can be torn.
      if (!chunks.lastKey().equals(closedAt) && file.isTorn(chunks.lastEntry().getValue())) {
        file.erase(chunks.pollLastEntry().getValue());
        require(!chunks.isEmpty());
      }
    }
    // A native script can make H2 close cleanly with the mark set.
    Long lastWhole = closeNewest(/* evenIfMarked= */ chunks.lastKey().equals(closedAt));
    if (lastWhole != null) {
      require(chunks.containsKey(lastWhole));
      try (ChunkFile file = new ChunkFile(path)) {
        while (chunks.lastKey() > lastWhole) {
          file.erase(chunks.pollLastEntry().getValue());
        }
      }
      require(closeNewest(/* evenIfMarked= */ false) == null);
    }
  }

  /**
   * Closes the file cleanly at its newest state and returns null, or returns the version to go back
   * to.
   */
  private @Nullable Long closeNewest(boolean evenIfMarked) throws IOException {
    try (ChunkFile file = new ChunkFile(path)) {
      MVStore store = file.openAt(chunks.lastEntry().getValue());
      try {
        require(store.getCurrentVersion() == chunks.lastKey());
        Long lastWhole = evenIfMarked ? null : PassingMark.lastWholeVersion(store);
        if (lastWhole == null) {
          new PassingMark(store).clear();
          store.close();
        }
        return lastWhole;
      } finally {
        store.closeImmediately();
      }
    }
  }

  private static void require(boolean sound) throws IOException {
    if (!sound) {
      throw new IOException("its file is damaged or cut short");
    }
  }
}
