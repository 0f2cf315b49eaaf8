package io.rowhold.internal.h2.store;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.SingleFileStore;

/** A database file that was left open, as H2's store reads it. */
final class ChunkFile extends SingleFileStore implements AutoCloseable {
  ChunkFile(Path file) {
    super(new HashMap<>());
    open(StorePath.nameOf(file), /* readOnly= */ false, null);
  }

  /** Opens the newest state, or an older one if that is damaged. Closing it closes this. */
  MVStore openStore() {
    return new MVStore.Builder().adoptFileStore(this).autoCommitDisabled().open();
  }

  /**
   * With an unused chunk listed that has been overwritten, H2's next open would go back to an older
   * state.
   */
  @Override
  protected void readStoreHeader(boolean recoveryMode) {
    super.readStoreHeader(recoveryMode);
    for (var chunk : List.copyOf(getChunks().values())) {
      Chunk<?> listed = chunk;
      if (listed.len == 0) {
        dropOrphanedChunk(chunk);
      }
    }
  }
}
