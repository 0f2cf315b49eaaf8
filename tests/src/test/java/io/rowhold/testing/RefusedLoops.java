package io.rowhold.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * A routine that the server refuses still gives the right result, so only the log shows the fault.
 */
final class RefusedLoops extends Handler {
  private static final Logger LOG = Logger.getLogger("io.rowhold.internal.feature.procedure");

  private final List<String> refusals = new CopyOnWriteArrayList<>();

  RefusedLoops() {
    LOG.addHandler(this);
  }

  void assertNone() {
    close();
    assertThat(refusals).as("loops that the server refused").isEmpty();
  }

  @Override
  public void publish(LogRecord entry) {
    refusals.add(entry.getMessage() + " " + entry.getThrown());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    LOG.removeHandler(this);
  }
}
