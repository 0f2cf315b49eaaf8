package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterSupport;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The index by which a draw finds out whether the FOR table holds its number. */
public final class NumberIndex {
  private NumberIndex() {}

  /**
   * Makes it unless the table has one, and warns if that can't be done now. MAX has its own advice.
   */
  public static void require(CounterDefinition counter, Connection connection) throws SQLException {
    CounterStatement.TableColumn target = requireNonNull(counter.target());
    CounterSupport engine = connection.engine().counters();
    List<Name> scopes =
        Scopes.columns(counter, connection).stream()
            .filter(scope -> !scope.ignoresCase())
            .map(Table.Column::name)
            .toList();
    if (counter.method() instanceof CounterStatement.UsingMax
        || connection.tables().get(target.table()).uniqueKeys().contains(List.of(target.column()))
        || engine.hasIndex(target.table(), scopes, target.column())) {
      return;
    }
    List<Name> columns = Stream.concat(scopes.stream(), Stream.of(target.column())).toList();
    Definition index =
        new Definition.CreateIndex(
            target.table(),
            Name.exact("rowhold_numbers_" + counter.id()),
            false,
            true,
            columns.stream()
                .map(name -> new Query.Ordering(Expression.Reference.to(name), false, null))
                .toList());
    Optional<Boolean> made =
        connection
            .transaction()
            .attempt(
                () -> {
                  connection.engine().statements().define(index, new Object[0]);
                  return true;
                },
                NumberIndex::leavesItForLater);
    connection.tables().forget();
    if (made.isEmpty()) {
      connection
          .caller()
          .warn(
              Condition.NO_INDEX,
              "Each draw from "
                  + counter.name()
                  + " will read all of "
                  + target.table()
                  + ". Create an index on "
                  + columns
                  + ", or have the table's owner run RESYNC COUNTER in a new transaction.");
    }
  }

  /** The role doesn't own the table, or the transaction's own changes to it are in the way. */
  private static boolean leavesItForLater(SQLException error) {
    return Condition.DDL_CLASH.is(error)
        || "42501".equals(error.getSQLState())
        || "55006".equals(error.getSQLState());
  }
}
