package io.rowhold.internal.h2.store;

import java.util.HashSet;
import org.h2.table.Table;

/**
 * Takes the place of a session's set of changed tables. H2 runs a subquery on any of those again
 * for each row, in case its result is stale, which {@link TableGuard#resultStamp} already rules
 * out.
 */
final class HiddenChanges extends HashSet<Table> {
  private static final long serialVersionUID = 1;

  @Override
  public boolean contains(Object table) {
    return !GuardedTable.isGuarded() && super.contains(table);
  }
}
