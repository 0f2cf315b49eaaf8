package io.rowhold.internal.statement.plan;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.RowDates;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that needs a number for each row, in two parts: a query that finds the rows and all
 * that is no draw, and what is then done with each. In that, placeholder -n is the query's nth
 * column from the end, since a star's width is not known yet, and the statement's own placeholders
 * count up.
 */
public final class PerRowDraws {
  private static final String MARK = "rowhold_draw_";
  private static final Source DUAL =
      new Source.Named(new QualifiedName(null, Name.exact("dual")), null);

  private final DataStatement statement;
  private final List<Expression> operands = new ArrayList<>();
  private final Map<String, Query.Single> drawing = new HashMap<>();
  private final List<Assignment> assignments = new ArrayList<>();
  private final List<Expression> key = new ArrayList<>();
  private final @Nullable Table target;
  private final DataStatement.Select source;

  private PerRowDraws(DataStatement statement, Query query, @Nullable Table target)
      throws SQLException {
    this.statement = statement;
    this.target = target;
    this.source =
        new DataStatement.Select(
            List.of(),
            drawsInList(query) ? withoutDraws(query) : query,
            List.of(),
            statement instanceof DataStatement.Select select ? select.forUpdate() : null);
  }

  private PerRowDraws(DataStatement.Update update, Table table) throws SQLException {
    this.statement = update;
    this.target = table;
    for (Assignment assignment : update.assignments()) {
      assignments.add(new Assignment(assignment.column(), remainder(assignment.value())));
    }
    List<Query.Ordering> order = new ArrayList<>();
    for (Name name : table.primaryKey()) {
      Expression column = Expression.Reference.to(update.table().exposedName(), name);
      key.add(new Expression.Binary(Operator.EQUAL, column, remainder(column)));
      order.add(new Query.Ordering(column, false, null));
    }
    Query.Select rows = Query.Select.of(operandItems(), List.of(update.table()), update.where());
    this.source = DataStatement.Select.of(new Query(List.of(), rows, order, null, null));
  }

  /** Null if the statement can run as it is, or must be refused as it is. */
  static @Nullable PerRowDraws of(DataStatement statement, Binding binding) throws SQLException {
    if (statement instanceof DataStatement.Select select && drawsForEachRow(select.query())) {
      return new PerRowDraws(select, select.query(), null);
    }
    if (statement instanceof DataStatement.Insert insert
        && !(insert.rows().body() instanceof Query.Values)) {
      Table table = binding.tableWritten(insert.table());
      return drawsForEachRow(insert.rows()) || !binding.numberedColumns(table).isEmpty()
          ? ofEachRow(insert, binding)
          : null;
    }
    if (statement instanceof DataStatement.Update update
        && update.assignments().stream().anyMatch(each -> draws(each.value()))) {
      Table table = binding.table(update.table().name());
      return table.primaryKey().isEmpty()
          ? null
          : new PerRowDraws(new RowDates(binding, table).supply(update), table);
    }
    return null;
  }

  /** Splits an INSERT whether or not it draws. */
  static PerRowDraws ofEachRow(DataStatement.Insert insert, Binding binding) throws SQLException {
    Table table = binding.tableWritten(insert.table());
    PerRowDraws parts = new PerRowDraws(insert, insert.rows(), table);
    RowDates.refuseUndated(parts.source.query(), table, binding);
    return parts;
  }

  DataStatement.Select source() {
    return source;
  }

  /** The table that the statement writes, if it does. */
  public @Nullable Table target() {
    return target;
  }

  boolean updates() {
    return statement instanceof DataStatement.Update;
  }

  /** The statement's select list, over a row of the source. */
  public List<Query.Single> selectList(List<ResultColumn> columns) {
    List<Query.Single> items = new ArrayList<>();
    for (int i = 0; i < columns.size() - operands.size(); i++) {
      String label = columns.get(i).label();
      items.add(
          drawing.getOrDefault(
              label,
              new Query.Single(new Expression.Placeholder(i - columns.size()), null, label)));
    }
    return items.stream()
        .map(item -> item.withValue(withTraits(item.expression(), columns)))
        .toList();
  }

  /** A placeholder has only a type, and a column's value may be padded or have a FORMAT too. */
  private static Expression withTraits(Expression value, List<ResultColumn> columns) {
    return (Expression)
        Nodes.rewrite(
            value,
            node -> {
              if (!(node instanceof Expression.Placeholder mark) || mark.index() >= 0) {
                return null;
              }
              Traits traits =
                  columns.get(columns.size() + mark.index()).traits().only(Traits.OF_TEXT_FORM);
              return traits.values().isEmpty()
                  ? mark
                  : new Expression.Convert(mark, null, traits, null, false);
            });
  }

  /** The write of one row. */
  public DataStatement write(List<ResultColumn> columns) {
    if (statement instanceof DataStatement.Insert insert) {
      List<Expression> row = selectList(columns).stream().map(Query.Single::expression).toList();
      return insert.withLocks(List.of()).withRow(insert.columns(), row);
    }
    return new DataStatement.Update(
        List.of(),
        ((DataStatement.Update) statement).table(),
        assignments.stream()
            .map(each -> new Assignment(each.column(), withTraits(each.value(), columns)))
            .toList(),
        Expression.And.of(key),
        Returning.of(statement));
  }

  /** A row of the source, beside the statement's own variables. */
  public static Variables variables(
      @Nullable Object[] row, List<ResultColumn> columns, Variables own) {
    return variables(
        IntStream.range(0, row.length)
            .mapToObj(i -> new Variable(columns.get(i).type(), row[i]))
            .toList(),
        own);
  }

  /** The same, with a variable for each column. */
  public static Variables variables(List<Variable> row, Variables own) {
    return new Variables() {
      @Override
      public @Nullable Variable find(Expression name) {
        if (!(name instanceof Expression.Placeholder placeholder) || placeholder.index() >= 0) {
          return own.find(name);
        }
        return row.get(row.size() + placeholder.index());
      }

      @Override
      public @Nullable Object moment(Expression name) throws SQLException {
        return name instanceof Expression.Placeholder placeholder && placeholder.index() < 0
            ? Variables.super.moment(name)
            : own.moment(name);
      }
    };
  }

  private static boolean drawsForEachRow(Query query) {
    return drawsInList(query)
        && query.body() instanceof Query.Select select
        && (select.where() != null
            || !(select.from().isEmpty() || select.from().equals(List.of(DUAL))));
  }

  private static boolean drawsInList(Query query) {
    return query.body() instanceof Query.Select select
        && !select.distinct()
        && select.items().stream()
            .anyMatch(item -> item instanceof Query.Single single && draws(single.expression()));
  }

  /** Each item that draws leaves a mark in its place, so that positions in ORDER BY still hold. */
  private Query withoutDraws(Query query) throws SQLException {
    Query.Select select = (Query.Select) query.body();
    List<Query.Item> items = new ArrayList<>();
    for (Query.Item item : select.items()) {
      if (item instanceof Query.Single single && namesCounter(single.expression())) {
        refuseOrderBy(single, items, query);
        String mark = MARK + items.size();
        drawing.put(
            mark, new Query.Single(remainder(single.expression()), null, single.name().text()));
        items.add(
            new Query.Single(new Expression.Literal(0, DataType.INTEGER), Name.exact(mark), mark));
      } else {
        items.add(item);
      }
    }
    items.addAll(operandItems());
    Query.Body body =
        new Query.Select(
            false, items, select.from(), select.where(), select.groupBy(), select.having());
    return new Query(query.with(), body, query.orderBy(), query.limit(), query.offset());
  }

  private static void refuseOrderBy(Query.Single draw, List<Query.Item> before, Query query)
      throws SQLException {
    boolean placeKnown = before.stream().allMatch(Query.Single.class::isInstance);
    for (Query.Ordering ordering : query.orderBy()) {
      if (ordering.key().equals(Expression.Reference.to(draw.name()))
          || (placeKnown
              && ordering
                  .key()
                  .equals(new Expression.Literal(before.size() + 1, DataType.INTEGER)))) {
        throw Condition.NOT_SUPPORTED.error(
            "Numbers are drawn in the order of the rows, so the rows can't be ordered by them. Order by other columns.");
      }
    }
  }

  private List<Query.Item> operandItems() {
    List<Query.Item> items = new ArrayList<>();
    for (int i = operands.size() - 1; i >= 0; i--) {
      items.add(new Query.Single(operands.get(i), Name.exact("rowhold_operand_" + i), ""));
    }
    return items;
  }

  /** What is left of an expression when the query computes all that it can. */
  private Expression remainder(Expression node) throws SQLException {
    if (node instanceof Expression.Literal || node instanceof Expression.Default) {
      return node;
    }
    if (!namesCounter(node) || node instanceof Expression.Aggregate) {
      operands.add(node);
      return new Expression.Placeholder(-operands.size());
    }
    return Expressions.mapChildren(
        node,
        new Expressions.Mapper() {
          @Override
          public Expression expression(Expression child) throws SQLException {
            return remainder(child);
          }

          @Override
          public Query query(Query query) throws SQLException {
            throw Condition.NOT_SUPPORTED.error(
                "A number that is drawn for each row can't be compared with a subquery. Store it first.");
          }
        });
  }

  private static boolean draws(Expression expression) {
    return Expressions.walk(expression).anyMatch(Expression.NextValue.class::isInstance);
  }

  private static boolean namesCounter(Expression expression) {
    return draws(expression)
        || Expressions.walk(expression).anyMatch(Expression.CurrentValue.class::isInstance);
  }
}
