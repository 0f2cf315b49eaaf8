package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;

/**
 * What must be known of a closed file before H2 may open it as a database.
 *
 * @param format Rowhold's format version
 * @param chunks those that hold something in use, apart from the newest
 * @param highestTransaction the highest number of a transaction that H2 has to undo, or 0
 */
record SavedState(int format, List<Extent> chunks, int highestTransaction) {
  /** Where a chunk should be. */
  record Extent(int id, long start, long end) {}

  static SavedState of(MVStore store) {
    List<Extent> chunks = new ArrayList<>();
    for (Map.Entry<String, String> entry : store.getLayoutMap().entrySet()) {
      if (entry.getKey().startsWith("chunk.")) {
        Map<String, String> chunk = DataUtils.parseMap(entry.getValue());
        long start = DataUtils.readHexLong(chunk, "block", 0);
        long end = start + DataUtils.readHexLong(chunk, "len", 0);
        if (DataUtils.readHexLong(chunk, "livePages", 1) > 0) {
          chunks.add(new Extent((int) DataUtils.readHexLong(chunk, "chunk", 0), start, end));
        }
      }
    }
    return new SavedState(store.getStoreVersion(), chunks, TransactionLimit.highestOpenIn(store));
  }

  boolean fitsIn(long fileBytes) {
    return chunks.stream().allMatch(chunk -> chunk.end() * Blocks.BYTES <= fileBytes);
  }

  /** Reads all that is in use. A chunk must also be the one that is wanted, and no older one. */
  void verify(CheckedFile file) throws IOException {
    for (Extent chunk : chunks) {
      long last = chunk.end() - 1;
      if (!file.isSound(chunk.start())) {
        throw Damage.inBlock(chunk.start());
      }
      SavedChunk found = SavedChunk.endingIn(last, file.read(last * Blocks.BYTES, Blocks.BYTES));
      if (found == null || found.id() != chunk.id() || found.start() != chunk.start()) {
        throw Damage.inBlock(chunk.start());
      }
    }
  }
}
