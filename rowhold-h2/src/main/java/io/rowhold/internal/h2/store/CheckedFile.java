package io.rowhold.internal.h2.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The file beneath H2. It gives out no byte that differs from what was written. And it writes so
 * that a power failure can spoil only the last chunk, and {@link Recovery} can tell. H2 alone would
 * overwrite an old state before the newer one is on the disk.
 */
final class CheckedFile implements AutoCloseable {
  private final FileChannel disk;
  private final Blocks blocks;
  private final BlockChecksums checksums;
  private final AtomicLong writes = new AtomicLong();

  /** A process that was killed may have left writes that are not yet on the disk. */
  private final AtomicLong syncedWrites = new AtomicLong(-1);

  /** Null until it is read or written. */
  private @Nullable Header header;

  /** How the file began and how long it was, when this last read its header or wrote. */
  private ByteBuffer leftStart = ByteBuffer.allocate(0);

  private long leftBlocks;

  CheckedFile(FileChannel disk) {
    this.disk = disk;
    blocks = new Blocks(disk);
    checksums = new BlockChecksums(blocks);
  }

  synchronized Header header() throws IOException {
    if (header == null) {
      ByteBuffer stored = blocks.read(0, Header.BLOCKS);
      header = Header.read(stored);
      leftStart = stored.slice(0, Header.LINE_BYTES);
      leftBlocks = blocks.count();
    }
    return header;
  }

  synchronized boolean hasTwoEqualHeaders() throws IOException {
    ByteBuffer stored = blocks.read(0, Header.BLOCKS);
    return Blocks.at(stored, 0).equals(Blocks.at(stored, 1));
  }

  synchronized void writeHeader(Header changed) throws IOException {
    if (changed.saysClosed()) {
      syncEarlierWrites();
    }
    putHeader(changed.acknowledging(header == null ? 0 : header.acknowledged()));
    writes.incrementAndGet();
  }

  /**
   * Records a version that is on the disk. This needs no sync of its own: the record outlasts the
   * process at once, and a power failure from the next sync on.
   */
  synchronized void acknowledge(long version) throws IOException {
    if (version > requireNonNull(header).acknowledged()) {
      putHeader(header.acknowledging(version));
    }
  }

  synchronized ByteBuffer read(long position, int length) throws IOException {
    long first = position / Blocks.BYTES;
    int offset = (int) (position % Blocks.BYTES);
    int count = (offset + length + Blocks.BYTES - 1) / Blocks.BYTES;
    return checksums.read(first, count).slice(offset, length);
  }

  /** For the header, and the lines that frame a chunk. H2 only finds its way by them. */
  synchronized ByteBuffer readUnchecked(long position, int length) throws IOException {
    return blocks.readBytes(position, length);
  }

  /** After a commit all is synced already, so only H2's own saves wait here. */
  synchronized void write(long first, ByteBuffer written) throws IOException {
    if (SavedChunk.looksLikeFrame(written)) {
      SavedChunk.addChecksum(written);
    }
    requireAsLeft();
    syncEarlierWrites();
    blocks.write(first, written);
    writes.incrementAndGet();
    checksums.noteWritten(first, written);
    leftBlocks = Math.max(leftBlocks, first + written.limit() / Blocks.BYTES);
  }

  /** Blanks its footer. H2's own rollback to a version would leave it for the next search. */
  void erase(SavedChunk chunk) throws IOException {
    write(chunk.end() - 1, ByteBuffer.allocate(Blocks.BYTES));
  }

  synchronized boolean isSound(long block) throws IOException {
    return checksums.isSound(block);
  }

  synchronized List<BlockChecksums.Found> survey() throws IOException {
    return checksums.survey();
  }

  void sync() throws IOException {
    long written = writes.get();
    disk.force(true);
    syncedWrites.accumulateAndGet(written, Math::max);
  }

  long size() throws IOException {
    return disk.size();
  }

  synchronized void truncate(long size) throws IOException {
    requireAsLeft();
    disk.truncate(size);
    leftBlocks = Math.min(leftBlocks, size / Blocks.BYTES);
  }

  @Nullable FileLock tryLock(long position, long size, boolean shared) throws IOException {
    return disk.tryLock(position, size, shared);
  }

  @Override
  public void close() throws IOException {
    disk.close();
  }

  private void putHeader(Header changed) throws IOException {
    requireAsLeft();
    ByteBuffer written = changed.toBlocks();
    blocks.write(0, written);
    header = changed;
    leftStart = written.slice(0, Header.LINE_BYTES);
  }

  private void syncEarlierWrites() throws IOException {
    if (syncedWrites.get() < writes.get()) {
      sync();
    }
  }

  /** Nothing is added to a file that has lost its end, or that another process has opened. */
  private void requireAsLeft() throws IOException {
    if (blocks.count() < leftBlocks) {
      throw Damage.cutShort();
    }
    if (!blocks.readBytes(0, leftStart.limit()).equals(leftStart)) {
      throw new Damage("something else has changed its header while it was open");
    }
  }
}
