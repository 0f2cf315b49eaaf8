package io.rowhold.internal.feature.cursor.handle;

import org.jspecify.annotations.Nullable;

/**
 * How a front end wants a query opened as a cursor.
 *
 * @param name for WHERE CURRENT OF; null to have one made up
 * @param forUpdate whether it is meant for writes even without FOR UPDATE
 * @param severalStatements whether the query came in a request with others
 * @param locksAtOpen whether it locks all its rows at once, as a plain SELECT ... FOR UPDATE does
 * @param mostRows how many rows the program will fetch at most
 * @param use who reads its rows
 */
public record CursorOptions(
    @Nullable String name,
    boolean forUpdate,
    boolean hold,
    boolean severalStatements,
    boolean locksAtOpen,
    long mostRows,
    Use use) {
  /** Who reads a cursor's rows. */
  public enum Use {
    ROWHOLD,
    /** A result set of the engine's own driver. The cursor is updatable, or else is refused. */
    DRIVER,
    /** The same, and the cursor keeps its place when its transaction ends, as those do. */
    DRIVER_ACROSS_TRANSACTIONS
  }

  public CursorOptions(
      @Nullable String name,
      boolean forUpdate,
      boolean hold,
      boolean severalStatements,
      boolean locksAtOpen) {
    this(name, forUpdate, hold, severalStatements, locksAtOpen, Long.MAX_VALUE, Use.ROWHOLD);
  }
}
