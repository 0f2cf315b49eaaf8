package io.rowhold.internal.h2.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.CRC32C;
import org.h2.mvstore.DataUtils;
import org.jspecify.annotations.Nullable;

/**
 * One save, as its footer describes it: a run of blocks that is written once. H2 trusts a chunk
 * whose first and last blocks are there. So a checksum of all of it goes in the footer, where H2
 * ignores it.
 *
 * @param start its first block
 * @param end the block after its last
 * @param checksum null if one of H2's own tools wrote it
 */
record SavedChunk(int id, long version, long start, long end, @Nullable String checksum) {
  static final int FOOTER_BYTES = 128;

  private static final String CHECKSUM = "crc";
  private static final String OPENING = "chunk:";

  /** Whether the bytes begin as a chunk and its footer do. No page does. */
  static boolean looksLikeFrame(ByteBuffer bytes) {
    return startsWith(bytes, OPENING);
  }

  static void addChecksum(ByteBuffer chunk) {
    int bodyBytes = chunk.limit() - FOOTER_BYTES;
    CRC32C checksum = new CRC32C();
    checksum.update(chunk.slice(0, bodyBytes));
    Map<String, String> footer = Fields.read(chunk.slice(bodyBytes, FOOTER_BYTES));
    footer.put(CHECKSUM, Long.toHexString(checksum.getValue()));
    String line = Fields.write(footer);
    String padded = line + " ".repeat(FOOTER_BYTES - 1 - line.length()) + "\n";
    chunk.put(bodyBytes, padded.getBytes(ISO_8859_1));
  }

  /** The chunk whose footer ends the block, if there is one. It may have been overwritten. */
  static @Nullable SavedChunk endingIn(long number, ByteBuffer block) {
    ByteBuffer line = block.slice(Blocks.BYTES - FOOTER_BYTES, FOOTER_BYTES);
    if (!looksLikeFrame(line) || !Fields.areIntact(line)) {
      return null;
    }
    Map<String, String> footer = Fields.read(line);
    long start = number + 1 - DataUtils.readHexLong(footer, "len", 0);
    return start < Header.BLOCKS || start > number
        ? null
        : new SavedChunk(
            (int) DataUtils.readHexLong(footer, "chunk", 0),
            DataUtils.readHexLong(footer, "version", 0),
            start,
            number + 1,
            footer.get(CHECKSUM));
  }

  boolean beginsWith(ByteBuffer block) {
    return startsWith(block, OPENING + Integer.toHexString(id) + ",");
  }

  boolean matches(CRC32C body) {
    return checksum == null || checksum.equals(Long.toHexString(body.getValue()));
  }

  private static boolean startsWith(ByteBuffer bytes, String text) {
    return bytes.mismatch(ByteBuffer.wrap(text.getBytes(ISO_8859_1))) == text.length();
  }
}
