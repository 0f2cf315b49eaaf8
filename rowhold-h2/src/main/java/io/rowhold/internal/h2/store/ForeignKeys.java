package io.rowhold.internal.h2.store;

import java.util.Arrays;
import org.h2.api.ErrorCode;
import org.h2.constraint.Constraint;
import org.h2.constraint.ConstraintActionType;
import org.h2.constraint.ConstraintReferential;
import org.h2.engine.SessionLocal;
import org.h2.index.Index;
import org.h2.message.DbException;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.table.Table;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** Checks and carries out the foreign keys of a row that is written. */
final class ForeignKeys {
  private ForeignKeys() {}

  /** Whether other rows of the same INSERT or MERGE may bear on what this one's keys come to. */
  static boolean dependOnOtherRows(
      SessionLocal session,
      GuardedTable table,
      @Nullable Row old,
      @Nullable Row changed,
      boolean onlyInserts) {
    for (ConstraintReferential key : table.keysOfChildren()) {
      boolean asChild =
          key.getTable().equals(table)
              && changed != null
              && differ(key.getColumns(), changed, old)
              && !(onlyInserts && hasParent(session, key, key.getColumns(), changed));
      if (asChild || (old != null && differ(key.getRefColumns(), old, changed))) {
        return true;
      }
    }
    return false;
  }

  static void check(
      SessionLocal session, GuardedTable table, @Nullable Row old, @Nullable Row changed) {
    for (Constraint constraint : table.getConstraints()) {
      if (old != null
          && constraint instanceof ConstraintReferential key
          && key.getRefTable().equals(table)
          && (changed == null ? key.getDeleteAction() : key.getUpdateAction())
              == ConstraintActionType.NO_ACTION
          && differ(key.getRefColumns(), old, changed)) {
        checkVacated(session, key, old, changed);
      } else if (!constraint.isBefore()) {
        constraint.checkRow(session, table, old, changed);
      }
    }
  }

  static boolean hasChildren(SessionLocal session, ConstraintReferential key, Row parent) {
    return exists(session, key.getIndex(), key.getColumns(), key.getRefColumns(), parent);
  }

  /** Under NO ACTION, children may stay with another row that has taken the key. */
  private static void checkVacated(
      SessionLocal session, ConstraintReferential key, Row old, @Nullable Row changed) {
    try {
      key.checkRow(session, key.getRefTable(), old, changed);
    } catch (DbException e) {
      if (e.getErrorCode() != ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_CHILD_EXISTS_1
          || !hasParent(session, key, key.getRefColumns(), old)) {
        throw e;
      }
    }
    // H2 passes over a child that is stored where its parent was.
    if (key.getTable().equals(key.getRefTable())
        && hasChildren(session, key, old)
        && !hasParent(session, key, key.getRefColumns(), old)) {
      throw DbException.get(ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_CHILD_EXISTS_1, key.getName());
    }
  }

  private static boolean hasParent(
      SessionLocal session, ConstraintReferential key, IndexColumn[] from, Row row) {
    return exists(
        session, key.getReferencedConstraint().getIndex(), key.getRefColumns(), from, row);
  }

  /** Whether an index has, in some columns, the values that a row has in others. */
  private static boolean exists(
      SessionLocal session, Index index, IndexColumn[] columns, IndexColumn[] from, Row row) {
    SearchRow wanted = index.getTable().getTemplateRow();
    for (int i = 0; i < columns.length; i++) {
      Column column = columns[i].column;
      Value value = row.getValue(from[i].column.getColumnId());
      if (value.containsNull()) {
        return false;
      }
      wanted.setValue(column.getColumnId(), column.convert(session, value));
    }
    index.getTable().lock(session, Table.READ_LOCK);
    return index.find(session, wanted, wanted, /* reverse= */ false).next();
  }

  /** Whether a row has a whole key that the other hasn't. */
  private static boolean differ(IndexColumn[] columns, Row row, @Nullable Row other) {
    int[] places = Arrays.stream(columns).mapToInt(each -> each.column.getColumnId()).toArray();
    return Arrays.stream(places).noneMatch(place -> row.getValue(place).containsNull())
        && (other == null
            || Arrays.stream(places)
                .anyMatch(place -> !row.getValue(place).equals(other.getValue(place))));
  }
}
