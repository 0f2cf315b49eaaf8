package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/**
 * Brings a database file to the last state that Rowhold saved whole, before H2 opens it. By itself
 * H2 may settle for an older state, or for a {@linkplain PassingMark passing} one. This may be
 * stopped at any point, and run again. It never goes back beyond what was acknowledged.
 */
final class Recovery {
  private final Path path;
  private final CheckedFile file;

  /** Those that count, by version. Each is in one place, since H2 is told never to move one. */
  private final NavigableMap<Long, BlockChecksums.Found> chunks = new TreeMap<>();

  private Recovery(Path path, CheckedFile file) {
    this.path = path;
    this.file = file;
  }

  static SavedState run(Path path, CheckedFile file) throws IOException {
    Recovery recovery = new Recovery(path, file);
    SavedState state = recovery.closedState();
    if (state == null) {
      recovery.recover();
      state = recovery.closedState();
    }
    if (state == null) {
      throw incomplete();
    }
    return state;
  }

  /** Null unless the file was closed, and H2 would open it at that state. */
  private @Nullable SavedState closedState() throws IOException {
    Header header = file.header();
    if (!header.saysClosed() || !file.hasTwoEqualHeaders() || !file.isSound(header.block())) {
      return null;
    }
    try (MVStore store =
        new MVStore.Builder()
            .fileName(StorePath.nameOf(path))
            .readOnly()
            .autoCommitDisabled()
            .open()) {
      SavedState state = SavedState.of(store);
      return store.getCurrentVersion() == header.version()
              && PassingMark.lastWholeVersion(store) == null
              && state.fitsIn(file.size())
          ? state
          : null;
    } catch (MVStoreException e) {
      return null;
    }
  }

  private void recover() throws IOException {
    long acknowledged = file.header().acknowledged();
    for (BlockChecksums.Found found : file.survey()) {
      chunks.merge(found.chunk().version(), found, (one, other) -> one.sound() ? one : other);
    }
    // Only the last write can be torn.
    boolean torn = !chunks.isEmpty() && !chunks.lastEntry().getValue().sound();
    goBackTo(torn ? chunks.lowerKey(chunks.lastKey()) : chunks.floorKey(Long.MAX_VALUE));
    // H2 can be made to close cleanly with the mark set.
    Long lastWhole = closeNewest(/* evenIfMarked= */ chunks.lastKey() == acknowledged);
    if (lastWhole != null) {
      goBackTo(lastWhole);
      if (closeNewest(/* evenIfMarked= */ false) != null) {
        throw incomplete();
      }
    }
  }

  /** Erases the later chunks, once it is sure that no commit goes with them. */
  private void goBackTo(@Nullable Long version) throws IOException {
    BlockChecksums.Found kept = version == null ? null : chunks.get(version);
    if (kept == null || !kept.sound() || kept.chunk().version() < file.header().acknowledged()) {
      throw new Damage("its last commit is cut short, or fails its checksum");
    }
    while (chunks.lastKey() > kept.chunk().version()) {
      file.erase(chunks.pollLastEntry().getValue().chunk());
    }
  }

  /**
   * Closes the file cleanly at its newest state and returns null, or returns the version to go back
   * to.
   */
  private @Nullable Long closeNewest(boolean evenIfMarked) throws IOException {
    file.writeHeader(file.header().openAt(chunks.lastEntry().getValue().chunk()));
    try (ChunkFile opened = new ChunkFile(path)) {
      MVStore store = opened.openStore();
      try {
        if (store.getCurrentVersion() != chunks.lastKey()) {
          throw incomplete();
        }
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

  private static Damage incomplete() {
    return new Damage("a part of its data is cut short, or fails its checksum");
  }
}
