package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Aggregates;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * Binds LIKE ANY and LIKE ALL of a query. It asks whether any or all of the tests are true, so that
 * a NULL counts as in a list.
 */
record PatternQueries(Binding binding, Scope scope, ExpressionBinder binder) {
  private static final Name PATTERN = Name.exact("rowhold_pattern");

  static boolean isTest(Expression.Opaque form) {
    return form.operands().size() > 1
        && Set.of(" LIKE ANY ", " LIKE ALL ", " NOT LIKE ANY ", " NOT LIKE ALL ")
            .contains(form.text().get(1));
  }

  Typed test(Expression.Opaque form) throws SQLException {
    Typed text = binder.bind(form.operands().get(0));
    QueryBinder.Result patterns =
        new QueryBinder(binding)
            .bind(((Expression.Subquery) form.operands().get(1)).query(), scope, List.of());
    List<Relation.Field> columns = patterns.shape().fields();
    if (columns.size() > 1) {
      throw Condition.SYNTAX_ERROR.error("The query after LIKE must give one column, of patterns.");
    } else if (Expressions.walk(text.expression())
        .anyMatch(node -> Aggregates.isOfGroup(node) || Aggregates.isOfWindow(node))) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: an aggregate before LIKE with a query. Compute it in a derived table.");
    }
    Expression column = Expression.Reference.to(PATTERN, PATTERN);
    Expression like =
        Cases.like(
                new Typed(scope.qualified(text.expression()), text.type(), text.traits()),
                columns.isEmpty()
                    ? new Typed(column, DataType.UNKNOWN)
                    : new Typed(column, columns.get(0).type(), columns.get(0).traits()),
                form.operands().size() > 2 ? binder.bind(form.operands().get(2)) : null,
                binding.mode())
            .expression();
    String words = form.text().get(1);
    Query tests =
        Query.of(
            Query.Select.of(
                List.of(Query.Single.of(words.contains("NOT") ? new Expression.Not(like) : like)),
                List.of(new Source.Derived(patterns.query(), PATTERN, List.of(PATTERN))),
                null));
    return Typed.condition(
        new Expression.Quantified(
            new Expression.Literal(true, DataType.BOOLEAN),
            Operator.EQUAL,
            words.contains("ALL"),
            tests));
  }
}
