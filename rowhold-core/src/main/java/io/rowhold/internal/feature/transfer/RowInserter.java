package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Inserts a file's rows in batches, and finds the line of one that the engine refuses. */
final class RowInserter {
  private static final int MOST_VALUES_SHOWN = 8;

  private final Connection connection;
  private final DataStatements data;
  private final DataFile file;
  private final Table table;
  private final List<Table.Column> columns;
  private final DataStatement.Insert insert;

  RowInserter(
      Connection connection,
      DataStatements data,
      DataFile file,
      Table table,
      List<Table.Column> columns) {
    this.connection = connection;
    this.data = data;
    this.file = file;
    this.table = table;
    this.columns = columns;
    List<Expression> fields =
        IntStream.range(0, columns.size())
            .<Expression>mapToObj(Expression.Placeholder::new)
            .toList();
    insert =
        new DataStatement.Insert(
            List.of(),
            table.name(),
            columns.stream().map(Table.Column::name).toList(),
            Query.of(new Query.Values(List.of(fields))));
  }

  /** Returns how many rows were stored. */
  long insert(Batch batch) throws SQLException {
    if (!batch.hasNext()) {
      return 0;
    }
    // An engine doesn't say which row of a batch it refused, so then they go again one by one.
    Optional<Long> together =
        connection
            .transaction()
            .attempt(() -> data.insertAll(insert, batch), RowInserter::mayBeAboutOneRow);
    if (together.isPresent()) {
      return together.get();
    }
    long stored = 0;
    for (FileRow row : batch.rows()) {
      stored += insertAlone(row);
    }
    return stored;
  }

  private long insertAlone(FileRow row) throws SQLException {
    connection.caller().cancellation().check();
    try {
      return data.execute(insert, row, null).count();
    } catch (SQLException e) {
      throw mayBeAboutOneRow(e)
          ? Condition.reworded(e, file.at(row.line()) + suspects(row, e) + ": " + e.getMessage())
          : e;
    }
  }

  private static boolean mayBeAboutOneRow(SQLException error) {
    return !Condition.of(error).rollsBackTransaction()
        && !Condition.CANCELLED.is(error)
        && !String.valueOf(error.getSQLState()).startsWith("42");
  }

  /** The row's values that the error may be about. */
  private String suspects(FileRow row, SQLException error) {
    StringJoiner shown = new StringJoiner(", ", ", where ", "").setEmptyValue("");
    IntStream.range(0, columns.size())
        .filter(i -> isSuspect(columns.get(i), row.value(i), error))
        .limit(MOST_VALUES_SHOWN)
        .forEach(
            i -> {
              Object value = row.value(i);
              shown.add(
                  columns.get(i).name()
                      + " is "
                      + (value == null ? "empty" : ValueText.quote(value)));
            });
    return shown.toString();
  }

  private boolean isSuspect(Table.Column column, @Nullable Object value, SQLException error) {
    return switch (Condition.of(error)) {
      case DUPLICATE_KEY ->
          table.uniqueKeys().stream().anyMatch(key -> key.contains(column.name()));
      case FOREIGN_KEY_VIOLATED ->
          table.foreignKeys().stream().anyMatch(key -> key.childColumns().contains(column.name()));
      case NULL_NOT_ALLOWED -> value == null && column.notNull();
      default -> true;
    };
  }
}
