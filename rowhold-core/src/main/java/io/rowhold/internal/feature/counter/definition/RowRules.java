package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a counter does with the rows of its table.
 *
 * @param condition that of WHEN, as the engine's SQL
 */
public record RowRules(
    CounterStatement.@Nullable Assign assign,
    @Nullable String condition,
    boolean chronological,
    List<Name> sealed) {
  static final RowRules NONE = new RowRules(null, null, false, List.of());

  /** Whether each numbered row has a link in the counter's chain. */
  public boolean hasChain() {
    return chronological || isSealed();
  }

  public boolean isSealed() {
    return !sealed.isEmpty();
  }

  public boolean atCommit() {
    return assign == CounterStatement.Assign.ON_COMMIT;
  }

  public boolean any() {
    return assign != null || hasChain();
  }
}
