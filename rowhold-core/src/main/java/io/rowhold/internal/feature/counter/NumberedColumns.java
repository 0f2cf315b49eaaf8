package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.Triggers;
import io.rowhold.internal.feature.counter.method.KnownCounters;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.ColumnSources;
import io.rowhold.internal.statement.bind.DatedColumn;
import io.rowhold.internal.statement.bind.NumberedColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells binding which columns of a table its counters fill. */
final class NumberedColumns {
  private static final int MOST_TABLES = 2_000;
  private static final String SOURCES =
      """
      SELECT column_name, column_default, generation_expression FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND (column_default IS NOT NULL OR generation_expression IS NOT NULL)
      """;

  private record Entry(
      Table table, List<CounterDefinition> counters, List<NumberedColumn> columns) {}

  private record Dated(Optional<DatedColumn> column, Freshness.Stamp stamp) {}

  private final Connection connection;
  private final KnownCounters known;
  private final Map<QualifiedName, Entry> entries = new HashMap<>();

  private final Map<CounterKey, Dated> dated = new HashMap<>();

  NumberedColumns(Connection connection, KnownCounters known) {
    this.connection = connection;
    this.known = known;
  }

  @SuppressWarnings("ReferenceEquality") // A list that was read again may come with other defaults.
  List<NumberedColumn> of(Table table) throws SQLException {
    List<CounterDefinition> counters =
        table.kind() == Table.Kind.TABLE ? known.ofTable(table.name()) : List.of();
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

  /** Empty unless the counter has BY, and its table is there. */
  Optional<DatedColumn> dated(CounterDefinition counter) throws SQLException {
    CounterStatement.TableColumn target = counter.target();
    Name dateColumn = counter.dateColumn();
    if (target == null || dateColumn == null) {
      return Optional.empty();
    }
    Dated entry = dated.get(counter.key());
    if (entry == null || !entry.stamp().isFresh()) {
      Freshness.Stamp stamp = connection.freshness().stamp();
      Optional<Table> table = connection.tables().find(target.table());
      Table.Column date = table.flatMap(found -> found.column(dateColumn)).orElse(null);
      entry =
          new Dated(
              date == null
                  ? Optional.empty()
                  : Optional.of(
                      new DatedColumn(
                          target.table(),
                          target.column(),
                          counter.scopes().size(),
                          date,
                          date.hasDefault() ? sources(table.orElseThrow()) : ColumnSources.NONE)),
              stamp);
      if (dated.size() == MOST_TABLES) {
        dated.clear();
      }
      dated.put(counter.key(), entry);
    }
    return entry.column();
  }

  private List<NumberedColumn> describe(Table table, List<CounterDefinition> counters)
      throws SQLException {
    List<NumberedColumn> columns = new ArrayList<>();
    for (CounterDefinition counter : counters) {
      if (counter.assign() == null) {
        continue;
      }
      boolean atCommit = counter.assign() == CounterStatement.Assign.ON_COMMIT;
      List<Table.Column> arguments = Columns.of(table, counter.argumentColumns());
      Table.Column column = Binding.column(table, requireNonNull(counter.target()).column());

      columns.add(
          new NumberedColumn(
              column,
              counter.name(),
              counter.type(),
              atCommit,
              arguments,
              !atCommit && arguments.stream().anyMatch(Table.Column::hasDefault)
                  ? sources(table)
                  : ColumnSources.NONE,
              column.type().isNumber() && counter.takesZeroForNone(),
              Triggers.thatDraw(counter, connection).isPresent(),
              !atCommit && isLeftToEngine(counter, table)));
    }
    return columns;
  }

  /**
   * Only the engine knows whether a row meets a WHEN or what other triggers make of it, and it
   * draws with the owner's rights.
   */
  private boolean isLeftToEngine(CounterDefinition counter, Table table) throws SQLException {
    RowNumbering.ByTriggers triggers = Triggers.of(counter, connection).orElse(null);
    if (counter.rules().condition() != null || triggers == null) {
      return counter.rules().condition() != null;
    }
    if (!counter.staysInEngine()) {
      // The engine refuses the row, which is better than a number from the wrong series.
      return table.hooks().contains(Table.Hook.ROW_FILTER)
          && triggers.othersMaySet(table.name(), counter.argumentColumns());
    }
    return (table.hooks().contains(Table.Hook.TRIGGER)
            && triggers.followOtherTriggers(counter.key(), table.name()))
        || !connection.engine().counters().rights().mayDraw(counter.key());
  }

  private ColumnSources sources(Table table) throws SQLException {
    Map<Name, String> formulas = new HashMap<>();
    Map<Name, String> defaults = new HashMap<>();
    connection
        .engine()
        .ownSchema()
        .query(
            SOURCES,
            row ->
                (row[2] == null ? defaults : formulas)
                    .put(
                        Name.exact(String.valueOf(row[0])),
                        String.valueOf(row[row[2] == null ? 1 : 2])),
            requireNonNull(table.name().schema()).folded(),
            table.name().name().folded());
    return new ColumnSources(defaults, formulas);
  }
}
