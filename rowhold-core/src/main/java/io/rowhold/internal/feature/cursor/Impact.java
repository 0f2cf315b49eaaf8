package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.WrittenTables;
import io.rowhold.internal.runtime.transaction.Change;
import org.jspecify.annotations.Nullable;

/**
 * What one change may do to the rows of a cursor's table.
 *
 * @param target null if it may write any table
 * @param known what it writes, or with a target what is written behind that; null if that is not
 *     known
 */
record Impact(Change change, @Nullable Table target, @Nullable WrittenTables known, Table table) {
  /** Whether it may change rows of the table that it doesn't name. */
  boolean spreads() {
    return known != null
        ? known.changed().contains(table.name())
        : target == null || WriteEffects.spreads(change, target);
  }

  boolean mayChange() {
    return spreads()
        || (target != null
            && change.kind() != Change.Kind.INSERT
            && WriteEffects.mayShareRows(target, table));
  }

  /** Whether it may give the table rows whose keys it doesn't report. */
  boolean mayInsertUnseen() {
    if (known != null && known.filled().contains(table.name())) {
      return true;
    } else if (target == null || change.kind() == Change.Kind.MERGE) {
      return known == null
          ? mayChange()
          : target != null && WriteEffects.mayShareRows(target, table);
    }
    return change.kind() == Change.Kind.INSERT
        && !target.name().equals(table.name())
        && ((known == null && target.view() != null)
            || WriteEffects.arePartitionKin(target, table));
  }

  /**
   * Whether it may remove rows whose keys it doesn't report. A positioned write reports its own.
   */
  boolean mayRemoveUnseen(boolean positioned) {
    boolean reported =
        positioned && target != null && target.name().equals(table.name()) && !spreads();
    return !reported && (target == null || change.mayDelete()) && mayChange();
  }
}
