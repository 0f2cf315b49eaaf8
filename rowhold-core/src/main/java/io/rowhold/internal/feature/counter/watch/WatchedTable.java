package io.rowhold.internal.feature.counter.watch;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.counter.definition.Columns;
import io.rowhold.internal.feature.counter.definition.CounterDefinition;
import io.rowhold.internal.feature.counter.definition.NumberedRow;
import io.rowhold.internal.feature.counter.definition.StoredNumbers;
import io.rowhold.internal.feature.counter.record.Seals;
import io.rowhold.internal.feature.data.Draws;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.Conversions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and numbers single rows of one counter's table, by their row numbers. */
final class WatchedTable {
  private static final int BATCH_ROWS = 1_000;

  /** Whether a row has a number and, if not, whether it is due one. */
  enum State {
    NUMBERED,
    DUE,
    DRAFT,
    GONE
  }

  final CounterDefinition counter;

  private final Connection connection;
  private final OwnSchema sql;
  private final Table table;
  private final Table.Column column;
  private final String stateQuery;
  private final String update;
  private final String linkQuery;

  WatchedTable(CounterDefinition counter, Connection connection, String rowNumberColumn)
      throws SQLException {
    this.counter = counter;
    this.connection = connection;
    this.sql = connection.engine().ownSchema();
    this.table = connection.tables().get(counter.table());
    this.column = Columns.numbered(counter, connection);
    StoredNumbers stored = StoredNumbers.of(counter, connection);
    String one = " WHERE " + rowNumberColumn + " = ?";
    SqlWriter state =
        sql.writer()
            .text(
                "SELECT "
                    + Columns.unnumbered(counter, connection)
                    + ", "
                    + Columns.awaitingNumber(counter, connection));
    counter.argumentColumns().forEach(name -> state.text(", ").name(name));
    this.stateQuery = state.text(" FROM " + stored.table() + one).toSql().text();
    this.update =
        sql.writer()
            .text("UPDATE " + stored.table() + " SET ")
            .name(column.name())
            .text(" = ?" + one)
            .toSql()
            .text();
    this.linkQuery = stored.numbered(stored.table() + one, Seals.fields(counter, connection));
  }

  @SuppressWarnings(
      "ReferenceEquality") // A table stays the same instance for as long as it is unchanged.
  boolean isCurrent(CounterDefinition now) throws SQLException {
    return counter.equals(now) && table == connection.tables().get(counter.table());
  }

  State stateOf(long row) throws SQLException {
    List<@Nullable Object[]> found = sql.list(stateQuery, row);
    if (found.isEmpty()) {
      return State.GONE;
    }
    if (Boolean.TRUE.equals(found.get(0)[1])) {
      return State.DUE;
    }
    return Boolean.TRUE.equals(found.get(0)[0]) ? State.DRAFT : State.NUMBERED;
  }

  /** Whether the FOR column had a number, given its text. */
  boolean isNumber(@Nullable String text) {
    if (text == null || !column.type().isNumber()) {
      return text != null;
    }
    int sign = new BigDecimal(text).signum();
    return sign > 0 || (sign == 0 ? !counter.takesZeroForNone() : !counter.rules().atCommit());
  }

  /** Whether a sealed row's FOR column has this text. */
  boolean printsAs(NumberedRow row, @Nullable String text) {
    Object value = row.fields().get(0);
    return text != null
        && value != null
        && value
            .toString()
            .equals(column.type().kind() == DataType.Kind.CHAR ? text.stripTrailing() : text);
  }

  /** Null unless the row is in a series. */
  @Nullable NumberedRow linkOf(long row) throws SQLException {
    List<@Nullable Object[]> found = sql.list(linkQuery, row);
    return found.isEmpty() ? null : NumberedRow.of(counter, found.get(0));
  }

  /** Numbers those of the rows that are due, in order. */
  void number(List<Long> rows, Draws draws) throws SQLException {
    for (int first = 0; first < rows.size(); first += BATCH_ROWS) {
      List<Long> due = new ArrayList<>();
      List<@Nullable Object[]> arguments = new ArrayList<>();
      for (long row : rows.subList(first, Math.min(first + BATCH_ROWS, rows.size()))) {
        for (@Nullable Object[] state : sql.list(stateQuery, row)) {
          if (Boolean.TRUE.equals(state[1])) {
            due.add(row);
            arguments.add(Arrays.copyOfRange(state, 2, state.length));
          }
        }
      }
      if (!due.isEmpty()) {
        store(due, draws.next(counter.name(), arguments));
      }
    }
  }

  void store(List<Long> rows, List<Object> values) throws SQLException {
    connection.change(
        new Change(Change.Kind.INDIRECT, table, List.of(column.name())),
        () -> {
          for (int i = 0; i < rows.size(); i++) {
            sql.write(update, Conversions.convert(values.get(i), column.type()), rows.get(i));
          }
          return true;
        });
  }
}
