package io.rowhold.internal.h2.transaction;

import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.sql.tree.Name;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.h2.result.ResultInterface;
import org.h2.result.ResultWithPaddedStrings;
import org.h2.result.Row;
import org.h2.result.SimpleResult;
import org.h2.value.Value;
import org.h2.value.ValueRow;
import org.jspecify.annotations.Nullable;

/** The keys of one table that a session's statements have left without a row. */
public final class VacatedKeys {
  private static final int MOST_KEYS = 16_384;

  private final GuardedTable table;
  private final int[] keyColumns;
  private final long truncations;
  private final Set<ValueRow> keys = new HashSet<>();
  private boolean overflowed;

  public VacatedKeys(GuardedTable table, List<Name> primaryKey) {
    this.table = table;
    this.keyColumns =
        primaryKey.stream()
            .mapToInt(name -> table.getColumn(name.folded()).getColumnId())
            .toArray();
    this.truncations = table.truncations();
  }

  /**
   * The keys as a query for them would give them, with CHAR values padded. Empty if they were too
   * many, or if the table was emptied, altered or dropped.
   */
  public Optional<ResultInterface> keys() {
    if (overflowed || !table.isValid() || table.truncations() != truncations) {
      return Optional.empty();
    }
    SimpleResult result = new SimpleResult();
    for (int place : keyColumns) {
      result.addColumn(table.getColumn(place).getName(), table.getColumn(place).getType());
    }
    keys.forEach(key -> result.addRow(key.getList().clone()));
    return Optional.of(ResultWithPaddedStrings.get(result));
  }

  /** The old row is null for an insert, and the new one for a delete. */
  void note(GuardedTable written, @Nullable Row old, @Nullable Row changed) {
    if (overflowed || !written.equals(table)) {
      return;
    }
    if (old != null) {
      keys.add(keyOf(old));
    }
    // H2 runs most updates as a delete and an insert.
    if (changed != null && !keys.isEmpty()) {
      keys.remove(keyOf(changed));
    }
    if (keys.size() > MOST_KEYS) {
      overflowed = true;
      keys.clear();
    }
  }

  private ValueRow keyOf(Row row) {
    return ValueRow.get(Arrays.stream(keyColumns).mapToObj(row::getValue).toArray(Value[]::new));
  }
}
