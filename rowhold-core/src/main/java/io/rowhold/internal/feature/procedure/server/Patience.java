package io.rowhold.internal.feature.procedure.server;

/**
 * Keeps a loop with the interpreter while the server would not pay: until it has shown itself long,
 * and for a growing number of turns whenever its calls cost more than they save. It counts in round
 * trips, so the choice doesn't depend on the clock.
 */
final class Patience {
  /** A loop that has made or will make about this many is worth translating. */
  static final int WORTHWHILE_TRIPS = 48;

  private static final int TRANSLATION = 50;
  private static final int CALL = 3;

  /** How many statements of a routine take the time of one round trip. */
  private static final int STATEMENTS_A_TRIP = 6;

  private static final int MOST_CREDIT = 500;
  private static final int MOST_DEBT = 200;
  private static final int LONGEST_REST = 1 << 16;

  private long credit;
  private int restingTurns;
  private int nextRest = 32;

  /** Called once a turn. */
  boolean isResting() {
    return restingTurns > 0 && restingTurns-- > 0;
  }

  void translated() {
    book(-TRANSLATION);
  }

  void called(long statements, boolean kept) {
    book((kept ? statements : 0) - statements / STATEMENTS_A_TRIP - CALL);
  }

  void rest() {
    credit = 0;
    restingTurns = nextRest;
    nextRest = Math.min(2 * nextRest, LONGEST_REST);
  }

  private void book(long gain) {
    credit = Math.min(credit + gain, MOST_CREDIT);
    if (credit < -MOST_DEBT) {
      rest();
    }
  }
}
