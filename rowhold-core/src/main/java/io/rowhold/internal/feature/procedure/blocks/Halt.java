package io.rowhold.internal.feature.procedure.blocks;

/** Ends a turn of a pass before its time. */
final class Halt extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean awaitsAnswers;

  private Halt(boolean awaitsAnswers) {
    super(null, null, false, false);
    this.awaitsAnswers = awaitsAnswers;
  }

  /** The turn can't go on until the engine has answered. */
  static Halt forAnswers() {
    return new Halt(true);
  }

  /** Only the routine can run the turn, so the block ends before it. */
  static Halt forRoutine() {
    return new Halt(false);
  }

  boolean awaitsAnswers() {
    return awaitsAnswers;
  }
}
