package io.rowhold.internal.feature.procedure.interpret;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The atomic blocks of one run. Each is a savepoint, and one statement to the session mode. */
public final class AtomicBlocks {
  private final Connections connections;
  private final Map<Region, Name> savepoints = new HashMap<>();
  private final boolean insideCallers;

  AtomicBlocks(Connections connections) {
    this.connections = connections;
    this.insideCallers = isAnyOpen();
  }

  public void enter(Region block) throws SQLException {
    Transaction transaction = connections.current().transaction();
    Name savepoint = savepoints.computeIfAbsent(block, unused -> Name.invented("atomic_"));
    connections
        .commitPolicy()
        .step(
            () -> {
              transaction.beginAtomicBlock(savepoint);
              return true;
            });
  }

  public void leave(Region block, boolean undo) throws SQLException {
    if (isOpen(block)) {
      Transaction transaction = connections.current().transaction();
      connections
          .commitPolicy()
          .step(
              () -> {
                transaction.endAtomicBlock(requireNonNull(savepoints.get(block)), undo);
                return true;
              });
    }
  }

  /** False also once an error has rolled back the whole transaction under it. */
  boolean isOpen(Region block) {
    Connection current = connections.currentIfAny();
    Name savepoint = savepoints.get(block);
    return current != null && savepoint != null && current.transaction().hasSavepoint(savepoint);
  }

  /** Those of the run's callers count. */
  public boolean isAnyOpen() {
    Connection current = connections.currentIfAny();
    return current != null && current.transaction().isInAtomicBlock();
  }

  boolean hasCallerLostOne() {
    return insideCallers && !isAnyOpen();
  }
}
