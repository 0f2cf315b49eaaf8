package io.rowhold.internal.feature.procedure.blocks;

/** Ends a turn of a pass before its time. */
final class Halt extends Exception {
  /** The turn can't go on until the engine has answered. */
  static final Halt FOR_ANSWERS = new Halt();

  /** The turn is the routine's, so the block ends before it. */
  static final Halt FOR_ROUTINE = new Halt();

  private static final long serialVersionUID = 1;

  private Halt() {
    super(null, null, false, false);
  }
}
