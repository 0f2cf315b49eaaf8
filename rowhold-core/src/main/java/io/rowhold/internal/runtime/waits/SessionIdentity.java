package io.rowhold.internal.runtime.waits;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** What the connections of one session have in common, as far as waiting goes. */
public final class SessionIdentity {
  private static final int RADIX = Character.MAX_RADIX;

  /** Short, since it must fit into PostgreSQL's application_name. */
  private static final String PROCESS =
      Long.toString(UUID.randomUUID().getLeastSignificantBits() & 0xff_ffff_ffffL, RADIX);

  private static final AtomicLong SESSIONS = new AtomicLong();

  private final long number = SESSIONS.incrementAndGet();
  private final boolean threadBound;
  private final boolean beganIncognito;
  private volatile boolean incognito;
  private long connections;

  /**
   * @param threadBound whether the program promises that one thread drives each transaction
   * @param plain whether the program may use nothing but the engine's own driver
   */
  public SessionIdentity(boolean threadBound, boolean plain) {
    this.threadBound = threadBound;
    this.beganIncognito = plain && !threadBound;
    this.incognito = beganIncognito;
  }

  public boolean beganIncognito() {
    return beganIncognito;
  }

  /**
   * Whether it passes for any other client of the engine, and is not watched. With one connection
   * and no timeout it can be in no hang that neither the engine nor another session would end.
   */
  boolean isIncognito() {
    return incognito;
  }

  void reveal() {
    incognito = false;
  }

  boolean isThreadBound() {
    return threadBound;
  }

  String nextConnectionId() {
    return PROCESS + "-" + Long.toString(number, RADIX) + "." + Long.toString(++connections, RADIX);
  }

  @Override
  public String toString() {
    return "session " + number;
  }
}
