package io.rowhold.internal.runtime.transaction;

/** Where a connection's transaction stands. It makes no call to the engine. */
final class TransactionState {
  /** How far the transaction has come. */
  enum Phase {
    /** None is open. */
    IDLE,
    /** It is open, but the engine holds nothing of it, so its commit costs no call. */
    BEGUN,
    /** The engine holds work of it. */
    AT_ENGINE
  }

  /** Whether a statement is running. Work inside one is part of it, and can't commit. */
  enum Activity {
    BETWEEN_STATEMENTS,
    IN_STATEMENT
  }

  /** Who has worked in it. In the native dialect that may be the engine's driver alone. */
  enum Workers {
    DRIVER_ONLY,
    ROWHOLD_TOO
  }

  /** The DDL that it has run, from least to most lasting. */
  enum Definitions {
    NONE,
    UNDOABLE,
    /** Some took effect at once, and a rollback leaves it. */
    LASTING
  }

  /** What ended a transaction last. It outlasts the transaction. */
  enum LastEnd {
    ORDERLY,
    /** An error rolled one back, and the program has not ended one since. */
    ERROR
  }

  /** The watcher of waits reads it from another thread. */
  private volatile Phase phase = Phase.IDLE;

  private Activity activity = Activity.BETWEEN_STATEMENTS;
  private Workers workers = Workers.DRIVER_ONLY;
  private Definitions definitions = Definitions.NONE;
  private LastEnd lastEnd = LastEnd.ORDERLY;

  /** How many BEGIN WORKs or BTs have not been ended. */
  private int levels;

  Phase phase() {
    return phase;
  }

  Activity activity() {
    return activity;
  }

  Workers workers() {
    return workers;
  }

  Definitions definitions() {
    return definitions;
  }

  LastEnd lastEnd() {
    return lastEnd;
  }

  int levels() {
    return levels;
  }

  void begun() {
    if (phase == Phase.IDLE) {
      phase = Phase.BEGUN;
    }
  }

  void reachedEngine() {
    if (phase == Phase.BEGUN) {
      phase = Phase.AT_ENGINE;
    }
  }

  void joinedByRowhold() {
    workers = Workers.ROWHOLD_TOO;
  }

  void setActivity(Activity now) {
    activity = now;
  }

  void defined(Definitions kind) {
    if (kind.compareTo(definitions) > 0) {
      definitions = kind;
    }
  }

  void setLastEnd(LastEnd end) {
    lastEnd = end;
  }

  void setLevels(int open) {
    levels = open;
  }

  void ended() {
    phase = Phase.IDLE;
    workers = Workers.DRIVER_ONLY;
    definitions = Definitions.NONE;
    levels = 0;
  }
}
