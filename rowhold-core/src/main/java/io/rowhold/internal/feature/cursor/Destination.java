package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.sql.tree.CursorStatement;

/**
 * Where a FETCH takes a scrolling cursor. Rows keep the places that they had at OPEN.
 *
 * @param place 1 for the first row, 0 before it, and one more than their number after the last
 * @param step which way to go on if the row there is gone: 1, -1, or 0 to stop with no row
 */
record Destination(long place, int step) {
  static Destination of(CursorStatement.Direction direction, long count, long from, long rows) {
    long bounded = Math.max(-rows - 1, Math.min(count, rows + 1));
    Destination wanted =
        switch (direction) {
          case NEXT -> new Destination(from + 1, 1);
          case PRIOR -> new Destination(from - 1, -1);
          case FIRST -> new Destination(1, 1);
          case LAST -> new Destination(rows, -1);
          // Going on from a gap would give a loop over 1, 2, 3 ... the row after it twice.
          case ABSOLUTE -> new Destination(bounded < 0 ? rows + 1 + bounded : bounded, 0);
          case RELATIVE -> new Destination(from + bounded, Long.signum(bounded));
        };
    return new Destination(Math.max(0, Math.min(wanted.place, rows + 1)), wanted.step);
  }
}
