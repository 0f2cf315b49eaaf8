package io.rowhold.internal.feature.counter.method;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Scopes;
import io.rowhold.internal.feature.counter.definition.Series;
import io.rowhold.internal.runtime.connection.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins the series that one case-blind scope has under several spellings. An earlier release left
 * such rows, and so does a column that comes to ignore case later.
 */
final class Spellings {
  private final CounterDefinition counter;
  private final Connection connection;
  private final Holdings holdings;

  /** The scope columns for which no such row has been found. */
  private List<Table.Column> settled = List.of();

  /** How many rollbacks there had been at the last join that changed rows. The next may undo it. */
  private long joinedAt = -1;

  Spellings(CounterDefinition counter, Connection connection, Holdings holdings) {
    this.holdings = holdings;
    this.counter = counter;
    this.connection = connection;
  }

  boolean mayDiffer() throws SQLException {
    if (counter.scopes().isEmpty()
        || counter.target() == null
        || connection.tables().find(counter.target().table()).isEmpty()) {
      return false;
    }
    List<Table.Column> columns = Scopes.columns(counter, connection);
    return columns.stream().anyMatch(Table.Column::ignoresCase)
        && (!columns.equals(settled) || (joinedAt >= 0 && joinedAt != holdings.rollbacks()));
  }

  /** The highest count goes on. */
  void join(ValueRows rows) throws SQLException {
    List<Table.Column> columns = Scopes.columns(counter, connection);
    Map<Series, Long> suspects = new LinkedHashMap<>();
    ValueRows.list(
        rows.sql(),
        rows.query() + " AND (scope <> UPPER(scope) OR scope || ',' LIKE '% ,%')",
        counter,
        suspects::put);
    boolean found = false;
    for (Map.Entry<Series, Long> each : suspects.entrySet()) {
      List<String> scope = new ArrayList<>();
      for (String value : each.getKey().scope()) {
        scope.add(Scopes.folded(value, columns.get(scope.size()), connection));
      }
      if (!scope.equals(each.getKey().scope())) {
        rows.raise(new Series(scope, each.getKey().period()), each.getValue());
        rows.delete(each.getKey());
        found = true;
      }
    }
    settled = columns;
    if (found) {
      connection.transaction().onUndo(() -> settled = List.of());
    }
    joinedAt = found ? holdings.rollbacks() : -1;
  }
}
