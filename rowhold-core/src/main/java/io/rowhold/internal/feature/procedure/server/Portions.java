package io.rowhold.internal.feature.procedure.server;

/** How many rows of a cursor to send with a call: few that come back unused, in few calls. */
final class Portions {
  private static final int MOST_ROWS = 16_384;

  private int size;
  private long sinceHandover;

  /** The rows between the latest two handovers, as between two COMMITs. */
  private long stride;

  Portions(int first) {
    size = first;
  }

  int next() {
    return (int)
        Math.min(
            MOST_ROWS, sinceHandover < stride ? stride - sinceHandover + stride / 16 + 1 : size);
  }

  void taken(long rows, boolean handedOver) {
    // A call that has run out of time will take about as many again.
    sinceHandover += rows;
    size = (int) Math.min(MOST_ROWS, Math.max(1, rows >= size ? 4 * rows : rows + rows / 8 + 1));
    if (handedOver) {
      stride = Math.max(sinceHandover, 1);
      sinceHandover = 0;
    }
  }
}
