package io.rowhold.internal.h2.store;

import io.rowhold.internal.sql.condition.Condition;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.h2.constraint.Constraint;
import org.h2.constraint.ConstraintActionType;
import org.h2.constraint.ConstraintReferential;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.result.LocalResult;
import org.h2.result.Row;
import org.h2.table.IndexColumn;
import org.h2.value.Value;
import org.h2.value.ValueRow;

/**
 * Refuses the updates of keys that H2 would cascade wrongly. It changes all parents, and then the
 * children of each in turn, as it found them when the statement began.
 */
final class KeyCascades {
  private final SessionLocal session;
  private final GuardedTable table;
  private final ConstraintReferential key;

  private KeyCascades(SessionLocal session, GuardedTable table, ConstraintReferential key) {
    this.session = session;
    this.table = table;
    this.key = key;
  }

  static void check(SessionLocal session, GuardedTable table, LocalResult pairs) {
    for (Constraint constraint : table.getConstraints()) {
      if (constraint instanceof ConstraintReferential key
          && key.getRefTable().equals(table)
          && (key.getUpdateAction() == ConstraintActionType.CASCADE
              || key.getUpdateAction() == ConstraintActionType.SET_NULL
              || key.getUpdateAction() == ConstraintActionType.SET_DEFAULT)) {
        new KeyCascades(session, table, key).check(pairs);
      }
    }
  }

  private void check(LocalResult pairs) {
    Set<Value> vacated = new TreeSet<>(session);
    GuardedTable.forEachPair(
        pairs,
        (old, changed) -> {
          if (changesKey(old, changed)) {
            vacated.add(valueOf(key.getRefColumns(), old));
          }
        });
    GuardedTable.forEachPair(
        pairs,
        (old, changed) -> {
          if (key.getUpdateAction() == ConstraintActionType.CASCADE
              && changesKey(old, changed)
              && vacated.contains(valueOf(key.getRefColumns(), changed))) {
            throw refusal(
                "a key that another row gives up", "Move the keys to unused values first.");
          }
          if (key.getTable().equals(table)
              && moves(old, changed)
              && vacated.contains(valueOf(key.getColumns(), changed))) {
            throw refusal(
                "a new key while its parent gets one",
                "Set the foreign key in the same statement.");
          }
        });
  }

  private boolean changesKey(Row old, Row changed) {
    return !valueOf(key.getRefColumns(), old).equals(valueOf(key.getRefColumns(), changed));
  }

  private boolean moves(Row old, Row changed) {
    int rowKey = table.getMainIndexColumn();
    return rowKey >= 0 && !old.getValue(rowKey).equals(changed.getValue(rowKey));
  }

  private DbException refusal(String change, String wayOut) {
    return GuardedTable.writeGuard()
        .fail(
            Condition.NOT_SUPPORTED.error(
                "The embedded engine can't carry out ON UPDATE when one statement gives a row of "
                    + TableKey.of(table)
                    + " "
                    + change
                    + ". "
                    + wayOut));
  }

  private static Value valueOf(IndexColumn[] columns, Row row) {
    return ValueRow.get(
        Arrays.stream(columns)
            .map(each -> row.getValue(each.column.getColumnId()))
            .toArray(Value[]::new));
  }
}
