package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileLock;
import org.h2.store.fs.FileBaseDefault;
import org.jspecify.annotations.Nullable;

/**
 * H2's use of a {@link CheckedFile}, from one open to its close. H2 goes on after some errors, so
 * once this has met damage it neither reads nor writes again.
 */
final class StoreChannel extends FileBaseDefault {
  /** What H2 reads where it looks for the start of a chunk. */
  private static final int CHUNK_HEADER_BYTES = 1024;

  private final CheckedFile file;
  private volatile @Nullable Damage damage;
  private volatile boolean searching = true;

  private interface Step {
    void run() throws IOException;
  }

  StoreChannel(CheckedFile file) {
    this.file = file;
  }

  /** H2 has opened the file, and looks for chunks no more. */
  void endSearch() {
    searching = false;
  }

  @Nullable Damage damage() {
    return damage;
  }

  void acknowledge(long version) throws IOException {
    unlessDamaged(() -> file.acknowledge(version));
  }

  @Override
  public synchronized int read(ByteBuffer target, long position) throws IOException {
    int length = target.remaining();
    if (searching && mayBeFrame(position, length)) {
      // H2 also looks in free space, where a failed checksum is no damage.
      requireUsable();
      ByteBuffer found = file.readUnchecked(position, length);
      boolean isFrame = position == 0 || SavedChunk.looksLikeFrame(found);
      target.put(isFrame ? found : file.read(position, length));
    } else {
      unlessDamaged(() -> target.put(file.read(position, length)));
    }
    return length;
  }

  /** H2 writes the header or a chunk, each in one piece. */
  @Override
  public synchronized int write(ByteBuffer source, long position) throws IOException {
    ByteBuffer written = source.slice();
    if (position == 0) {
      unlessDamaged(() -> file.writeHeader(Header.read(written)));
    } else {
      unlessDamaged(() -> file.write(position / Blocks.BYTES, written));
    }
    source.position(source.limit());
    return written.limit();
  }

  @Override
  public void force(boolean withMetadata) throws IOException {
    unlessDamaged(file::sync);
  }

  @Override
  public long size() throws IOException {
    return file.size();
  }

  @Override
  public @Nullable FileLock tryLock(long position, long size, boolean shared) throws IOException {
    return file.tryLock(position, size, shared);
  }

  @Override
  protected void implTruncate(long size) throws IOException {
    unlessDamaged(() -> file.truncate(size));
  }

  private static boolean mayBeFrame(long position, int length) {
    return position == 0
        || (length == CHUNK_HEADER_BYTES && position % Blocks.BYTES == 0)
        || (length == SavedChunk.FOOTER_BYTES && (position + length) % Blocks.BYTES == 0);
  }

  private void unlessDamaged(Step step) throws IOException {
    requireUsable();
    try {
      step.run();
    } catch (Damage e) {
      damage = e;
      throw e;
    }
  }

  private void requireUsable() throws IOException {
    Damage met = damage;
    if (met != null) {
      throw new IOException(met);
    }
    if (!isOpen()) {
      throw new ClosedChannelException();
    }
  }
}
