package io.rowhold.internal.statement.eval;

/** Ends the compiling of an expression that is better left to the engine. */
final class NotExact extends Exception {
  private static final long serialVersionUID = 1;

  NotExact() {
    super(null, null, false, false);
  }

  static void unless(boolean known) throws NotExact {
    if (!known) {
      throw new NotExact();
    }
  }
}
