package io.rowhold.internal.sql.condition;

/** The stated limits. Input over one is refused with {@link Condition#OVER_LIMIT}. */
public final class Limits {
  /** Of one statement or one CSV field. */
  public static final int TEXT_LENGTH = 16 * 1024 * 1024;

  /**
   * Of the words, values and signs in one statement. Its trees take up to 768 bytes for each, and a
   * heap that ran out would shut an embedded database down.
   */
  public static final long TOKENS = Runtime.getRuntime().maxMemory() / 768;

  public static final int NESTING_LEVELS = 200;

  /** Of subqueries in FROM and IN on the embedded engine, where a level can double the planning. */
  public static final int EMBEDDED_TABLE_LEVELS = 12;

  /** Of a chain such as {@code a + b + c}, or of joins. AND, OR and lists have no limit. */
  public static final int CHAINED_OPERATORS = 400;

  /** Of a number written in a statement. */
  public static final int NUMBER_DIGITS = 1000;

  public static final int OPEN_CURSORS = 256;

  public static final int CALL_DEPTH = 100;

  /** Nesting within the limits needs Java's usual stack of 1 MB, and calls add theirs up. */
  public static final String TOO_DEEP_FOR_STACK =
      "nests too deeply for this thread's stack. Simplify it, or give Java more with -Xss";

  private Limits() {}
}
