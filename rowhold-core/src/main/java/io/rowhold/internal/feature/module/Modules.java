package io.rowhold.internal.feature.module;

import io.rowhold.internal.feature.cursor.CursorStatements;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of EXEC SQL that have run in one session. */
public final class Modules {
  private final Requests requests;
  private final CursorStatements cursorStatements;
  private final Declarations sessionCursors;
  private final Work<DataStatements> currentData;
  private final Map<String, ModuleScope> byName = new HashMap<>();
  private SessionMode latestMode = SessionMode.ANSI;

  public Modules(
      Requests requests,
      CursorStatements cursorStatements,
      Declarations sessionCursors,
      Work<DataStatements> currentData) {
    this.requests = requests;
    this.cursorStatements = cursorStatements;
    this.sessionCursors = sessionCursors;
    this.currentData = currentData;
  }

  /**
   * The scope of a file. If the file before it was precompiled for the other mode, the session
   * changes mode.
   */
  public ModuleScope enter(String name, SessionMode mode) throws SQLException {
    synchronized (requests) {
      if (mode != latestMode) {
        requests.runQuietly(RequestKind.BOUNDARY, () -> requests.connections().setMode(mode));
        latestMode = mode;
      }
      ModuleScope scope = byName.get(name);
      if (scope == null) {
        scope =
            new ModuleScope(
                requests, cursorStatements, currentData, new Declarations(sessionCursors));
        byName.put(name, scope);
      }
      return scope;
    }
  }

  /** Makes requests on a named connection, and leaves the current one as it is. */
  public <T> T at(String connection, Supplier<T> work) throws SQLException {
    synchronized (requests) {
      Connections connections = requests.connections();
      return connections.on(connections.named(connection), work::get);
    }
  }

  /** Null unless the cursor's DECLARE has named one. */
  public @Nullable String connectionOf(String file, Name cursor) {
    synchronized (requests) {
      ModuleScope scope = byName.get(file);
      return scope == null ? null : scope.connectionOf(cursor);
    }
  }

  /** Closes the cursors of every file, and forgets them and the prepared texts. */
  public void clear() throws SQLException {
    for (ModuleScope scope : byName.values()) {
      scope.cursors().close();
    }
    byName.clear();
    latestMode = SessionMode.ANSI;
  }

  /** Applies the session mode's rule to an error that arose outside a request. */
  public SQLException failure(SQLException error) {
    return requests.failure(error);
  }

  /** Whether an error rolled the current connection's transaction back, and no other has begun. */
  public boolean isRolledBack() {
    synchronized (requests) {
      Transaction current = requests.connections().currentTransaction();
      return current != null && current.wasEndedByError() && !current.isOpen();
    }
  }
}
