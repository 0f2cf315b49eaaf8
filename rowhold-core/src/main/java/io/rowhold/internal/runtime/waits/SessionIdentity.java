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
  private long connections;

  /** A thread-bound session promises that one thread drives each of its transactions. */
  public SessionIdentity(boolean threadBound) {
    this.threadBound = threadBound;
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
