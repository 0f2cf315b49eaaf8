package io.rowhold.internal.session;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.module.Modules;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Settings;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what a pool's borrower has done to a session. What the pool has set up before it lends the
 * session stays.
 */
final class SessionReset implements Observer {
  /** What a reset returns to. */
  private record Baseline(
      Settings.Attributes attributes,
      SessionMode mode,
      CursorRules rules,
      @Nullable Name homeSchema) {}

  private final Connections connections;
  private final Dispatcher dispatcher;
  private final Declarations cursors;
  private final Modules modules;
  private @Nullable Connection first;
  private @Nullable Baseline baseline;
  private boolean lent;
  private boolean resetsEngine = true;

  private boolean engineIsMarked;

  /** How many statements had run when the engine's state was last marked or restored. */
  private long statementsAtRest;

  private boolean namesChanged;

  SessionReset(
      Connections connections, Dispatcher dispatcher, Declarations cursors, Modules modules) {
    this.connections = connections;
    this.dispatcher = dispatcher;
    this.cursors = cursors;
    this.modules = modules;
  }

  void noteConnection(Connection connection) {
    if (first == null) {
      first = connection;
      baseline = now(connection);
      connection.observe(this);
    }
  }

  /**
   * In the native dialect the engine's session is the program's own, as with the engine's driver.
   */
  void leaveEngineAlone() {
    resetsEngine = false;
  }

  boolean resetsEngine() {
    return resetsEngine;
  }

  @Override
  public void afterChange(Change change) {
    namesChanged |= change.kind() == Change.Kind.DEFINITION;
  }

  /**
   * A setting made through JDBC while the session is not lent is the pool's, which relies on it
   * from then on.
   */
  void keepUnlessLent(Connection connection, UnaryOperator<Settings.Attributes> change) {
    Baseline old = baseline;
    if (!lent && old != null && connection.equals(first)) {
      baseline =
          new Baseline(change.apply(old.attributes()), old.mode(), old.rules(), old.homeSchema());
    }
  }

  /** Notes how the pool lends the session. */
  void lend() throws SQLException {
    Connection connection = first;
    if (lent || connection == null || !connections.all().contains(connection)) {
      return;
    }
    if (resetsEngine && (!engineIsMarked || wasUsed(connection))) {
      runAside(connection, connection.engine().sessionState()::mark);
      engineIsMarked = true;
    }
    baseline = now(connection);
    lent = true;
  }

  /** Returns false if the first connection has ended, and so can't be returned to. */
  boolean run() throws SQLException {
    Connection connection = first;
    Baseline back = baseline;
    if (connection == null || back == null || !connections.all().contains(connection)) {
      return false;
    }
    connections.keepOnly(connection);
    modules.clear();
    cursors.close();
    cursors.clear();
    connection.transaction().rollback();
    connection.settings().reset(back.attributes());
    connections.caller().setMode(back.mode());
    connections.caller().setDatabase(back.homeSchema());
    dispatcher.cursors().setRules(back.rules());
    if (resetsEngine && wasUsed(connection)) {
      runAside(connection, () -> restoreEngine(connection));
    }
    connection.handOver();
    lent = false;
    return true;
  }

  private void restoreEngine(Connection connection) throws SQLException {
    connection.engine().sessionState().restore();
    if (namesChanged) {
      connection.announce(Change.DEFINITION);
      namesChanged = false;
    }
  }

  private boolean wasUsed(Connection connection) {
    return connection.transaction().statementCount() != statementsAtRest
        || connection.engine().sessionState().isShared();
  }

  /**
   * Runs a statement that needs no snapshot, and leaves no transaction open that was not before.
   */
  private void runAside(Connection connection, Transaction.Step step) throws SQLException {
    boolean alone = !connection.inTransaction();
    connection
        .settings()
        .browsing(
            () ->
                connection.atomically(
                    () -> {
                      step.run();
                      return true;
                    }));
    if (alone) {
      connection.transaction().commit(true);
    }
    statementsAtRest = connection.transaction().statementCount();
  }

  private Baseline now(Connection connection) {
    return new Baseline(
        connection.settings().ofSession(),
        connections.caller().mode(),
        dispatcher.cursors().rules(),
        connections.caller().homeSchema());
  }
}
