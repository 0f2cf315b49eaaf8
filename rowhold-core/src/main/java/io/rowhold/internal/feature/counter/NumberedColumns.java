package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.NumberedColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells binding which columns of a table its counters fill. */
final class NumberedColumns {
  private static final int MOST_TABLES = 2_000;
  private static final String DEFAULTS =
      """
      SELECT column_name, column_default FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND column_default IS NOT NULL
      """;

  private record Entry(
      Table table, List<CounterDefinition> counters, List<NumberedColumn> columns) {}

  private final Connection connection;
  private final KnownCounters known;
  private final Map<QualifiedName, Entry> entries = new HashMap<>();

  NumberedColumns(Connection connection, KnownCounters known) {
    this.connection = connection;
    this.known = known;
  }

  @SuppressWarnings("ReferenceEquality") // A list that was read again may come with other defaults.
  List<NumberedColumn> of(Table table) throws SQLException {
    List<CounterDefinition> counters =
        table.kind() == Table.Kind.TABLE ? known.assigning(table.name()) : List.of();
    if (counters.isEmpty()) {
      return List.of();
    }
    Entry entry = entries.get(table.name());
    if (entry == null || entry.counters() != counters || !entry.table().equals(table)) {
      if (entries.size() == MOST_TABLES) {
        entries.clear();
      }
      entry = new Entry(table, counters, describe(table, counters));
      entries.put(table.name(), entry);
    }
    return entry.columns();
  }

  private List<NumberedColumn> describe(Table table, List<CounterDefinition> counters)
      throws SQLException {
    List<NumberedColumn> columns = new ArrayList<>();
    for (CounterDefinition counter : counters) {
      boolean atCommit = counter.assign() == CounterStatement.Assign.ON_COMMIT;
      List<Table.Column> arguments = Columns.of(table, counter.argumentColumns());
      columns.add(
          new NumberedColumn(
              Binding.column(table, requireNonNull(counter.target()).column()),
              counter.name(),
              counter.type(),
              atCommit,
              arguments,
              !atCommit && arguments.stream().anyMatch(Table.Column::hasDefault)
                  ? defaults(table)
                  : Map.of(),
              Triggers.thatDraw(counter, connection).isPresent()));
    }
    return columns;
  }

  private Map<Name, String> defaults(Table table) throws SQLException {
    Map<Name, String> defaults = new HashMap<>();
    connection
        .engine()
        .ownSchema()
        .query(
            DEFAULTS,
            row -> defaults.put(Name.exact(String.valueOf(row[0])), String.valueOf(row[1])),
            requireNonNull(table.name().schema()).folded(),
            table.name().name().folded());
    return defaults;
  }
}
