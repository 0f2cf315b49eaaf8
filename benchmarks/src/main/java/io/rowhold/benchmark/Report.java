package io.rowhold.benchmark;

import java.util.Locale;

/** Prints figures beside their targets. */
final class Report {
  private final boolean judges;
  private boolean allReached = true;

  Report() {
    this(true);
  }

  private Report(boolean judges) {
    this.judges = judges;
  }

  /** For figures that stand beside those with targets. */
  Report withoutTargets() {
    return new Report(false);
  }

  boolean allReached() {
    return allReached;
  }

  void heading(String suite) {
    System.out.printf("%n%s%n", suite);
  }

  /** A figure with no target. */
  void figure(String what, double value, String unit) {
    print(what, value, unit, "");
  }

  void atLeast(String what, double value, String unit, double target) {
    judge(what, value, unit, value >= target, "at least " + target);
  }

  void atMost(String what, double value, String unit, double target) {
    judge(what, value, unit, value <= target, "at most " + target);
  }

  void judge(String what, double value, String unit, boolean reached, String target) {
    allReached &= reached;
    print(what, value, unit, judges ? (reached ? "reaches " : "MISSES ") + target : "");
  }

  private static void print(String what, double value, String unit, String verdict) {
    System.out.println(
        String.format(Locale.ROOT, "  %-68s %,10.2f %-16s %s", what, value, unit, verdict)
            .stripTrailing());
  }
}
