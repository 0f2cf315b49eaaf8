package io.rowhold.internal.session;

import io.rowhold.internal.feature.queue.Queues;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Work;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Show;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.sql.tree.Unload;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Commits after each request, unless BEGIN WORK has opened the transaction. While an updatable
 * cursor is open, its work waits for its CLOSE or for another write, which commits as the program
 * expects.
 */
final class AutoCommit {
  /** What a request is to auto-commit. */
  enum Role {
    /** Works through a cursor, and is no transaction by itself. */
    CURSOR_WORK,
    READ,
    WRITE,
    /** Starts from a clean slate, and is rolled back as a whole if it fails. */
    BLOCK,
    /** Needs the transaction before it to be over. */
    BOUNDARY;

    static Role of(Statement statement) {
      if (statement instanceof CursorStatement) {
        return CURSOR_WORK;
      }
      if (statement instanceof ControlStatement || statement instanceof ProcedureStatement.Call) {
        return BLOCK;
      }
      if (statement instanceof TransactionStatement.Begin
          || statement instanceof TransactionStatement.BeginNested
          || statement instanceof ConnectionStatement) {
        return BOUNDARY;
      }
      boolean reads =
          (statement instanceof DataStatement.Select select && !Queues.consumes(select))
              || statement instanceof Unload
              || statement instanceof Show
              || statement instanceof TransactionStatement;
      return reads ? READ : WRITE;
    }
  }

  private final Connections connections;
  private final Dispatcher dispatcher;

  AutoCommit(Connections connections, Dispatcher dispatcher) {
    this.connections = connections;
    this.dispatcher = dispatcher;
  }

  /** Runs a request. The features are those of its connection, if it keeps to one. */
  <T> T around(Role role, @Nullable Features own, Work<T> work) throws SQLException {
    if (role == Role.BLOCK || role == Role.BOUNDARY) {
      commit(null, true);
    }
    Connection current = connections.currentIfAny();
    connections
        .caller()
        .setCommitsByItself(
            (role == Role.READ || role == Role.WRITE)
                && current != null
                && !current.transaction().isOpen());
    T result;
    try {
      result = work.run();
    } catch (SQLException | RuntimeException e) {
      cleanUpAfter(e, role, own);
      throw e;
    } finally {
      connections.caller().setCommitsByItself(false);
    }
    commit(own, role == Role.WRITE || role == Role.BLOCK);
    return result;
  }

  /** Lets the engine commit a write as it runs, if no cursor must hear of it afterwards. */
  void noteIfLoneWrite(Statement statement) throws SQLException {
    if (connections.caller().commitsByItself()
        && (statement instanceof DataStatement.Update || statement instanceof DataStatement.Delete)
        && !dispatcher.current().cursors().hasUpdatable()) {
      connections.caller().noteLoneWrite();
    }
  }

  /** Commits what has waited for a cursor. */
  void commitHeldWork() throws SQLException {
    for (Connection connection : connections.all()) {
      if (isAutomatic(connection)) {
        connection.transaction().commit(true);
      }
    }
  }

  private void cleanUpAfter(Exception failure, Role role, @Nullable Features own) {
    try {
      for (Connection connection : connections.all()) {
        if (role == Role.BLOCK && isAutomatic(connection)) {
          connection.transaction().rollback();
        }
      }
      // Any other statement has undone itself, so this only ends the transaction.
      commit(own, false);
    } catch (SQLException e) {
      failure.addSuppressed(e);
    }
  }

  private void commit(@Nullable Features own, boolean pastCursors) throws SQLException {
    if (own != null) {
      commitOne(own, pastCursors);
      return;
    }
    for (Connection connection : connections.all()) {
      commitOne(dispatcher.featuresOf(connection), pastCursors);
    }
  }

  private static void commitOne(Features features, boolean pastCursors) throws SQLException {

    if (isAutomatic(features.connection()) && (pastCursors || !features.cursors().hasUpdatable())) {
      features.connection().transaction().commit(true);
    }
  }

  private static boolean isAutomatic(Connection connection) {
    return connection.transaction().isOpen() && !connection.transaction().isExplicit();
  }
}
