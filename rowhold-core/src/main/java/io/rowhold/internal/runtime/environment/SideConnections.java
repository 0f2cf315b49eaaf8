package io.rowhold.internal.runtime.environment;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;

/**
 * One user connection's way to the connections that Rowhold opens for its own work. They are shared
 * by the whole process: one for each database, role and purpose. Each closes when it has been idle
 * for a while, or when all the user connections that used it have ended.
 */
public final class SideConnections implements AutoCloseable {
  /** Each has a connection of its own, so that none is held up by another. */
  public enum Purpose {
    /** Short transactions that commit apart from the user's. */
    WORK,
    WATCHING,
    LISTENING
  }

  /** Work on a side connection. What it doesn't commit is rolled back. */
  @FunctionalInterface
  public interface Task<T> {
    T run(EngineConnection side) throws SQLException;
  }

  /** Asked often while another thread has the connection. It throws to give up. */
  @FunctionalInterface
  public interface Patience {
    void check(Duration waited) throws SQLException;
  }

  private final Set<SharedConnection> joined = new HashSet<>();
  private boolean closed;

  /**
   * Runs a task, and once more if the connection turns out to have died while it was idle.
   *
   * @throws SQLException never of class 08, which would say that the user's connection is lost
   */
  public <T> T use(
      Environment environment,
      Properties credentials,
      Purpose purpose,
      Patience patience,
      Task<T> task)
      throws SQLException {
    SharedConnection shared;
    synchronized (this) {
      if (closed) {
        throw Condition.NO_SUCH_CONNECTION.error("The connection has ended. Connect again.");
      }
      shared = SharedConnection.join(this, environment, credentials, purpose);
      joined.add(shared);
    }
    return shared.use(patience, task);
  }

  @Override
  public synchronized void close() {
    closed = true;
    joined.forEach(shared -> shared.leave(this));
    joined.clear();
  }
}
