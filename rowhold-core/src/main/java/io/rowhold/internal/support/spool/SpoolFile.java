package io.rowhold.internal.support.spool;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file of pages. It uses no channel, since an interrupt of the thread would close that.
 */
final class SpoolFile implements AutoCloseable {
  private final RandomAccessFile file;

  /**
   * Null if the system has let it be deleted while it is open, so that not even a crash leaves it
   * behind.
   */
  private final @Nullable Path toDelete;

  private long length;

  SpoolFile() throws IOException {
    Path path = Files.createTempFile("rowhold-", ".spool");
    file = new RandomAccessFile(path.toFile(), "rw");
    toDelete = path.toFile().delete() ? null : path;
  }

  /** Returns where the bytes start. */
  long append(ByteBuffer bytes) throws IOException {
    long start = length;
    file.seek(start);
    file.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
    length += bytes.limit();
    return start;
  }

  ByteBuffer read(long start, int count) throws IOException {
    byte[] bytes = new byte[count];
    file.seek(start);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes);
  }

  @Override
  public void close() throws IOException {
    file.close();
    if (toDelete != null) {
      Files.deleteIfExists(toDelete);
    }
  }
}
