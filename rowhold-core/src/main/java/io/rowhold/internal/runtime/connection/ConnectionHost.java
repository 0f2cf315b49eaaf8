package io.rowhold.internal.runtime.connection;

import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.runtime.transaction.TransactionHost;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.runtime.waits.Waiter;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.List;

/** Gives a transaction what it needs of its connection. */
final class ConnectionHost implements TransactionHost {
  private final Connection connection;
  private boolean linkLost;

  ConnectionHost(Connection connection) {
    this.connection = connection;
  }

  @Override
  public String connectionName() {
    return connection.name();
  }

  @Override
  public List<Observer> observers() {
    return connection.observers();
  }

  @Override
  public void admitTransaction() throws SQLException {
    connection.session().admitTransaction(connection);
  }

  @Override
  public void requireLink() throws SQLException {
    if (linkLost) {
      throw Condition.CONNECTION_LOST.error(
          "Connection '"
              + connection.name()
              + "' to "
              + connection.environment()
              + " is lost. DISCONNECT it and connect again.");
    }
  }

  @Override
  public void dropLink() {
    linkLost = true;
    connection.engine().close();
  }

  @Override
  public void applySettings() throws SQLException {
    Settings settings = connection.settings();
    connection.engine().locks().limitWaits(settings.timeout());
    connection.waiter().present(settings.priority(), settings.activity(), settings.timeout());
  }

  @Override
  public void characterize() throws SQLException {
    Settings settings = connection.settings();
    boolean repeatable = settings.locksReads() && !connection.commitPolicy().commitsByItself();
    connection.engine().transactions().characterize(settings.readOnly(), repeatable);
  }

  @Override
  public boolean timeoutUndoesStatementOnly() {
    return connection.settings().timeoutUndoesStatementOnly();
  }

  @Override
  public void checkCancelled() throws SQLException {
    connection.caller().cancellation().check();
  }

  @Override
  public <T> T cancellable(Work<T> work) throws SQLException {
    return connection.caller().cancellation().allow(connection.engine(), work);
  }

  @Override
  public <T> T watched(Work<T> work) throws SQLException {
    Waiter waiter = connection.waiter();
    waiter.enter();
    try {
      return work.run();
    } catch (SQLException e) {
      throw waiter.explain(e);
    } finally {
      waiter.leave();
    }
  }

  @Override
  public void warnThatDefinitionsStay() {
    connection
        .caller()
        .warn(
            Condition.DDL_STAYS,
            "The rollback did not undo this transaction's DDL, which on the "
                + connection.environment().engine().name()
                + " engine takes effect at once. Reverse it with DDL if you need to.");
  }

  @Override
  public void locksFreed() {
    connection.freshness().locksFreed();
  }

  @Override
  public void definitionsChanged() {
    connection.tables().definitionsChanged();
  }

  @Override
  public void transactionEnded() {
    connection.settings().transactionEnded();
    connection.tables().transactionEnded();
  }
}
