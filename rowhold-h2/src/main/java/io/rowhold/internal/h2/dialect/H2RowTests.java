package io.rowhold.internal.h2.dialect;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Aggregates;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes IN, ANY, ALL and EXISTS. For rows, H2 calls a test unknown if either side has a NULL,
 * although another column may decide it. So where H2 says that, the rows are compared one by one.
 */
final class H2RowTests {
  private static final Name CANDIDATES = Name.exact("rowhold_candidates");
  private static final Expression TRUE = new Expression.Literal(true, DataType.BOOLEAN);

  private H2RowTests() {}

  /**
   * A condition for which unknown is as good as false. Its plain tests of rows stay H2's own, and
   * one that lets NULL match NULL gets a form that can use an index.
   */
  static @Nullable Expression filter(@Nullable Expression condition) {
    if (condition instanceof Expression.And all) {
      return new Expression.And(
          all.operands().stream().map(each -> requireNonNull(filter(each))).toList());
    } else if (condition instanceof Expression.Quantified test
        && test.operand() instanceof Expression.Row
        && test.operator() == Operator.EQUAL
        && !test.all()) {
      return new Expression.Opaque(
          List.of("", " IN ", ""), List.of(test.operand(), new Expression.Subquery(test.query())));
    }
    return condition instanceof Expression.Or either
            && either.operands().get(0) instanceof Expression.Binary equal
            && either.equals(Expression.equalOrBothNull(equal.left(), equal.right()))
        ? new Expression.Not(
            new Expression.Binary(Operator.DISTINCT_FROM, equal.left(), equal.right()))
        : condition;
  }

  /** Returns false, having written nothing, for any other expression. */
  static boolean write(Expression test, SqlWriter out) {
    if (test instanceof Expression.InList in
        && in.operand() instanceof Expression.Row row
        && in.values().stream()
            .allMatch(
                value ->
                    value instanceof Expression.Row other
                        && other.items().size() == row.items().size())) {
      out.expression(byFields(row, in.values().stream().map(Expression.Row.class::cast).toList()));
    } else if (test instanceof Expression.Quantified each
        && each.operand() instanceof Expression.Row row) {
      if (Expressions.walk(row).anyMatch(Aggregates::isOfWindow)) {
        out.refuse(
            "On the embedded engine a row with a window function can't be compared with a subquery beside a *. List the columns.");
      }
      out.text("COALESCE(").standard(each).text(", ");
      out.standard(
              new Expression.Quantified(TRUE, Operator.EQUAL, each.all(), comparisons(row, each)))
          .text(")");
    } else if (test instanceof Expression.Exists) {
      // H2 reads no operator after it, and drops its parentheses in a view or a derived table.
      out.text("CASE WHEN ").standard(test).text(" THEN TRUE ELSE FALSE END");
    } else if (test instanceof Expression.Quantified each
        && each.all()
        && each.operator() == Operator.EQUAL) {
      // H2 would look the values up in an index, and so find no row for none.
      out.text("NOT ")
          .standard(
              new Expression.Quantified(each.operand(), Operator.NOT_EQUAL, false, each.query()));
    } else if (test instanceof Expression.Quantified each
        && H2SetOperations.isLimited(new Query.Nested(each.query()))) {
      withLimit(each, out);
    } else {
      return false;
    }
    return true;
  }

  /**
   * Whether a test in the tree will have columns of those outer tables in the select list of a
   * subquery with groups or windows.
   */
  static boolean putsRowAmongGroups(List<Object> tree, Set<Name> outer) {
    return Nodes.find(tree, Expression.Quantified.class).stream()
        .anyMatch(
            test ->
                test.operand() instanceof Expression.Row row
                    && !Collections.disjoint(Correlation.outerTables(row), outer)
                    && !Correlation.outerTables(test.query()).isEmpty()
                    && H2Filters.hasGatheringOperand(test.query()));
  }

  /**
   * With a limit, H2 leaves equal values in, and fails on them if an index has several columns. A
   * derived table loses them, and a call hides the test from the index.
   */
  private static void withLimit(Expression.Quantified test, SqlWriter out) {
    if (Correlation.outerTables(test.query()).isEmpty()) {
      out.standard(
          new Expression.Quantified(
              test.operand(),
              test.operator(),
              test.all(),
              Query.of(H2SetOperations.asDerived(test.query()))));
    } else {
      out.text("COALESCE(").standard(test).text(", NULL)");
    }
  }

  /** The comparison of the row with each of the subquery's. */
  private static Query comparisons(Expression.Row row, Expression.Quantified test) {
    Query.Select rows = inPlace(row, test.query());
    if (rows == null) {
      List<Name> columns =
          IntStream.range(0, row.items().size()).mapToObj(i -> Name.exact("rowhold_" + i)).toList();
      rows =
          Query.Select.of(
              columns.stream()
                  .<Query.Item>map(
                      column -> Query.Single.of(Expression.Reference.to(CANDIDATES, column)))
                  .toList(),
              List.of(new Source.Derived(test.query(), CANDIDATES, columns)),
              null);
    }
    Expression candidate =
        new Expression.Row(
            rows.items().stream().map(item -> ((Query.Single) item).expression()).toList());
    List<Query.Item> items =
        List.of(Query.Single.of(new Expression.Binary(test.operator(), row, candidate)));
    return Query.of(
        new Query.Select(false, items, rows.from(), rows.where(), rows.groupBy(), rows.having()));
  }

  /** A correlated query can't be a derived table, but its select list may take the row. */
  private static Query.@Nullable Select inPlace(Expression.Row row, Query query) {
    return query.body() instanceof Query.Select select
            && query.equals(Query.of(select))
            && !Correlation.outerTables(query).isEmpty()
            && select.items().stream().allMatch(Query.Single.class::isInstance)
            && select.groupBy().stream().noneMatch(Expression.Literal.class::isInstance)
            && Nodes.find(row, Expression.Reference.class).stream()
                .allMatch(name -> name.path().size() > 1)
            && Collections.disjoint(
                Correlation.outerTables(row), Correlation.tablesOf(select.from()))
        ? select
        : null;
  }

  /** The list for each field changes no answer, and lets H2 use an index. */
  private static Expression byFields(Expression.Row row, List<Expression.Row> values) {
    List<Expression> tests = new ArrayList<>();
    for (Expression field : row.items()) {
      tests.add(
          new Expression.InList(
              field, values.stream().map(value -> value.items().get(tests.size())).toList()));
    }
    tests.add(new Expression.Or(values.stream().map(value -> equal(row, value)).toList()));
    return new Expression.And(tests);
  }

  private static Expression equal(Expression.Row one, Expression.Row other) {
    return Expression.And.of(
        IntStream.range(0, one.items().size())
            .<Expression>mapToObj(
                i ->
                    new Expression.Binary(Operator.EQUAL, one.items().get(i), other.items().get(i)))
            .toList());
  }
}
