package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.runtime.transaction.CommitPolicy;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.support.value.LocalZone;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The door through which all of a program's work enters its session, one request at a time. Whoever
 * reads or changes the session outside a request synchronizes on this object.
 */
public final class Requests {
  /** For requests whose warnings have no reader. */
  public static final Consumer<SQLWarning> UNHEARD = warning -> {};

  /** A program that also uses the engine's driver directly, between requests. */
  public interface DriverSharing {
    /** Called before Rowhold does any work of its own. */
    void takeOver() throws SQLException;

    /** Leaves the driver as the program expects to find it. */
    void handBack() throws SQLException;
  }

  private final Connections connections;
  private final CommitPolicy policy;
  private final Map<Connection, DriverSharing> sharingOf = new HashMap<>();
  private DriverSharing[] sharing = {};
  private volatile boolean closed;
  private Transaction.@Nullable Step beforeEach;

  public Requests(Connections connections) {
    this.connections = connections;
    this.policy = connections.commitPolicy();
  }

  public Connections connections() {
    return connections;
  }

  public synchronized boolean sharesDriverOf(Connection connection) {
    return sharingOf.containsKey(connection);
  }

  public synchronized void shareDriver(Connection connection, DriverSharing with) {
    sharingOf.keySet().retainAll(connections.all());
    sharingOf.put(connection, with);
    sharing = sharingOf.values().toArray(DriverSharing[]::new);
  }

  /**
   * Sets a step that comes before each request, and may make requests itself. Returns the one
   * before.
   */
  public synchronized Transaction.@Nullable Step beforeEach(Transaction.@Nullable Step step) {
    Transaction.Step earlier = beforeEach;
    beforeEach = step;
    return earlier;
  }

  /** Runs that step. Call it before work that goes round {@link #runOn}. */
  public synchronized void announce() throws SQLException {
    if (beforeEach != null) {
      beforeEach.run();
    }
  }

  /** Runs a request that may use any connection. */
  public <T> T run(RequestKind kind, Consumer<SQLWarning> warnings, Work<T> work)
      throws SQLException {
    return runOn(null, kind, warnings, work);
  }

  /** Runs a request that has no result and whose warnings have no reader. */
  public void runQuietly(RequestKind kind, Transaction.Step step) throws SQLException {
    run(
        kind,
        UNHEARD,
        () -> {
          step.run();
          return true;
        });
  }

  /** Runs a request that keeps to one connection, so that auto-commit leaves the others alone. */
  public synchronized <T> T runOn(
      @Nullable Connection only, RequestKind kind, Consumer<SQLWarning> warnings, Work<T> work)
      throws SQLException {
    if (closed) {
      throw Condition.NO_SUCH_CONNECTION.error("The session is closed. Open another.");
    }
    announce();
    for (DriverSharing each : sharing) {
      each.takeOver();
    }
    connections.caller().startRequest(warnings);
    try (LocalZone.Scope unused = LocalZone.follow(() -> changedZone(only))) {
      return policy.request(kind, only == null ? null : only.transaction(), work);
    } catch (SQLException e) {
      throw policy.failure(e);
    } catch (LocalZone.Unknown e) {
      throw policy.failure(Condition.NOT_SUPPORTED.error(String.valueOf(e.getMessage()), e));
    } catch (StackOverflowError e) {
      throw policy.failure(
          Condition.OVER_LIMIT.error("The statement " + Limits.TOO_DEEP_FOR_STACK + "."));
    } finally {
      connections.caller().endRequest();
      handBack();
    }
  }

  /** Applies the session mode's rule to an error that arose outside a request. */
  public synchronized SQLException failure(SQLException error) {
    return policy.failure(error);
  }

  /** As in JDBC, a change commits the current connection's open transaction. */
  public synchronized void setAutoCommit(boolean on) throws SQLException {
    if (on == policy.autoCommit()) {
      return;
    }
    Transaction current = connections.currentTransaction();
    if (on && current != null && current.isOpen()) {
      runQuietly(RequestKind.READ, () -> policy.commitIfWhole(current));
    } else if (!on) {
      policy.commitHeldWork();
    }
    policy.setAutoCommit(on);
    handBack();
  }

  public boolean isClosed() {
    return closed;
  }

  /** Ends every connection, and rolls back what is not committed. */
  public synchronized void close() {
    closed = true;
    connections.all().forEach(connections::disconnect);
  }

  /** Values that are converted in Java must come out as the engine would convert them. */
  private @Nullable ZoneId changedZone(@Nullable Connection only) {
    Connection connection = only == null ? connections.currentIfAny() : only;
    return connection == null ? null : connection.engine().sessionState().changedZone();
  }

  private void handBack() throws SQLException {
    for (DriverSharing each : sharing) {
      each.handBack();
    }
  }
}
