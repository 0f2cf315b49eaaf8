package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Tells whether a block is as it was written. The file has one checksum for each chunk, and a chunk
 * can be megabytes long. So the first read of a chunk checks all of it, and leaves a checksum of
 * each block in the heap for the later reads. That takes 1 MB for each GB.
 */
final class BlockChecksums {
  private final Blocks blocks;
  private final BitSet known = new BitSet();
  private int[] checksums = new int[0];

  /** Whether every sound block is known, so that no search for another is needed. */
  private boolean surveyed;

  /** A chunk that has its first block and its footer. */
  record Found(SavedChunk chunk, boolean sound) {}

  BlockChecksums(Blocks blocks) {
    this.blocks = blocks;
  }

  void noteWritten(long first, ByteBuffer written) {
    int[] each = new int[written.limit() / Blocks.BYTES];
    Arrays.setAll(each, index -> checksum(Blocks.at(written, index)));
    remember(first, each);
  }

  boolean knows(long block) {
    return known.get(Math.toIntExact(block));
  }

  /** Reads blocks that must lie in sound chunks. */
  ByteBuffer read(long first, int count) throws IOException {
    ByteBuffer read = blocks.read(first, count);
    for (int index = 0; index < count; index++) {
      long block = first + index;
      if (!isSound(block) || checksums[(int) block] != checksum(Blocks.at(read, index))) {
        throw Damage.inBlock(block);
      }
    }
    return read;
  }

  /** Whether the block's chunk was sound when it was first read. */
  boolean isSound(long block) throws IOException {
    if (!knows(block) && !surveyed && !learnChunkOf(block)) {
      // A value can look like a footer, so the nearest one need not be the chunk's.
      survey();
    }
    return knows(block);
  }

  /**
   * Checks all chunks, whether or not any state uses them. H2's own search passes over a chunk that
   * holds a value which looks like a header.
   */
  List<Found> survey() throws IOException {
    List<Found> found = new ArrayList<>();
    for (long block = blocks.count() - 1; block >= Header.BLOCKS; block--) {
      SavedChunk chunk = SavedChunk.endingIn(block, blocks.read(block, 1));
      if (chunk != null && isFramed(chunk)) {
        boolean sound = learn(chunk);
        found.add(new Found(chunk, sound));
        block = sound ? chunk.start() : block;
      }
    }
    surveyed = true;
    return found;
  }

  private boolean learnChunkOf(long block) throws IOException {
    long count = blocks.count();
    for (long first = block; first < count; first += Blocks.RUN) {
      ByteBuffer run = blocks.read(first, (int) Math.min(Blocks.RUN, count - first));
      for (int index = 0; index < run.limit() / Blocks.BYTES; index++) {
        SavedChunk chunk = SavedChunk.endingIn(first + index, Blocks.at(run, index));
        if (chunk != null) {
          return chunk.start() <= block && isFramed(chunk) && learn(chunk);
        }
      }
    }
    return false;
  }

  private boolean isFramed(SavedChunk chunk) throws IOException {
    return chunk.beginsWith(blocks.read(chunk.start(), 1));
  }

  private boolean learn(SavedChunk chunk) throws IOException {
    int[] each = new int[(int) (chunk.end() - chunk.start())];
    CRC32C body = new CRC32C();
    for (int done = 0; done < each.length; done += Blocks.RUN) {
      int count = Math.min(Blocks.RUN, each.length - done);
      ByteBuffer run = blocks.read(chunk.start() + done, count);
      for (int index = 0; index < count; index++) {
        each[done + index] = checksum(Blocks.at(run, index));
      }
      body.update(
          run.limit(run.limit() - (done + count == each.length ? SavedChunk.FOOTER_BYTES : 0)));
    }
    if (!chunk.matches(body)) {
      return false;
    }
    remember(chunk.start(), each);
    return true;
  }

  private void remember(long first, int[] each) {
    int end = Math.toIntExact(first + each.length);
    if (end > checksums.length) {
      checksums = Arrays.copyOf(checksums, end + end / 4);
    }
    System.arraycopy(each, 0, checksums, (int) first, each.length);
    known.set((int) first, end);
  }

  private static int checksum(ByteBuffer block) {
    CRC32C checksum = new CRC32C();
    checksum.update(block);
    return (int) checksum.getValue();
  }
}
