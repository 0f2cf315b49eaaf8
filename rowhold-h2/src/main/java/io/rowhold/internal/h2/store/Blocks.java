package io.rowhold.internal.h2.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A file as the blocks in which H2 writes it, with nothing checked. */
record Blocks(FileChannel disk) {
  static final int BYTES = 4096;

  /** The most to read at once. */
  static final int RUN = 16;

  long count() throws IOException {
    return disk.size() / BYTES;
  }

  ByteBuffer read(long first, int count) throws IOException {
    return readBytes(first * BYTES, count * BYTES);
  }

  ByteBuffer readBytes(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (disk.read(bytes, position + bytes.position()) < 0) {
        throw Damage.cutShort();
      }
    }
    return bytes.flip();
  }

  void write(long first, ByteBuffer bytes) throws IOException {
    ByteBuffer rest = bytes.slice();
    while (rest.hasRemaining()) {
      disk.write(rest, first * BYTES + rest.position());
    }
  }

  /** One of several blocks in a buffer. */
  static ByteBuffer at(ByteBuffer blocks, int index) {
    return blocks.slice(index * BYTES, BYTES);
  }
}
