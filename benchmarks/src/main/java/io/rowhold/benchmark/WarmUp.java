package io.rowhold.benchmark;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;

/**
 * Until the JIT has compiled a program's code, the compiler competes with it and the server for a
 * core.
 */
final class WarmUp {
  private static final int MOST_ROUNDS = 20;

  /** Java counts as warm when it compiles for less than this in a round. */
  private static final long QUIET_MILLIS = 250;

  /** Work of some five seconds. */
  interface Round {
    void run() throws Exception;
  }

  private WarmUp() {}

  static long compilingMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }

  static void untilQuiet(Round round) throws Exception {
    untilQuiet(round, WarmUp::compilingMillis);
  }

  /** For another JVM, which tells how long it has compiled so far. */
  static void untilQuiet(Round round, Callable<Long> compilingMillis) throws Exception {
    long compiling = Long.MAX_VALUE;
    for (int i = 0; i < MOST_ROUNDS && compiling > QUIET_MILLIS; i++) {
      long before = compilingMillis.call();
      round.run();
      compiling = compilingMillis.call() - before;
    }
  }
}
