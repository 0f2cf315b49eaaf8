package io.rowhold.internal.feature.procedure.server;

/** How many rows of a cursor to send with a call: few that come back unused, in few calls. */
final class Portions {
  private static final int MOST_ROWS = 4_096;

  private int doubling;
  private long sinceHandover;

  /** The rows between the latest two handovers, as between two COMMITs. */
  private long stride;

  Portions(int first) {
    doubling = first;
  }

  int next() {
    return (int)
        Math.min(
            MOST_ROWS,
            sinceHandover < stride ? stride - sinceHandover + stride / 16 + 1 : doubling);
  }

  void taken(long rows, boolean handedOver) {
    sinceHandover += rows;
    doubling = (int) Math.min(MOST_ROWS, Math.max(1, 2 * Math.max(rows, sinceHandover - stride)));
    if (handedOver) {
      stride = Math.max(sinceHandover, 1);
      sinceHandover = 0;
    }
  }
}
