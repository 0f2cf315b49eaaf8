package io.rowhold.internal.support.spool;

import io.rowhold.internal.sql.tree.DataType;
import java.util.stream.Stream;

/**
 * How many rows may be asked for at once before their sizes are known. The rows that came before
 * tell nothing for sure, since wide ones may follow narrow ones, so this goes by their types.
 */
public final class RowBudget {
  /** What a row is taken to be at most, if its types set it no lower bound. */
  private static final long WIDEST_ROW_BYTES = 1 << 20;

  /** Leaves room for a driver's copy beside Rowhold's, and for the program. */
  private static final long ROOM_BYTES = Runtime.getRuntime().maxMemory() / 6;

  private static final int BYTES_OF_ANY_VALUE = 32;
  private static final int BYTES_PER_CHARACTER = 3;

  private RowBudget() {}

  /** For rows whose types are not known either. */
  public static int rowsThatFit() {
    return rowsThatFit(WIDEST_ROW_BYTES);
  }

  public static int rowsThatFit(Stream<DataType> types) {
    return rowsThatFit(
        Math.min(WIDEST_ROW_BYTES, 1 + types.mapToLong(RowBudget::widestBytes).sum()));
  }

  private static int rowsThatFit(long rowBytes) {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, ROOM_BYTES / rowBytes));
  }

  private static long widestBytes(DataType type) {
    return switch (type.kind()) {
      case CHAR, VARCHAR, BINARY, OTHER, UNKNOWN ->
          type.isBounded()
              ? BYTES_OF_ANY_VALUE + (long) BYTES_PER_CHARACTER * type.size()
              : WIDEST_ROW_BYTES;
      default -> BYTES_OF_ANY_VALUE;
    };
  }
}
