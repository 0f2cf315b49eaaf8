package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.parse.NativeWrite;
import io.rowhold.internal.sql.tree.Name;
import java.util.Collections;
import java.util.List;

/** Which rows a write may change, as far as the definitions of tables tell. */
final class WriteEffects {
  private WriteEffects() {}

  /**
   * Whether two tables may have rows in common. The columns of a partition or a child include its
   * parent's, and a parent with children has no key that holds for all its rows.
   */
  static boolean mayShareRows(Table one, Table other) {
    return one.name().equals(other.name()) || mayBeParent(one, other) || mayBeParent(other, one);
  }

  /** Whether rows that are written to one table may be rows of the other. */
  static boolean arePartitionKin(Table one, Table other) {
    return isPartitioned(one) && isPartitioned(other) && mayShareRows(one, other);
  }

  /** Whether a native write may run a user's code, or reach other tables than its target. */
  static boolean spreads(NativeWrite write, Table target) {
    return target.kind() != Table.Kind.TABLE
        || target.hooks().contains(Table.Hook.TRIGGER)
        || target.hooks().contains(Table.Hook.RULE)
        || (write.searched()
            && target.referencedBy().stream()
                .anyMatch(key -> key.actsOnDelete() || key.actsOnUpdate()));
  }

  /** Whether a write of these columns may move a row to another partition. */
  static boolean setsPartition(List<Name> columns, Table table) {
    return columns.stream()
        .anyMatch(name -> table.column(name).filter(Table.Column::partitions).isPresent());
  }

  /** Whether a write may change rows other than those it names. */
  static boolean spreads(Change change, Table target) {
    boolean cascades =
        change.kind() != Change.Kind.INSERT
            && target.referencedBy().stream()
                .anyMatch(
                    key ->
                        cascadesUpdate(change, key) || (key.actsOnDelete() && change.mayDelete()));
    return cascades
        || target.view() != null
        || target.hooks().stream().anyMatch(hook -> hook != Table.Hook.QUEUE);
  }

  /**
   * Whether a write to another row may change, by way of foreign keys, how the table's rows are
   * found.
   */
  static boolean cascadesInto(Change change, Table target, Table table) {
    return target.referencedBy().stream().anyMatch(key -> cascadesUpdate(change, key))
        && table.foreignKeys().stream()
            .anyMatch(key -> key.actsOnUpdate() && setsPlace(key.childColumns(), table));
  }

  /** The same, for a key that points at its own table. */
  static boolean cascadesIntoItself(Change change, Table table) {
    return table.referencedBy().stream()
        .anyMatch(
            key ->
                key.child().equals(table.name())
                    && cascadesUpdate(change, key)
                    && setsPlace(key.childColumns(), table));
  }

  /** Whether a row is found by any of these columns. */
  static boolean setsPlace(List<Name> columns, Table table) {
    return !Collections.disjoint(columns, table.primaryKey()) || setsPartition(columns, table);
  }

  private static boolean cascadesUpdate(Change change, Table.ForeignKey key) {
    return key.actsOnUpdate() && !Collections.disjoint(key.parentColumns(), change.columns());
  }

  private static boolean mayBeParent(Table parent, Table child) {
    return (parent.primaryKey().isEmpty() || isPartitioned(parent))
        && parent.columns().stream().allMatch(column -> child.column(column.name()).isPresent());
  }

  static boolean isPartitioned(Table table) {
    return table.columns().stream().anyMatch(Table.Column::partitions);
  }
}
