package io.rowhold.internal.feature.queue;

import io.rowhold.internal.engine.QueueSupport;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT AND CONSUME, bound to its queue. The row is taken first, and the statement then runs on
 * that row alone.
 *
 * @param written the queue's name as the statement has it
 * @param onRow the statement, with a table of one row of variables in place of the queue
 * @param picked the result's columns, if the head gives just those and so {@code onRow} needn't
 *     run; else empty, and the head gives the whole row
 */
record Consumption(
    QualifiedName written,
    Table queue,
    List<Table.Column> wanted,
    QueueSupport.Head head,
    DataStatement onRow,
    List<ResultColumn> picked) {
  private static final Name ROW = Name.exact("consumed row");

  private record Pick(Table.Column column, Name label) {
    ResultColumn result() {
      return new ResultColumn(label.text(), column.type(), !column.notNull());
    }
  }

  static Consumption bind(DataStatement statement, Connection connection) throws SQLException {
    Query query =
        statement instanceof DataStatement.Insert insert
            ? insert.rows()
            : ((DataStatement.Select) statement).query();
    refuseIf(!(query.body() instanceof Query.Select), "SAMPLE or QUALIFY");
    Query.Select select = (Query.Select) query.body();
    Source.Named source = checkedSource(query, select);
    Table queue = connection.tables().get(source.name());
    if (!queue.hooks().contains(Table.Hook.QUEUE)) {
      throw source
          .name()
          .mark(
              Condition.CONSUME_MISUSED.error(
                  queue.name()
                      + " is no queue table, so nothing can be consumed from it. Make it with CREATE TABLE name, QUEUE."));
    }
    QueueSupport support = connection.engine().queues();
    Query onRow = Query.of(Query.Select.of(select.items(), List.of(oneRow(queue, source)), null));
    List<LockRequest> locks =
        statement.locks().stream().filter(lock -> lock.scope() != LockRequest.Scope.ROW).toList();
    if (statement instanceof DataStatement.Insert insert) {
      return new Consumption(
          source.name(),
          queue,
          queue.columns(),
          support.head(queue, queue.columns()),
          insert.withLocks(locks).withRows(insert.columns(), onRow),
          List.of());
    }
    DataStatement.Select whole = (DataStatement.Select) statement;
    List<Pick> picks = locks.isEmpty() ? pick(select, queue) : List.of();
    List<Table.Column> wanted =
        picks.isEmpty() ? queue.columns() : picks.stream().map(Pick::column).toList();
    return new Consumption(
        source.name(),
        queue,
        wanted,
        support.head(queue, wanted),
        new DataStatement.Select(locks, onRow, whole.into(), null),
        picks.stream().map(Pick::result).toList());
  }

  /** The statement's own variables, and the row's. */
  Variables variables(@Nullable Object[] row, Variables outer) {
    return new Variables() {
      @Override
      public @Nullable Variable find(Expression name) {
        if (name instanceof Expression.HostVariable host && host.path().get(0).equals(ROW)) {
          Table.Column column = queue.column(host.path().get(1)).orElseThrow();
          return new Variable(column.type(), row[queue.columns().indexOf(column)]);
        }
        return outer.find(name);
      }

      @Override
      public @Nullable Variable findTarget(Expression name) {
        return outer.findTarget(name);
      }
    };
  }

  private static Source.Named checkedSource(Query query, Query.Select select) throws SQLException {
    refuseIf(select.where() != null, "WHERE");
    refuseIf(!query.orderBy().isEmpty(), "ORDER BY");
    refuseIf(
        !query.with().isEmpty() || query.offset() != null || select.distinct(),
        "WITH, OFFSET or DISTINCT");
    refuseIf(
        !select.groupBy().isEmpty()
            || select.having() != null
            || select.items().stream()
                .anyMatch(
                    item ->
                        item instanceof Query.Single single
                            && Expressions.walk(single.expression())
                                .anyMatch(Functions::isAggregate)),
        "groups or aggregates");
    refuseIf(
        select.from().size() != 1 || !(select.from().get(0) instanceof Source.Named),
        "anything in FROM but one queue table");
    refuseIf(
        !(query.limit() instanceof Expression.Literal top && Objects.equals(top.value(), 1)),
        "any count but TOP 1");
    return (Source.Named) select.from().get(0);
  }

  private static void refuseIf(boolean misused, String what) throws SQLException {
    if (misused) {
      throw Condition.CONSUME_MISUSED.error(
          "SELECT AND CONSUME takes the oldest row, and can't have "
              + what
              + ". Write SELECT AND CONSUME TOP 1 list FROM queue.");
    }
  }

  private static Source oneRow(Table queue, Source.Named source) {
    List<Query.Item> items = new ArrayList<>();
    for (Table.Column column : queue.columns()) {
      Expression value =
          new Expression.Cast(
              new Expression.HostVariable(List.of(ROW, column.name())), column.type());
      items.add(new Query.Single(value, column.name(), ""));
    }
    return new Source.Derived(
        Query.of(Query.Select.of(items, List.of(), null)), source.exposedName(), List.of());
  }

  /** A list of bare columns needs no second statement. */
  private static List<Pick> pick(Query.Select select, Table queue) {
    List<Pick> picked = new ArrayList<>();
    for (Query.Item item : select.items()) {
      int before = picked.size();
      for (Table.Column column : queue.columns()) {
        boolean named =
            item instanceof Query.Single single
                && single.expression().equals(Expression.Reference.to(column.name()));
        if (named || (item instanceof Query.Star star && star.qualifier().isEmpty())) {
          picked.add(
              new Pick(
                  column, item instanceof Query.Single single ? single.name() : column.name()));
        }
      }
      if (picked.size() == before) {
        return List.of();
      }
    }
    return picked;
  }
}
