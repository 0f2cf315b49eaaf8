package io.rowhold.internal.session;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.sql.tree.Isolation;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Undoes what SQL has done to a session, so that a pool's next user finds it as the first did. */
final class SessionReset {
  private final SessionOptions options;
  private final Connections connections;
  private final Dispatcher dispatcher;
  private final Declarations cursors;
  private Isolation isolation;
  private @Nullable Connection first;

  SessionReset(
      SessionOptions options,
      Connections connections,
      Dispatcher dispatcher,
      Declarations cursors) {
    this.options = options;
    this.connections = connections;
    this.dispatcher = dispatcher;
    this.cursors = cursors;
    this.isolation = options.isolation();
  }

  void noteConnection(Connection connection) {
    if (first == null) {
      first = connection;
    }
  }

  /** A pool sets the level through JDBC once, and relies on it from then on. */
  void keepIsolation(Connection connection, Isolation level) {
    if (connection.equals(first)) {
      isolation = level;
    }
  }

  /** Returns false if the first connection has ended, and so can't be returned to. */
  boolean run() throws SQLException {
    if (first == null || !connections.all().contains(first)) {
      return false;
    }
    connections.keepOnly(first);
    cursors.close();
    cursors.clear();
    first.transaction().rollback();
    first.settings().reset(isolation);
    connections.caller().setMode(options.mode());
    dispatcher.cursors().setRules(options.cursorRules());
    return true;
  }
}
