package io.rowhold.internal.h2.definition;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.h2.lock.Resource;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.TableKey;
import io.rowhold.internal.h2.transaction.Attempt;
import io.rowhold.internal.h2.transaction.EmbeddedTransactions;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.h2.command.CommandInterface;
import org.h2.constraint.Constraint;
import org.h2.result.Row;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * One try at a piece of DDL. H2 can't undo DDL that stops halfway, so all that the change of a
 * table needs is claimed when H2 first asks for that table.
 */
final class DefinitionAttempt extends Attempt {
  private final int commandType;
  private final Set<Table> claimed = new HashSet<>();
  private final Set<Table> created = new HashSet<>();
  private final Set<Resource> exclusive = new HashSet<>();
  private final List<CounterRow> emptied = new ArrayList<>();

  DefinitionAttempt(EngineSession session, EmbeddedTransactions transactions, int commandType) {
    super(session, transactions);
    this.commandType = commandType;
  }

  @Override
  public void beforeUse(GuardedTable table, int lockType) {
    if (claimed.contains(table)) {
      return;
    }
    // A new foreign key only reads its parent, but relies on it to stay as it was read.
    if (lockType != Table.READ_LOCK
        || commandType == CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_REFERENTIAL) {
      claim(table);
    } else if (transactions.hasChanged(table)) {
      throw fail(clash(table));
    } else {
      lockTable(table, Locks.TableLock.ACCESS);
    }
  }

  @Override
  public void beforeTruncate(GuardedTable table) {
    for (CounterRow counter : session.database().counters().of(table)) {
      if (!counter.list("sealed").isEmpty() && !table.versions().isEmpty()) {
        throw fail(
            Condition.CHECK_VIOLATED.error(
                "The counter "
                    + counter.key().name()
                    + " seals the rows of "
                    + counter.table()
                    + ", so they can't be deleted. DELETE the drafts instead."));
      }
      emptied.add(counter);
    }
  }

  /** The counters whose tables have lost all their rows. */
  List<CounterRow> emptied() {
    return emptied;
  }

  /** Makes a table or view safe for this DDL to change. */
  void claim(Table table) {
    if (commandType == CommandInterface.CREATE_TABLE) {
      // The new table, or a parent of it. A child with no rows depends on none of the parent's.
      claimAgainstWriters(table);
      return;
    }
    refuseIfMarked(table);
    if (commandType == CommandInterface.CREATE_INDEX
        || commandType == CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_REFERENTIAL) {
      claimAgainstWriters(table);
      return;
    }
    lockTable(table, Locks.TableLock.EXCLUSIVE);
    exclusive.add(TableKey.of(table));
    claimed.add(table);
    for (Constraint constraint : table.getConstraints()) {
      // H2 drops or remakes each foreign key, on the table at its other end too.
      if (commandType != CommandInterface.DROP_TABLE) {
        refuseIfMarked(constraint.getTable());
      }
      claimAgainstWriters(constraint.getTable());
      claimAgainstWriters(constraint.getRefTable());
    }
  }

  /** For a table whose committed rows the DDL checks others against. */
  void claimUnchanged(Table table) {
    refuseIfMarked(table);
    claimAgainstWriters(table);
  }

  boolean hasLockedExclusively(Resource table) {
    return exclusive.contains(table);
  }

  @Override
  public RowAccess beforeLock(GuardedTable table, long rowKey, int waitMillis) {
    beforeUse(table, Table.WRITE_LOCK);
    return RowAccess.FREE;
  }

  @Override
  public void afterCreate(GuardedTable table) {
    created.add(table);
  }

  @Override
  public boolean beforeChanges(GuardedTable table) {
    if (!created.contains(table) && !table.getSchema().getName().equals("rowhold")) {
      throw fail(
          Condition.NOT_SUPPORTED.error(
              "On the embedded engine this statement commits by itself, so it can't change rows of "
                  + TableKey.of(table)
                  + ". Do that in a statement of its own."));
    }
    beforeUse(table, Table.WRITE_LOCK);
    return false;
  }

  @Override
  public void beforeChange(GuardedTable table, @Nullable Row old, @Nullable Row changed) {
    // No other transaction is writing a claimed table.
  }

  private void claimAgainstWriters(Table table) {
    lockTable(table, Locks.TableLock.SOLE_WRITER);
    claimed.add(table);
  }

  private void refuseIfMarked(Table table) {
    if (table instanceof GuardedTable guarded && transactions.hasMarked(guarded)) {
      throw fail(clash(table));
    }
  }

  private static SQLException clash(Table table) {
    return Condition.DDL_CLASH.error(
        "This transaction has changed or locked rows of "
            + TableKey.of(table)
            + ", and on the embedded engine this DDL can't run beside that. COMMIT or ROLLBACK"
            + " first.");
  }
}
