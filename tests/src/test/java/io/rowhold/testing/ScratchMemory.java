package io.rowhold.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.EnvironmentOptions;
import io.rowhold.internal.runtime.environment.Environment;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;

/** An embedded environment in memory. */
final class ScratchMemory implements ScratchEnvironment {
  private static final AtomicInteger MADE = new AtomicInteger();
  private static final EnvironmentOptions MARK = new EnvironmentOptions(null, null, 123_456_789L);

  private final String locator = "mem:test_" + MADE.incrementAndGet();

  @Override
  public String locator() {
    return locator;
  }

  /** A stopped database goes with its last connection, so a mark that outlasts it shows a leak. */
  @Override
  public void remove() throws SQLException {
    Environment environment = Environment.find(locator);
    try (EngineConnection connection = connect(environment)) {
      connection.administration().store(MARK);
    }
    environment.engine().stop(environment.address());
    assertThat(Leaks.lasting(() -> isMarked(environment) ? List.of(locator) : List.of()))
        .as("environments with a connection left open")
        .isEmpty();
  }

  private static boolean isMarked(Environment environment) throws SQLException {
    try (EngineConnection connection = connect(environment)) {
      return connection.administration().options().equals(MARK);
    } finally {
      environment.engine().stop(environment.address());
    }
  }

  private static EngineConnection connect(Environment environment) throws SQLException {
    return environment.engine().connect(environment.address(), new Properties());
  }
}
