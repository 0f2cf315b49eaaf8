package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.Locks.TableLock;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a transaction has done since one savepoint, or since it began. */
public final class Scope {
  final Set<TableRequest> locks = new HashSet<>();
  boolean changedData;
  boolean ranNativeStatement;

  private @Nullable Scope heir;
  private boolean ended;

  /** A table and the mode that it is locked in. */
  record TableRequest(QualifiedName table, TableLock mode) {}

  /** Whether its work is still part of the open transaction. */
  public boolean stands() {
    return !owner().ended;
  }

  /** Whether no rollback can undo the work of one and not of the other. */
  boolean fallsWith(Scope other) {
    return owner().equals(other.owner());
  }

  private Scope owner() {
    Scope owner = this;
    while (owner.heir != null) {
      owner = owner.heir;
    }
    return owner;
  }

  /** Its savepoint is released, so its work now stands or falls with the outer scope's. */
  void passTo(Scope outer) {
    outer.locks.addAll(locks);
    outer.changedData |= changedData;
    outer.ranNativeStatement |= ranNativeStatement;
    heir = outer;
  }

  void end() {
    ended = true;
  }
}
