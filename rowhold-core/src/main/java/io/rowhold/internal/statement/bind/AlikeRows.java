package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** DISTINCT and the set operators, for rows with text that may differ and still be equal. */
record AlikeRows(Relation shape, SessionMode mode) {
  private static final Name ROWS = Name.exact("rowhold_alike");
  private static final Expression SIDE = Expression.Reference.to(ROWS, Name.exact("rowhold_side"));

  boolean isLoose(int column) {
    return Cases.isLoose(value(column, column(column)), mode);
  }

  /** The value that a column's expression is, with the column's type and traits. */
  Typed value(int column, Expression expression) {
    Relation.Field field = shape.fields().get(column);
    return new Typed(expression, field.type(), field.traits());
  }

  /** The same SELECT, with a DISTINCT that the engine gets right. */
  Query.Select distinct(Query.Select select) {
    if (!select.distinct() || !hasLooseColumn()) {
      return select;
    }
    boolean plain =
        select.groupBy().isEmpty()
            && select.having() == null
            && select.items().stream()
                .allMatch(
                    item ->
                        item instanceof Query.Single single
                            && Expressions.walk(single.expression())
                                .noneMatch(Functions::isAggregate));
    return grouped(plain ? select : listed(select), List.of(), null);
  }

  Query.Body combined(Query.SetOperation operation) throws SQLException {
    boolean union = operation.operator() == Query.SetOperator.UNION;
    if (!hasLooseColumn() || (union && operation.all())) {
      return operation;
    } else if (union) {
      return grouped(listed(operation), List.of(), null);
    }
    List<Name> names = new ArrayList<>(names());
    names.add(((Expression.Reference) SIDE).last());
    Query both =
        Query.of(
            new Query.SetOperation(
                Query.SetOperator.UNION,
                true,
                marked(operation.left(), 1),
                marked(operation.right(), 2)));
    List<Expression> places = new ArrayList<>();
    if (operation.all()) {
      both = numbered(both, names);
      names.add(Name.exact("rowhold_place"));
      places.add(Expression.Reference.to(ROWS, names.get(names.size() - 1)));
    }
    Typed side = new Typed(SIDE, DataType.INTEGER);
    Expression last = Typed.call("max", DataType.INTEGER, List.of(side)).expression();
    Expression kept =
        operation.operator() == Query.SetOperator.EXCEPT
            ? new Expression.Binary(Operator.EQUAL, last, Typed.of(1).expression())
            : new Expression.Binary(
                Operator.LESS,
                Typed.call("min", DataType.INTEGER, List.of(side)).expression(),
                last);
    return grouped(
        Query.Select.of(items(), List.of(new Source.Derived(both, ROWS, names)), null),
        places,
        kept);
  }

  /** The same rows from a SELECT that names each column. */
  Query.Select listed(Query.Body body) {
    List<Query.Item> items = items();
    if (body instanceof Query.Select select
        && select.items().stream().allMatch(Query.Single.class::isInstance)) {
      for (int i = 0; i < items.size(); i++) {
        // A literal is repeated, since in a derived table it has become text.
        if (((Query.Single) select.items().get(i)).expression() instanceof Expression.Literal) {
          items.set(i, select.items().get(i));
        }
      }
    }
    return Query.Select.of(items, List.of(new Source.Derived(Query.of(body), ROWS, names())), null);
  }

  private boolean hasLooseColumn() {
    return shape.complete() && IntStream.range(0, shape.fields().size()).anyMatch(this::isLoose);
  }

  private Query.Select grouped(
      Query.Select rows, List<Expression> moreKeys, @Nullable Expression having) {
    List<Query.Item> items = new ArrayList<>();
    List<Expression> keys = new ArrayList<>(moreKeys);
    for (Query.Item item : rows.items()) {
      Query.Single single = (Query.Single) item;
      Typed value = value(items.size(), single.expression());
      boolean constant =
          value.expression() instanceof Expression.Literal
              || value.expression() instanceof Expression.Parameter
              || Correlation.isOuter(value.expression(), Correlation.tablesOf(rows.from()));
      boolean loose = !constant && Cases.isLoose(value, mode);
      items.add(
          loose
              ? single.withValue(Groups.anyOf(having == null ? value : ofFirstSide(value)))
              : single);
      if (!constant) {
        keys.add(loose ? Cases.key(value, mode) : Typed.of(items.size()).expression());
      }
    }
    return new Query.Select(keys.isEmpty(), items, rows.from(), rows.where(), keys, having);
  }

  private static Typed ofFirstSide(Typed value) {
    return new Typed(
        new Expression.Case(
            SIDE, List.of(new Expression.When(Typed.of(1).expression(), value.expression())), null),
        value.type());
  }

  /** An operand, with a last column that tells it from the other. */
  private Query.Select marked(Query.Body operand, int side) {
    Query.Select select = operand instanceof Query.Select own ? own : listed(operand);
    List<Query.Item> items = new ArrayList<>(select.items());
    items.add(Query.Single.of(Typed.of(side).expression()));
    return new Query.Select(
        select.distinct(), items, select.from(), select.where(), select.groupBy(), select.having());
  }

  /** For ALL, the nth copy of a row on one side meets the nth on the other. */
  private Query numbered(Query both, List<Name> names) {
    List<Expression> keys = new ArrayList<>(List.of(SIDE));
    IntStream.range(0, shape.fields().size())
        .forEach(i -> keys.add(Cases.key(value(i, column(i)), mode)));
    List<Query.Item> items = new ArrayList<>();
    names.forEach(name -> items.add(Query.Single.of(Expression.Reference.to(ROWS, name))));
    items.add(Query.Single.of(Expression.Aggregate.rowNumber(keys)));
    return Query.of(
        Query.Select.of(items, List.of(new Source.Derived(both, ROWS, List.copyOf(names))), null));
  }

  private List<Query.Item> items() {
    List<Query.Item> items = new ArrayList<>();
    for (Relation.Field field : shape.fields()) {
      items.add(
          new Query.Single(
              column(items.size()), field.nameless() ? null : field.name(), field.name().text()));
    }
    return items;
  }

  private List<Name> names() {
    return IntStream.range(0, shape.fields().size()).mapToObj(i -> column(i).last()).toList();
  }

  private static Expression.Reference column(int index) {
    return Expression.Reference.to(ROWS, Name.exact("rowhold_" + index));
  }
}
