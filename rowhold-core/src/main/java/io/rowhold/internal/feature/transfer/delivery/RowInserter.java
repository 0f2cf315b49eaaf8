package io.rowhold.internal.feature.transfer.delivery;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.transfer.records.Origin;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Inserts a file's rows in batches, and finds those that the engine refuses. */
public final class RowInserter {
  private static final int MOST_VALUES_SHOWN = 8;

  private final Connection connection;
  private final DataStatements data;
  private final Origin file;
  private final Table table;
  private final List<Table.Column> columns;
  private final DataStatement.Insert insert;
  private @Nullable SQLException latestError;

  public RowInserter(
      Connection connection,
      DataStatements data,
      Origin file,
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

  /** Returns how many rows were stored. It tells how many so far after each batch but the last. */
  public long insertAll(Batch.Source rows, Refusals refusals, LongConsumer storedSoFar)
      throws SQLException {
    long stored = 0;
    while (true) {
      Batch batch = new Batch(rows);
      if (batch.hasNext()) {
        Optional<Long> together = attempt(batch);
        stored += together.isPresent() ? together.get() : insertInParts(batch, refusals);
      }
      batch.reportUnreadable(Long.MAX_VALUE, refusals);
      if (!batch.hasSuccessor()) {
        return stored;
      }
      storedSoFar.accept(stored);
    }
  }

  /**
   * An engine doesn't say which row of a batch it refused. So the rows go again in parts, which
   * double until one fails, and then halve until its bad row is alone.
   */
  private long insertInParts(Batch batch, Refusals refusals) throws SQLException {
    List<FileRow> rows = batch.rows();
    long stored = 0;
    int next = 0;
    int size = 1;
    int failedEnd = 0;
    while (next < rows.size()) {
      connection.caller().cancellation().check();
      int end =
          Math.min(
              rows.size(), next + (next < failedEnd ? Math.max(1, (failedEnd - next) / 2) : size));
      Optional<Long> count = attempt(rows.subList(next, end).iterator());
      if (count.isPresent()) {
        stored += count.get();
        size = 2 * (end - next);
        next = end;
      } else if (end - next > 1) {
        failedEnd = end;
      } else {
        FileRow row = rows.get(next++);
        SQLException error = requireNonNull(latestError);
        batch.reportUnreadable(row.line(), refusals);
        refusals.add(
            row.refused(
                Condition.reworded(
                    error,
                    file.at(row.line()) + suspects(row, error) + ": " + error.getMessage())));
        size = 1;
        failedEnd = 0;
      }
    }
    return stored;
  }

  /** Empty if the rows were refused, and undone. */
  private Optional<Long> attempt(Iterator<FileRow> rows) throws SQLException {
    return connection
        .transaction()
        .attempt(
            () -> data.insertAll(insert, rows),
            error -> {
              latestError = error;
              return mayBeAboutOneRow(error);
            });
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
