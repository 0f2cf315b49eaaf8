package io.rowhold.internal.feature.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.UnnumberedRows;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and numbers the rows that a transaction has inserted, on an engine with no triggers. */
final class NewRows {
  private static final int BATCH_ROWS = 1_000;

  @SuppressWarnings("ArrayRecordComponent") // None is compared.
  private record NewRow(long place, long rowNumber, @Nullable Object[] arguments) {}

  private final Connection connection;
  private final RowNumbering.ByCaller engine;
  private final InsertionOrder order;

  NewRows(Connection connection, RowNumbering.ByCaller engine, InsertionOrder order) {
    this.connection = connection;
    this.engine = engine;
    this.order = order;
  }

  void number(CounterDefinition counter, Table table, Counters counters) throws SQLException {
    Table.Column column = Binding.column(table, requireNonNull(counter.target()).column());
    OwnSchema sql = connection.engine().ownSchema();
    String update =
        sql.writer()
            .text("UPDATE ")
            .name(table.name())
            .text(" SET ")
            .name(column.name())
            .text(" = ? WHERE " + engine.rowNumberColumn() + " = ?")
            .toSql()
            .text();
    List<NewRow> rows = find(counter, table);
    for (int first = 0; first < rows.size(); first += BATCH_ROWS) {
      List<NewRow> batch = rows.subList(first, Math.min(first + BATCH_ROWS, rows.size()));
      List<Object> values =
          counters.next(counter.name(), batch.stream().map(NewRow::arguments).toList());
      connection.change(
          new Change(Change.Kind.INDIRECT, table, List.of(column.name())),
          () -> {
            for (int i = 0; i < batch.size(); i++) {
              sql.write(
                  update,
                  Conversions.convert(values.get(i), column.type()),
                  batch.get(i).rowNumber());
            }
            return true;
          });
    }
  }

  /** The rows as they are now, in the order of insertion. */
  private List<NewRow> find(CounterDefinition counter, Table table) throws SQLException {
    List<NewRow> rows = new ArrayList<>();
    for (@Nullable Object[] row :
        UnnumberedRows.ofTransaction(counter, table, connection, engine)) {
      long rowNumber = (Long) requireNonNull(row[0]);
      rows.add(
          new NewRow(
              order.placeOf(table.name(), rowNumber),
              rowNumber,
              Arrays.copyOfRange(row, 1, row.length)));
    }
    rows.sort(Comparator.comparingLong(NewRow::place).thenComparingLong(NewRow::rowNumber));
    return rows;
  }
}
