package io.rowhold.internal.h2.store;

import java.io.IOException;

/** The database's file is not what was written. The message completes "its file is damaged:". */
final class Damage extends IOException {
  private static final long serialVersionUID = 1;

  Damage(String finding) {
    super(finding);
  }

  static Damage inBlock(long block) {
    return new Damage("the save that holds byte " + block * Blocks.BYTES + " fails its checksum");
  }

  static Damage cutShort() {
    return new Damage("it has been cut short");
  }
}
