package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Observer;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.NumberedColumn;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends one run of a write, and passes its rows on to those who want them: RETURNING, the program's
 * generated keys, and the cursors that follow new keys. It gathers them over all the runs of a
 * statement.
 */
final class WrittenRows implements AutoCloseable {
  private final Connection connection;
  private final Dictionary dictionary;
  private final @Nullable List<Name> generatedKeys;
  private @Nullable Spool returned;
  private @Nullable Spool keys;

  /** The generated keys are as in {@link DataStatements#execute}. */
  WrittenRows(Connection connection, Dictionary dictionary, @Nullable List<Name> generatedKeys) {
    this.connection = connection;
    this.dictionary = dictionary;
    this.generatedKeys = generatedKeys;
  }

  /** Whether anything is wanted of a plan's rows but their number. */
  boolean areWanted(StatementPlan plan) {
    return generatedKeys != null || !plan.returned().isEmpty();
  }

  /** Gives the result its columns, even if no row is ever written. */
  void expect(StatementPlan plan) {
    if (returned == null && !plan.returned().isEmpty()) {
      returned = new Spool();
      returned.start(plan.returned());
    }
  }

  /** Runs a write whose locks are held, and returns its count. */
  long write(StatementPlan plan, @Nullable Object[] values) throws SQLException {
    Change change = plan.change();
    return connection.change(change, () -> send(plan, change, values));
  }

  /** The rows of RETURNING, which the caller closes. */
  Spool takeReturned() {
    Spool taken = requireNonNull(returned);
    returned = null;
    return taken;
  }

  /** The statement's outcome, whose receiver closes its rows. */
  Outcome toOutcome(long count) {
    Outcome outcome =
        new Outcome(
            returned == null ? null : returned.toOutcome().rows(),
            count,
            keys == null ? null : keys.toOutcome().rows());
    returned = null;
    keys = null;
    return outcome;
  }

  @Override
  public void close() {
    Stream.of(returned, keys).filter(Objects::nonNull).forEach(Spool::close);
  }

  private long send(StatementPlan plan, Change change, @Nullable Object[] values)
      throws SQLException {
    Statements.Prepared prepared = requireNonNull(plan.prepared());
    Table table = requireNonNull(change.table());
    List<Name> generated =
        generatedKeys == null ? List.of() : generatedColumns(table, generatedKeys);
    List<Observer> followers =
        change.kind() == Change.Kind.INSERT ? connection.followersOfKeys(table) : List.of();
    int width = plan.returned().size();
    if (width == 0 && generated.isEmpty() && followers.isEmpty()) {
      return prepared.write(values);
    }
    List<Name> key = followers.isEmpty() ? List.of() : table.primaryKey();
    try (Spool rows = new Spool()) {
      long count =
          prepared.writeReturning(
              values, Stream.concat(generated.stream(), key.stream()).toList(), rows);
      describe(plan, rows.columns(), table, generated);
      int keyStart = width + generated.size();
      for (long i = 0; i < rows.size(); i++) {
        @Nullable Object[] row = rows.get(i);
        if (returned != null) {
          returned.accept(Arrays.copyOf(row, width));
        }
        if (keys != null) {
          keys.accept(Arrays.copyOfRange(row, width, keyStart));
        }
        for (Observer follower : followers) {
          follower.inserted(table, new RowId(Arrays.stream(row, keyStart, row.length).toArray()));
        }
      }
      return count;
    }
  }

  private void describe(
      StatementPlan plan, List<ResultColumn> fromEngine, Table table, List<Name> generated) {
    expect(plan);
    if (returned != null) {
      List<ResultColumn> labels = plan.returned();
      returned.start(
          IntStream.range(0, labels.size())
              .mapToObj(i -> fromEngine.get(i).labelled(labels.get(i).label()))
              .toList());
    }
    if (keys == null && !generated.isEmpty()) {
      keys = new Spool();
      keys.start(
          generated.stream()
              .map(name -> table.column(name).orElseThrow())
              .map(
                  column ->
                      new ResultColumn(column.name().text(), column.type(), !column.notNull()))
              .toList());
    }
  }

  /** With none named, the primary key and then every other column that the table can fill. */
  private List<Name> generatedColumns(Table table, List<Name> named) throws SQLException {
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
