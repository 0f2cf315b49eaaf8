package io.rowhold.internal.session;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Arguments;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The files of embedded SQL that have run in one session. */
public final class Modules {
  private final SessionRuntime session;
  private final Connections connections;
  private final Dispatcher dispatcher;
  private final Declarations sessionCursors;
  private final Map<String, ModuleScope> byName = new HashMap<>();
  private SessionMode latestMode = SessionMode.ANSI;

  Modules(
      SessionRuntime session,
      Connections connections,
      Dispatcher dispatcher,
      Declarations sessionCursors) {
    this.session = session;
    this.connections = connections;
    this.dispatcher = dispatcher;
    this.sessionCursors = sessionCursors;
  }

  /**
   * The scope of a file. If the file before it was precompiled for the other mode, the session
   * changes mode.
   */
  public ModuleScope enter(String name, SessionMode mode) throws SQLException {
    synchronized (session) {
      if (mode != latestMode) {
        session.execute(
            Request.of(
                SessionRuntime.parse("SET SESSION MODE " + mode).get(0),
                Arguments.NONE,
                warning -> {}));
        latestMode = mode;
      }
      ModuleScope scope = byName.get(name);
      if (scope == null) {
        scope = new ModuleScope(session, dispatcher, new Declarations(sessionCursors));
        byName.put(name, scope);
      }
      return scope;
    }
  }

  /** Applies the session mode's rule to an error that arose outside a request. */
  public SQLException failure(SQLException error) {
    synchronized (session) {
      return new TeradataRules(connections).failure(error);
    }
  }

  /** Whether an error rolled the current connection's transaction back, and no other has begun. */
  public boolean isRolledBack() {
    synchronized (session) {
      Connection current = connections.currentIfAny();
      return current != null
          && current.transaction().wasEndedByError()
          && !current.transaction().isOpen();
    }
  }
}
