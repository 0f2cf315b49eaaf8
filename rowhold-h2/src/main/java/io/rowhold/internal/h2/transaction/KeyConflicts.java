package io.rowhold.internal.h2.transaction;

import io.rowhold.internal.h2.lock.Owner;
import io.rowhold.internal.h2.lock.Resource;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.TableKey;
import io.rowhold.internal.h2.store.Writers;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.h2.constraint.Constraint;
import org.h2.constraint.ConstraintReferential;
import org.h2.engine.SessionLocal;
import org.h2.index.Index;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.db.MVSecondaryIndex;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the uncommitted work of another transaction on which a row's keys depend: the same unique
 * key, the removal of its parent, or a child that comes or goes. H2 checks keys against committed
 * rows only, which is right once there is none. The indexes tell, so no lock has to be kept.
 */
final class KeyConflicts {
  private final SessionLocal session;
  private final Writers writers;
  private final Writers.Writer self;

  /** Work to wait for. Each waiter has its own. */
  static final class Conflict implements Resource {
    private final Owner holder;
    private final GuardedTable table;
    private final BooleanSupplier stands;

    Conflict(Owner holder, GuardedTable table, BooleanSupplier stands) {
      this.holder = holder;
      this.table = table;
      this.stands = stands;
    }

    Owner holder() {
      return holder;
    }

    boolean stands() {
      return stands.getAsBoolean();
    }

    @Override
    public String describe() {
      return "a key of " + TableKey.of(table);
    }
  }

  /** Which uncommitted entries count. */
  private enum Counting {
    ALL,
    /** A parent that is only locked or updated stays a parent, and a new one isn't one yet. */
    REMOVALS
  }

  KeyConflicts(SessionLocal session, Writers writers, Writers.Writer self) {
    this.session = session;
    this.writers = writers;
    this.self = self;
  }

  /** Whether rows are stored under a key that a foreign key may point at. */
  static boolean isParentByRowKey(GuardedTable table) {
    return table.getMainIndexColumn() >= 0 && !table.keysOfChildren().isEmpty();
  }

  @Nullable Conflict find(GuardedTable table, @Nullable Row old, @Nullable Row changed) {
    Conflict conflict = changed == null ? null : onUniqueKeys(table, old, changed);
    for (Constraint constraint : table.getConstraints()) {
      if (conflict == null && constraint instanceof ConstraintReferential key) {
        conflict = onForeignKey(table, key, old, changed);
      }
    }
    return conflict;
  }

  private @Nullable Conflict onUniqueKeys(GuardedTable table, @Nullable Row old, Row changed) {
    for (Index index : table.getIndexes()) {
      if (!index.getIndexType().isUnique() || !index.needsUniqueCheck(changed)) {
        continue;
      }
      Column[] columns = Arrays.copyOf(index.getColumns(), index.getUniqueColumnCount());
      if (differ(columns, old, changed)) {
        Conflict conflict = onEntries(index, columns, values(columns, changed), Counting.ALL);
        if (conflict != null) {
          return conflict;
        }
        if (index.isRowIdIndex()) {
          noteIfRefilled(table, values(columns, changed)[0].getLong());
        }
      }
    }
    return null;
  }

  /** Such a row looks updated, yet a rollback to a savepoint can turn it into a deleted one. */
  private void noteIfRefilled(GuardedTable table, long rowKey) {
    VersionedValue<SearchRow> entry = table.versions().get(rowKey);
    if (entry != null && entry.getCurrentValue() == null) {
      self.refilled().add(table);
    }
  }

  private @Nullable Conflict onForeignKey(
      GuardedTable table, ConstraintReferential key, @Nullable Row old, @Nullable Row changed) {
    Column[] child = columns(key.getColumns());
    Column[] parent = columns(key.getRefColumns());
    Conflict conflict = null;
    if (key.getTable().equals(table) && changed != null && differ(child, old, changed)) {
      Index parents = key.getReferencedConstraint().getIndex();
      conflict = onRelatives(parents, parent, values(child, changed), Counting.REMOVALS);
    }
    if (conflict == null
        && key.getRefTable().equals(table)
        && old != null
        && differ(parent, changed, old)) {
      conflict = onRelatives(key.getIndex(), child, values(parent, old), Counting.ALL);
    }
    return conflict;
  }

  private @Nullable Conflict onRelatives(
      Index index, Column[] columns, Value[] key, Counting counting) {
    for (int i = 0; i < key.length; i++) {
      if (key[i].equals(ValueNull.INSTANCE)) {
        return null;
      }
      key[i] = columns[i].convert(session, key[i]);
    }
    return onEntries(index, columns, key, counting);
  }

  private @Nullable Conflict onEntries(
      Index index, Column[] columns, Value[] key, Counting counting) {
    if (!writers.hasSeveral() || !(index.getTable() instanceof GuardedTable table)) {
      return null;
    }
    if (!(index instanceof MVSecondaryIndex secondary)) {
      long rowKey = key[0].getLong();
      return conflict(table, () -> rowChanger(table, rowKey, counting));
    }
    Cursor<SearchRow, VersionedValue<Value>> entries =
        secondary
            .getMVMap()
            .cursor(
                bound(index, columns, key, Long.MIN_VALUE),
                bound(index, columns, key, Long.MAX_VALUE),
                false);
    while (entries.hasNext()) {
      SearchRow found = entries.next();
      Writers.Writer writer = writers.of(entries.getValue());
      if (writer != null
          && writer != self
          && (counting == Counting.ALL || entries.getValue().getCommittedValue() != null)) {
        return conflict(table, () -> writers.of(secondary.getMVMap().get(found)));
      }
    }
    return null;
  }

  private Writers.@Nullable Writer rowChanger(GuardedTable table, long rowKey, Counting counting) {
    VersionedValue<SearchRow> entry = table.versions().get(rowKey);
    Writers.Writer writer = writers.of(entry);
    if (entry == null || writer == null || counting == Counting.ALL) {
      return writer;
    }
    boolean removed = entry.getCurrentValue() == null || writer.refilled().contains(table);
    return removed && entry.getCommittedValue() != null ? writer : null;
  }

  private @Nullable Conflict conflict(
      GuardedTable table, Supplier<Writers.@Nullable Writer> lookUp) {
    Writers.Writer writer = lookUp.get();
    return writer == null || writer == self
        ? null
        : new Conflict(writer.owner(), table, () -> lookUp.get() == writer);
  }

  private boolean differ(Column[] columns, @Nullable Row one, Row other) {
    return one == null
        || Arrays.stream(columns)
            .map(Column::getColumnId)
            .anyMatch(id -> session.compare(one.getValue(id), other.getValue(id)) != 0);
  }

  private static SearchRow bound(Index index, Column[] columns, Value[] key, long rowKey) {
    SearchRow row = index.getRowFactory().createRow();
    for (int i = 0; i < columns.length; i++) {
      row.setValue(columns[i].getColumnId(), key[i]);
    }
    row.setKey(rowKey);
    return row;
  }

  private static Value[] values(Column[] columns, Row row) {
    return Arrays.stream(columns).map(c -> row.getValue(c.getColumnId())).toArray(Value[]::new);
  }

  private static Column[] columns(IndexColumn[] columns) {
    return Arrays.stream(columns).map(each -> each.column).toArray(Column[]::new);
  }
}
