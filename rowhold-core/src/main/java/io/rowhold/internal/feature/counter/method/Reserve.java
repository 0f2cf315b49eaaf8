package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.feature.counter.definition.Series;
import java.nio.LongBuffer;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** The numbers that one connection has drawn ahead, for a counter with a CACHE. */
public final class Reserve {
  private static final int MOST_SERIES = 1_000;
  private static final AtomicLong REPAIRS_IN_PROCESS = new AtomicLong();

  /** Draws at least the numbers that are needed, and at most those that are wanted. */
  interface Source {
    long[] fetch(Series series, int needed, int wanted) throws SQLException;
  }

  private final int size;
  private final Source source;
  private final Map<Series, LongBuffer> unused = new HashMap<>();
  private long repairs = REPAIRS_IN_PROCESS.get();

  Reserve(int size, Source source) {
    this.size = size;
    this.source = source;
  }

  /** An import may have taken the numbers that this process holds. */
  public static void discardAll() {
    REPAIRS_IN_PROCESS.incrementAndGet();
  }

  long[] take(Series series, int count) throws SQLException {
    if (size == 1) {
      return source.fetch(series, count, count);
    }
    discardIfDue();
    LongBuffer held = unused.computeIfAbsent(series, key -> LongBuffer.allocate(0));
    long[] numbers = new long[count];
    int inHand = Math.min(held.remaining(), count);
    if (inHand < count) {
      int needed = count - inHand;
      LongBuffer fetched = LongBuffer.wrap(source.fetch(series, needed, Math.max(needed, size)));
      unused.put(series, fetched.get(numbers, inHand, needed));
    }
    held.get(numbers, 0, inHand);
    return numbers;
  }

  OptionalLong takeInHand(Series series) {
    discardIfDue();
    LongBuffer held = unused.get(series);
    return held != null && held.hasRemaining() ? OptionalLong.of(held.get()) : OptionalLong.empty();
  }

  private void discardIfDue() {
    if (repairs != REPAIRS_IN_PROCESS.get() || unused.size() > MOST_SERIES) {
      repairs = REPAIRS_IN_PROCESS.get();
      unused.clear();
    }
  }
}
