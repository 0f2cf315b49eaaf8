package io.rowhold.internal.feature.procedure.interpret;

/** What a statement that sets the status has done. */
record Done(long rows, boolean foundNothing) {
  static final Done NOTHING = new Done(0, false);
}
