package io.rowhold.internal.runtime.environment;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.thread.Interrupts;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One side connection, which threads use in turn. It is open only while there is need of it. */
final class SharedConnection {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(5);
  private static final long PATIENCE_INTERVAL_MILLIS = 20;

  /** Guards the users of each of its values too. */
  private static final Map<List<Object>, SharedConnection> SHARED = new HashMap<>();

  private final List<Object> key;
  private final Environment environment;
  private final Properties credentials;
  private final Set<SideConnections> users = new HashSet<>();
  private final ReentrantLock turn = new ReentrantLock(true);
  private volatile boolean abandoned;
  private @Nullable EngineConnection connection;
  private long lastUseNanos;
  private boolean idleCheckIsDue;

  private SharedConnection(List<Object> key, Environment environment, Properties credentials) {
    this.key = key;
    this.environment = environment;
    this.credentials = credentials;
  }

  static SharedConnection join(
      SideConnections user,
      Environment environment,
      Properties credentials,
      SideConnections.Purpose purpose) {
    Map<String, String> options =
        environment.address() instanceof Address.Server server ? server.options() : Map.of();
    // With the password in the key, nobody works as a role that they couldn't log in as.
    List<Object> key =
        List.of(
            environment.toString(),
            credentials.getProperty("user", options.getOrDefault("user", "")),
            credentials.getProperty("password", options.getOrDefault("password", "")),
            purpose);
    synchronized (SHARED) {
      SharedConnection shared =
          SHARED.computeIfAbsent(
              key, unused -> new SharedConnection(key, environment, credentials));
      shared.users.add(user);
      return shared;
    }
  }

  void leave(SideConnections user) {
    synchronized (SHARED) {
      users.remove(user);
      abandoned = users.isEmpty();
      if (abandoned) {
        SHARED.remove(key);
      }
    }
    closeIfAbandoned();
  }

  <T> T use(SideConnections.Patience patience, SideConnections.Task<T> task) throws SQLException {
    takeTurn(patience);
    try {
      boolean wasOpen = connection != null;
      try {
        return run(task);
      } catch (SQLException e) {
        if (wasOpen && Condition.CONNECTION_LOST.is(e)) {
          return run(task);
        }
        throw e;
      }
    } catch (SQLException e) {
      throw isLoss(e)
          ? Condition.CANNOT_CONNECT.error(
              "Rowhold's side connection to " + environment + " was lost. Try again.", e)
          : e;
    } finally {
      lastUseNanos = System.nanoTime();
      closeWhenIdle();
      turn.unlock();
      closeIfAbandoned();
    }
  }

  private <T> T run(SideConnections.Task<T> task) throws SQLException {
    if (connection == null) {
      connection = environment.engine().connectSide(environment.address(), credentials);
    }
    EngineConnection side = connection;
    try {
      return task.run(side);
    } catch (SQLException e) {
      if (isLoss(e)) {
        disconnect();
      }
      throw e;
    } finally {
      tidy();
    }
  }

  private void tidy() {
    try {
      if (connection != null) {
        connection.transactions().rollback();
      }
    } catch (SQLException e) {
      disconnect();
    }
  }

  private void takeTurn(SideConnections.Patience patience) throws SQLException {
    long startNanos = System.nanoTime();
    while (!Interrupts.tryLock(turn, PATIENCE_INTERVAL_MILLIS)) {
      patience.check(Duration.ofNanos(System.nanoTime() - startNanos));
    }
  }

  private void closeWhenIdle() {
    if (connection != null && !idleCheckIsDue) {
      idleCheckIsDue = true;
      CompletableFuture.delayedExecutor(IDLE_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
          .execute(this::checkIdleness);
    }
  }

  private void checkIdleness() {
    turn.lock();
    try {
      idleCheckIsDue = false;
      if (System.nanoTime() - lastUseNanos >= IDLE_LIMIT.toNanos() / 2) {
        disconnect();
      }
      closeWhenIdle();
    } finally {
      turn.unlock();
      closeIfAbandoned();
    }
  }

  /** If another thread has the turn, that thread closes it. */
  private void closeIfAbandoned() {
    if (abandoned && turn.tryLock()) {
      try {
        disconnect();
      } finally {
        turn.unlock();
      }
    }
  }

  private void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  private static boolean isLoss(SQLException error) {
    return Condition.CONNECTION_LOST.is(error) || Condition.COMMIT_OUTCOME_UNKNOWN.is(error);
  }
}
