package io.rowhold.internal.h2.store;

import io.rowhold.internal.sql.condition.Condition;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.h2.constraint.ConstraintActionType;
import org.h2.constraint.ConstraintReferential;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.message.DbException;
import org.h2.result.Row;
import org.h2.table.IndexColumn;
import org.h2.value.Value;
import org.h2.value.ValueRow;

/**
 * Refuses the writes to a parent that H2 would pass on wrongly. It changes all parents first, and
 * then the children of each in turn, as it found them when the statement began.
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

  /** The pairs give an action each old row with its new one. */
  static void beforeUpdate(
      SessionLocal session, GuardedTable table, Consumer<BiConsumer<Row, Row>> pairs) {
    for (ConstraintReferential key : table.keysOfChildren()) {
      switch (key.getUpdateAction()) {
        case CASCADE, SET_NULL, SET_DEFAULT ->
            new KeyCascades(session, table, key).checkUpdate(pairs);
        default -> {}
      }
    }
  }

  static void afterDelete(SessionLocal session, GuardedTable table, Row old) {
    for (ConstraintReferential key : table.keysOfChildren()) {
      if (key.getDeleteAction() == ConstraintActionType.SET_DEFAULT) {
        new KeyCascades(session, table, key).requireOtherDefault(old);
      }
    }
  }

  private void checkUpdate(Consumer<BiConsumer<Row, Row>> pairs) {
    Set<Value> vacated = new TreeSet<>(session);
    pairs.accept(
        (old, changed) -> {
          if (changesKey(old, changed)) {
            vacated.add(valueOf(key.getRefColumns(), old));
          }
        });
    if (!vacated.isEmpty()) {
      pairs.accept((old, changed) -> checkRow(old, changed, vacated));
    }
  }

  private void checkRow(Row old, Row changed, Set<Value> vacated) {
    if (changesKey(old, changed)) {
      if (key.getUpdateAction() == ConstraintActionType.SET_DEFAULT) {
        requireOtherDefault(old);
      } else if (key.getUpdateAction() == ConstraintActionType.CASCADE
          && vacated.contains(valueOf(key.getRefColumns(), changed))
          && hasChildren(old)) {
        throw refusal("a key that another row gives up", "Move the keys to unused values first.");
      }
    }
    if (key.getTable().equals(table)
        && moves(old, changed)
        && vacated.contains(valueOf(key.getColumns(), changed))) {
      throw refusal(
          "a new key while its parent gets one",
          "Change one row at a time, and none while it is its own parent.");
    }
  }

  /** H2 doesn't check a child whose value stays as it is, and would leave it with no parent. */
  private void requireOtherDefault(Row parent) {
    for (int i = 0; i < key.getColumns().length; i++) {
      Expression usual = key.getColumns()[i].column.getEffectiveDefaultExpression();
      if (usual == null
          || !usual.isConstant()
          || !session.areEqual(usual.getValue(session), keyPart(parent, i))) {
        return;
      }
    }
    if (hasChildren(parent)) {
      throw GuardedTable.writeGuard()
          .fail(
              Condition.FOREIGN_KEY_VIOLATED.error(
                  "Rows of "
                      + TableKey.of(key.getTable())
                      + " refer to this row of "
                      + TableKey.of(table)
                      + ", which is also their default. Give them another parent first."));
    }
  }

  private boolean hasChildren(Row parent) {
    return ForeignKeys.hasChildren(session, key, parent);
  }

  private Value keyPart(Row parent, int place) {
    return parent.getValue(key.getRefColumns()[place].column.getColumnId());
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
