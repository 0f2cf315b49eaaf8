package io.rowhold.internal.h2.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.h2.mvstore.DataUtils;

/**
 * The line at the start of the file, which is stored twice. Rowhold adds the last version that it
 * has acknowledged, where H2 ignores it. Without that, a file that has lost its last saves would
 * look like one that crashed before it made them.
 */
record Header(Map<String, String> fields) {
  static final int BLOCKS = 2;

  /** The line fits in one sector, which a disk writes wholly or not at all. */
  static final int LINE_BYTES = 512;

  private static final String CLOSED = "clean";
  private static final String VERSION = "version";
  private static final String ACKNOWLEDGED = "acknowledged";

  /** From the first copy that is intact. */
  static Header read(ByteBuffer blocks) throws Damage {
    for (int copy = 0; copy < BLOCKS; copy++) {
      ByteBuffer line = blocks.slice(copy * Blocks.BYTES, LINE_BYTES);
      if (Fields.areIntact(line)) {
        return new Header(Fields.read(line));
      }
    }
    throw new Damage("both copies of its header fail their checksums");
  }

  /** The first write after an open comes before this changes, so it alone proves nothing. */
  boolean saysClosed() {
    return fields.containsKey(CLOSED);
  }

  long version() {
    return DataUtils.readHexLong(fields, VERSION, 0);
  }

  /** Where the chunk of that version starts. */
  long block() {
    return DataUtils.readHexLong(fields, "block", BLOCKS);
  }

  /** The file must hold this version or a later one. */
  long acknowledged() {
    return Math.max(DataUtils.readHexLong(fields, ACKNOWLEDGED, 0), saysClosed() ? version() : 0);
  }

  Header acknowledging(long version) {
    Map<String, String> changed = new HashMap<>(fields);
    changed.put(ACKNOWLEDGED, Long.toHexString(Math.max(version, acknowledged())));
    return new Header(changed);
  }

  /** That of a file that was left open just after the chunk was saved. */
  Header openAt(SavedChunk chunk) {
    Map<String, String> changed = new HashMap<>(fields);
    changed.remove(CLOSED);
    changed.put("chunk", Integer.toHexString(chunk.id()));
    changed.put("block", Long.toHexString(chunk.start()));
    changed.put(VERSION, Long.toHexString(chunk.version()));
    return new Header(changed);
  }

  ByteBuffer toBlocks() {
    byte[] line = (Fields.write(fields) + "\n").getBytes(ISO_8859_1);
    return ByteBuffer.allocate(BLOCKS * Blocks.BYTES).put(0, line).put(Blocks.BYTES, line);
  }
}
