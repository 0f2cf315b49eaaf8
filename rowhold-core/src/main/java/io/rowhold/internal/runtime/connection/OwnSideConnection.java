package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.runtime.environment.SideConnections;
import io.rowhold.internal.runtime.waits.Waiter;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.Properties;

/**
 * A side connection that one session opens for a task that has to wait. It holds up nobody else,
 * and the watcher knows whose wait it is, so it finds self-waits and deadlocks through it.
 */
public final class OwnSideConnection implements Waiter.Subject {
  private final Connection owner;
  private final Environment environment;
  private final Properties credentials;
  private final EngineConnection engine;

  private OwnSideConnection(
      Connection owner, Environment environment, Properties credentials, EngineConnection engine) {
    this.owner = owner;
    this.environment = environment;
    this.credentials = credentials;
    this.engine = engine;
  }

  /**
   * Runs a task within the owner's statement. What it doesn't commit is rolled back.
   *
   * @throws SQLException never of class 08, which would say that the owner is lost
   */
  public static <T> T run(
      Connection owner,
      Environment environment,
      Properties credentials,
      SideConnections.Task<T> task)
      throws SQLException {
    EngineConnection engine = environment.engine().connectSide(environment.address(), credentials);
    try {
      return new OwnSideConnection(owner, environment, credentials, engine).watched(task);
    } catch (SQLException e) {
      throw Condition.CONNECTION_LOST.is(e) || Condition.COMMIT_OUTCOME_UNKNOWN.is(e)
          ? Condition.CANNOT_CONNECT.error(
              "Rowhold's side connection to " + environment + " was lost. Try again.", e)
          : e;
    } finally {
      engine.close();
    }
  }

  @Override
  public String name() {
    return "beside " + owner.name();
  }

  @Override
  public Environment environment() {
    return environment;
  }

  @Override
  public EngineConnection engine() {
    return engine;
  }

  @Override
  public boolean inTransaction() {
    return true;
  }

  @Override
  public <T> T watch(SideConnections.Task<T> task) throws SQLException {
    return owner.watch(environment, credentials, task);
  }

  private <T> T watched(SideConnections.Task<T> task) throws SQLException {
    try (Waiter waiter = new Waiter(this, owner.session().identity())) {
      waiter.register();
      waiter.present(
          owner.settings().priority(), owner.settings().activity(), owner.settings().timeout());
      waiter.enter();
      try {
        return owner.caller().cancellation().allow(engine, () -> task.run(engine));
      } catch (SQLException e) {
        throw waiter.explain(e);
      } finally {
        waiter.leave();
      }
    }
  }
}
