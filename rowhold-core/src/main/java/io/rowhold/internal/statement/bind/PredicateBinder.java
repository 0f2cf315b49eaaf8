package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds comparisons: it converts their operands, and decides whether case counts. */
final class PredicateBinder {
  private static final Name ROWS = Name.exact("rowhold_compared");

  private final Binding binding;
  private final Scope scope;
  private final ExpressionBinder binder;
  private final Coercion coercion;

  PredicateBinder(Binding binding, Scope scope, ExpressionBinder binder) {
    this.binding = binding;
    this.scope = scope;
    this.binder = binder;
    coercion = new Coercion(binding);
  }

  /** Null if the node compares nothing. */
  @Nullable Typed bind(Expression node) throws SQLException {
    if (node instanceof Expression.Binary binary && binary.operator().isComparison()) {
      if (binary.operator() == Operator.OVERLAPS) {
        return Typed.condition(Overlaps.comparisons(binary, binder, this));
      } else if (binary.left() instanceof Expression.Row row
          && binary.right() instanceof Expression.Subquery subquery) {
        return withRowOf(subquery, row, binary.operator());
      } else if (binary.right() instanceof Expression.Row row
          && binary.left() instanceof Expression.Subquery subquery) {
        return withRowOf(subquery, row, mirrored(binary.operator()));
      } else if (binary.left() instanceof Expression.Row) {
        List<Expression> sides = bindComparable(List.of(binary.left(), binary.right()));
        return Typed.condition(
            new Expression.Binary(binary.operator(), sides.get(0), sides.get(1)));
      }
      return indexed(binary.operator(), binder.bind(binary.left()), binder.bind(binary.right()));
    } else if (node instanceof Expression.Between between) {
      return between(
          binder.bind(between.operand()), binder.bind(between.low()), binder.bind(between.high()));
    } else if (node instanceof Expression.InList in) {
      List<Expression> parts =
          bindComparable(Stream.concat(Stream.of(in.operand()), in.values().stream()).toList());
      return Typed.condition(new Expression.InList(parts.get(0), parts.subList(1, parts.size())));
    } else if (node instanceof Expression.Like like) {
      return Cases.like(
          binder.bind(like.operand()),
          binder.bind(like.pattern()),
          like.escape() == null ? null : binder.bind(like.escape()),
          binding.mode());
    }
    if (node instanceof Expression.Opaque form && SimilarPatterns.isTest(form)) {
      return SimilarPatterns.test(form, binder.bindAll(form.operands()), binding.mode());
    } else if (node instanceof Expression.Opaque form && PatternQueries.isTest(form)) {
      return new PatternQueries(binding, scope, binder).test(form);
    } else if (node instanceof Expression.Exists exists) {
      return Typed.condition(new Expression.Exists(binder.query(withoutDistinct(exists.query()))));
    }
    return node instanceof Expression.Quantified test
        ? Typed.condition(quantified(test, withoutDistinct(test.query())))
        : null;
  }

  /** Compares a row with the one row of a subquery. */
  private Typed withRowOf(Expression.Subquery subquery, Expression.Row row, Operator operator)
      throws SQLException {
    Expression.Quantified sides =
        quantified(
            new Expression.Quantified(row, operator, false, subquery.query()), subquery.query());
    return Typed.condition(
        new Expression.Binary(operator, sides.operand(), new Expression.Subquery(sides.query())));
  }

  private static Operator mirrored(Operator operator) {
    return switch (operator) {
      case LESS -> Operator.GREATER;
      case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
      case GREATER -> Operator.LESS;
      case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
      default -> operator;
    };
  }

  Typed compare(Operator operator, Typed left, Typed right) throws SQLException {
    List<Expression> sides = comparable(List.of(left, right));
    return Typed.condition(new Expression.Binary(operator, sides.get(0), sides.get(1)));
  }

  /** Rows are compared column by column. */
  private List<Expression> bindComparable(List<Expression> operands) throws SQLException {
    if (!(operands.get(0) instanceof Expression.Row first)
        || !operands.stream()
            .allMatch(
                each ->
                    each instanceof Expression.Row row
                        && row.items().size() == first.items().size())) {
      return comparable(binder.bindAll(operands));
    }
    List<List<Expression>> columns = new ArrayList<>();
    while (columns.size() < first.items().size()) {
      columns.add(
          bindComparable(
              operands.stream()
                  .map(row -> ((Expression.Row) row).items().get(columns.size()))
                  .toList()));
    }
    return IntStream.range(0, operands.size())
        .<Expression>mapToObj(
            i -> new Expression.Row(columns.stream().map(column -> column.get(i)).toList()))
        .toList();
  }

  private Typed indexed(Operator operator, Typed left, Typed right) throws SQLException {
    List<Expression> tests =
        new ArrayList<>(IndexedTests.impliedBy(operator, left, right, binding.mode()));
    tests.addAll(IndexedTests.impliedBy(mirrored(operator), right, left, binding.mode()));
    tests.add(compare(operator, left, right).expression());
    return Typed.condition(Expression.And.of(tests));
  }

  private Typed between(Typed value, Typed low, Typed high) throws SQLException {
    List<Expression> tests =
        new ArrayList<>(
            IndexedTests.impliedBy(Operator.GREATER_OR_EQUAL, value, low, binding.mode()));
    tests.addAll(IndexedTests.impliedBy(Operator.LESS_OR_EQUAL, value, high, binding.mode()));
    List<Expression> parts = comparable(List.of(value, low, high));
    tests.add(new Expression.Between(parts.get(0), parts.get(1), parts.get(2)));
    return Typed.condition(Expression.And.of(tests));
  }

  List<Expression> comparable(List<Typed> operands) throws SQLException {
    return Typed.expressions(Cases.comparable(coercion.align(operands), binding.mode()));
  }

  private Expression.Quantified quantified(Expression.Quantified test, Query rows)
      throws SQLException {
    List<Typed> operands =
        binder.bindAll(
            test.operand() instanceof Expression.Row row ? row.items() : List.of(test.operand()));
    QueryBinder.Result result = new QueryBinder(binding).bind(rows, scope, List.of());
    List<Expression> left = new ArrayList<>(Typed.expressions(operands));
    Query query = result.query();
    if (result.shape().complete() && result.shape().fields().size() == operands.size()) {
      Query.Select select = plainSelect(query, operands.size());
      List<Query.Item> items = new ArrayList<>();
      boolean changed = false;
      for (int i = 0; i < operands.size(); i++) {
        Relation.Field field = result.shape().fields().get(i);
        Expression item = ((Query.Single) select.items().get(i)).expression();
        Typed value = new Typed(item, field.type(), field.traits());
        // In a select list NULL or a quoted literal no longer takes the type that is wanted.
        boolean bare = value.constant() instanceof String && !operands.get(i).type().isText();
        DataType wanted = operands.get(i).type();
        Typed typed =
            value.isNull() && Coercion.takesText(wanted)
                ? value.cast(wanted)
                : bare ? value.cast(DataType.TEXT) : value;
        List<Expression> sides = comparable(List.of(operands.get(i), typed));
        boolean widens = sides.get(1).equals(item) && isCoarser(operands.get(i), value);
        left.set(
            i,
            widens
                ? new Expression.Cast(sides.get(0), DataType.of(value.type().kind()))
                : sides.get(0));
        items.add(Query.Single.of(sides.get(1)));
        changed |= !sides.get(1).equals(item);
      }
      query =
          changed
              ? Query.of(
                  new Query.Select(
                      false,
                      items,
                      select.from(),
                      select.where(),
                      groupKeys(select),
                      select.having()))
              : query;
    }
    Expression operand =
        test.operand() instanceof Expression.Row
            ? scope.qualified(new Expression.Row(left))
            : left.get(0);
    return new Expression.Quantified(operand, test.operator(), test.all(), query);
  }

  /** One engine would look a key up once for each moment that falls on it, and repeat its rows. */
  private static boolean isCoarser(Typed key, Typed moment) {
    DataType both = Coercion.wider(key.type(), moment.type());
    return both.isDateOrTime() && !key.is(both.kind());
  }

  /** Duplicates make no difference to a test, unless the rows are counted. */
  private static Query withoutDistinct(Query query) {
    return query.equals(Query.of(query.body())) ? Query.of(withoutDistinct(query.body())) : query;
  }

  private static Query.Body withoutDistinct(Query.Body body) {
    if (body instanceof Query.SetOperation union && union.operator() == Query.SetOperator.UNION) {
      return new Query.SetOperation(
          union.operator(), true, withoutDistinct(union.left()), withoutDistinct(union.right()));
    }
    return body instanceof Query.Select select
        ? new Query.Select(
            false, select.items(), select.from(), select.where(), select.groupBy(), select.having())
        : body;
  }

  /** The same rows from a SELECT whose items can be changed with no other effect. */
  private static Query.Select plainSelect(Query query, int width) {
    if (query.body() instanceof Query.Select select
        && query.equals(Query.of(select))
        && !select.distinct()
        && select.items().stream().allMatch(Query.Single.class::isInstance)
        && groupKeys(select).stream()
            .allMatch(
                key ->
                    !(key instanceof Expression.Literal)
                        && Nodes.find(key, Expression.Parameter.class).isEmpty())) {
      return select;
    }
    List<Name> names = IntStream.range(0, width).mapToObj(i -> Name.exact("rowhold_" + i)).toList();
    List<Query.Item> items =
        names.stream()
            .<Query.Item>map(name -> Query.Single.of(Expression.Reference.to(ROWS, name)))
            .toList();
    return Query.Select.of(items, List.of(new Source.Derived(query, ROWS, names)), null);
  }

  /** With each position replaced by its item. */
  private static List<Expression> groupKeys(Query.Select select) {
    return select.groupBy().stream()
        .map(
            key ->
                key instanceof Expression.Literal literal
                        && literal.value() instanceof Integer place
                        && place > 0
                        && place <= select.items().size()
                    ? ((Query.Single) select.items().get(place - 1)).expression()
                    : key)
        .toList();
  }
}
