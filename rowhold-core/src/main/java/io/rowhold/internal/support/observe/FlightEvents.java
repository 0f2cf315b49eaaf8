package io.rowhold.internal.support.observe;

import java.util.function.Consumer;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The events of Flight Recorder. Load it only where the module jdk.jfr is present. */
@SuppressWarnings("UnusedVariable") // The recorder reads the fields.
final class FlightEvents {
  /** Keeps a thread to a thousand events of a kind in a second, unless a recording asks for all. */
  private static final String SHORTEST = "1 ms";

  private FlightEvents() {}

  static @Nullable Consumer<Report> begin(Topic topic) {
    ReportEvent event =
        switch (topic) {
          case STATEMENT -> new StatementEvent();
          case BLOCK -> new BlockEvent();
          case DRAW -> new DrawEvent();
          case WAIT -> new WaitEvent();
          case RETRY -> new RetryEvent();
        };
    if (!event.isEnabled()) {
      return null;
    }
    event.begin();
    return report -> {
      event.end();
      if (event.shouldCommit()) {
        event.fill(report);
        event.commit();
      }
    };
  }

  @Category("Rowhold")
  @StackTrace(false)
  private abstract static class ReportEvent extends Event {
    abstract void fill(Report report);
  }

  @Name("io.rowhold.Statement")
  @Label("Statement")
  @Description("A statement that a program has run, without its values")
  @Threshold(SHORTEST)
  private static final class StatementEvent extends ReportEvent {
    @Label("SQL")
    @Nullable String sql;

    @Label("Rows")
    long rows;

    @Label("SQLSTATE")
    @Nullable String sqlState;

    @Override
    void fill(Report report) {
      sql = report.shown();
      rows = report.amount();
      sqlState = report.state();
    }
  }

  @Name("io.rowhold.Block")
  @Label("Block of Rows")
  @Description("Rows or turns of a loop that went to the engine together")
  @Threshold(SHORTEST)
  private static final class BlockEvent extends ReportEvent {
    @Label("Kind")
    @Nullable String kind;

    @Label("Subject")
    @Nullable String subject;

    @Label("Rows")
    long rows;

    @Label("SQLSTATE")
    @Nullable String sqlState;

    @Override
    void fill(Report report) {
      kind = report.detail();
      subject = report.shown();
      rows = report.amount();
      sqlState = report.state();
    }
  }

  @Name("io.rowhold.Draw")
  @Label("Draw")
  @Description("Numbers that were drawn from a counter")
  @Threshold(SHORTEST)
  private static final class DrawEvent extends ReportEvent {
    @Label("Counter")
    @Nullable String counter;

    @Label("Numbers")
    long numbers;

    @Label("SQLSTATE")
    @Nullable String sqlState;

    @Override
    void fill(Report report) {
      counter = report.shown();
      numbers = report.amount();
      sqlState = report.state();
    }
  }

  @Name("io.rowhold.Wait")
  @Label("Wait")
  @Description("The end of a wait for a lock or for a queue's row")
  private static final class WaitEvent extends ReportEvent {
    @Label("Object")
    @Nullable String object;

    @Label("Holders")
    @Nullable String holders;

    @Label("Waited")
    @Timespan
    long waited;

    @Override
    void fill(Report report) {
      object = report.shown();
      holders = report.detail();
      waited = report.nanos();
    }
  }

  @Name("io.rowhold.Retry")
  @Label("Retry")
  @Description("Work that was undone and is done again")
  private static final class RetryEvent extends ReportEvent {
    @Label("Kind")
    @Nullable String kind;

    @Label("Subject")
    @Nullable String subject;

    @Label("SQLSTATE")
    @Nullable String sqlState;

    @Override
    void fill(Report report) {
      kind = report.detail();
      subject = report.shown();
      sqlState = report.state();
    }
  }
}
