package io.rowhold.internal.h2.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * Each save is one chunk of the file. H2 trusts a chunk whose first and last blocks are there, but
 * a power failure can lose any between. So a checksum of all of it goes in the footer, where H2
 * ignores it.
 */
final class ChunkChecksum {
  private static final int FOOTER_BYTES = 128;
  private static final String KEY = "crc";

  private ChunkChecksum() {}

  static void add(ByteBuffer chunk) {
    Map<String, String> footer = footer(chunk);

    footer.put(KEY, compute(chunk));
    String line = Fields.write(footer);
    String padded = line + " ".repeat(FOOTER_BYTES - 1 - line.length()) + "\n";
    chunk.put(chunk.limit() - FOOTER_BYTES, padded.getBytes(ISO_8859_1));
  }

  /** H2's own tools write chunks with no checksum, and those pass. */
  static boolean holds(ByteBuffer chunk) {
    String stored = footer(chunk).get(KEY);
    return stored == null || stored.equals(compute(chunk));
  }

  private static Map<String, String> footer(ByteBuffer chunk) {
    return Fields.read(chunk.slice(chunk.limit() - FOOTER_BYTES, FOOTER_BYTES));
  }

  private static String compute(ByteBuffer chunk) {
    CRC32C checksum = new CRC32C();
    checksum.update(chunk.slice(chunk.position(), chunk.remaining() - FOOTER_BYTES));
    return Long.toHexString(checksum.getValue());
  }
}
