package io.rowhold.internal.engine.routine;

/** How a session runs its loops. Every way gives the same result. */
public enum LoopWay {
  /** By the quickest way, once a loop is long enough to gain by it. */
  AUTO,
  INTERPRETER,
  /** As a routine wherever it can be one, however short it is. */
  ROUTINE,
  /** The same, and a block of rows at a time wherever that can be done. */
  BLOCKS
}
