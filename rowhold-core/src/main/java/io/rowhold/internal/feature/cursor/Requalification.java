package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.support.value.Values;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Only another transaction's change to the columns of a cursor's filter takes a row out of it. */
final class Requalification {
  private final CursorTable table;
  private final RowLayout layout;
  private final CommittedRows committed;
  private final Set<Name> ownColumns = new HashSet<>();

  Requalification(Connection connection, CursorTable table, RowLayout layout) {
    this.table = table;
    this.layout = layout;
    this.committed = new CommittedRows(connection, table);
  }

  /** The columns that this transaction may have set in rows of the list. */
  Set<Name> ownColumns() {
    return ownColumns;
  }

  /**
   * The row, or null if it no longer qualifies. In a join it may now go with other rows than at
   * OPEN.
   *
   * @param listed what the filter's columns held at OPEN
   */
  @Nullable StoredRow test(FetchedRow row, StoredRow stored, @Nullable Object[] listed)
      throws SQLException {
    if (listed.length == 0) {
      return stored;
    }
    @Nullable Object[] values = layout.filterValues(stored);
    if (Values.same(values, listed) || isOnlyOwnChange(stored, values, listed)) {
      return stored;
    }
    @Nullable Object[] joined = table.requalify(stored.id(), values);
    if (joined == null || joined.length == 0) {
      return joined == null ? null : stored;
    }
    row.parameters = table.valuesWith(joined);
    return layout
        .reader()
        .read(List.of(stored.id()), row.parameters, TableRows.RowLocking.NONE)
        .get(0);
  }

  /** An own change may hide another's before it. That matters only if the row is out now. */
  private boolean isOnlyOwnChange(
      StoredRow row, @Nullable Object[] values, @Nullable Object[] listed) throws SQLException {
    List<Expression> columns = table.query().filterColumns();
    boolean mayAllBeOwn =
        IntStream.range(0, values.length)
            .allMatch(
                i ->
                    Objects.deepEquals(values[i], listed[i])
                        || ownColumns.contains(RowSource.columnOf(columns.get(i))));
    if (!mayAllBeOwn || !table.rows().changedByThisTransaction(row.id())) {
      return false;
    }
    if (table.keepsWritersOut()
        || (table.query().joined() == null && table.requalify(row.id(), values) != null)) {
      return true;
    }
    @Nullable Object[] before = committed.read(row.id(), columns);
    return before == null || Values.same(before, listed);
  }
}
