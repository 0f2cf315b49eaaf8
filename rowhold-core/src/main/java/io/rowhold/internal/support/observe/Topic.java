package io.rowhold.internal.support.observe;

import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kind of thing that is reported, with its logger and its totals since the process began. */
public enum Topic {
  STATEMENT,
  BLOCK,
  DRAW,
  WAIT,
  RETRY;

  private static final boolean HAS_RECORDER = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  @SuppressWarnings("ImmutableEnumChecker") // There is one total for the process, on purpose.
  private final Totals totals = new Totals();

  @SuppressWarnings("ImmutableEnumChecker")
  private final System.Logger log =
      System.getLogger("io.rowhold." + name().toLowerCase(Locale.ROOT));

  public Totals totals() {
    return totals;
  }

  /** Starts an event, and gives what ends it. Null unless a recording wants one. */
  @Nullable Consumer<Report> begin() {
    // Classes of events are slow to load, so none is touched before the first recording.
    return HAS_RECORDER && jdk.jfr.FlightRecorder.isInitialized() ? FlightEvents.begin(this) : null;
  }

  void note(Report report) {
    totals.add(report);
    if (log.isLoggable(System.Logger.Level.DEBUG)) {
      log.log(System.Logger.Level.DEBUG, report.line());
    }
  }
}
