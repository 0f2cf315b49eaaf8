package io.rowhold.internal.feature.data;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.NumberedColumn;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an INSERT, and gives the keys of its rows to the program and the cursors that want them. */
final class Insertion {
  private Insertion() {}

  static Outcome run(
      Connection connection,
      Dictionary dictionary,
      Table table,
      Statements.Prepared insert,
      @Nullable Object[] values,
      @Nullable List<Name> generatedKeys)
      throws SQLException {
    List<Name> returned =
        generatedKeys == null ? List.of() : returnedColumns(table, generatedKeys, dictionary);
    List<Observer> followers = connection.followersOfKeys(table);
    if (returned.isEmpty() && followers.isEmpty()) {
      return Outcome.of(insert.write(values));
    }
    List<Name> key = followers.isEmpty() ? List.of() : table.primaryKey();
    List<Name> columns = Stream.concat(returned.stream(), key.stream()).distinct().toList();
    Spool keys = new Spool();
    try (Spool inserted = new Spool()) {
      long count = insert.insertReturning(values, columns, inserted);
      keys.start(
          returned.stream()
              .map(name -> table.column(name).orElseThrow())
              .map(
                  column ->
                      new ResultColumn(column.name().text(), column.type(), !column.notNull()))
              .toList());
      for (long i = 0; i < inserted.size(); i++) {
        @Nullable Object[] row = inserted.get(i);
        keys.accept(Arrays.copyOf(row, returned.size()));
        for (Observer follower : followers) {
          follower.inserted(
              table, new RowId(key.stream().map(name -> row[columns.indexOf(name)]).toArray()));
        }
      }
      if (!returned.isEmpty()) {
        return new Outcome(null, count, keys.toOutcome().rows());
      }
      keys.close();
      return Outcome.of(count);
    } catch (SQLException | RuntimeException e) {
      keys.close();
      throw e;
    }
  }

  /** With none named, the primary key and then every other column that the table can fill. */
  private static List<Name> returnedColumns(Table table, List<Name> named, Dictionary dictionary)
      throws SQLException {
    for (Name name : named) {
      if (table.column(name).isEmpty()) {
        throw Condition.NO_SUCH_COLUMN.error(
            table.name()
                + " has no column "
                + name
                + " to return as a generated key. Check its spelling.");
      }
    }
    Stream<Name> filled =
        Stream.concat(
                dictionary.numberedColumns(table).stream().map(NumberedColumn::column),
                table.columns().stream().filter(Table.Column::hasDefault))
            .map(Table.Column::name);
    return (named.isEmpty() ? Stream.concat(table.primaryKey().stream(), filled) : named.stream())
        .distinct()
        .toList();
  }
}
