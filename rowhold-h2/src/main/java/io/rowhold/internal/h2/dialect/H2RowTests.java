package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes NOT IN for rows. H2 calls it unknown if any row has a NULL, although another column may
 * tell the rows apart. So where H2 says that, the rows are compared one by one.
 */
final class H2RowTests {
  private static final Name CANDIDATES = Name.exact("rowhold_candidates");

  private H2RowTests() {}

  /** Returns false, having written nothing, for any other expression. */
  static boolean write(Expression test, SqlWriter out) {
    if (test instanceof Expression.Quantified each
        && each.all()
        && each.operator() == Operator.NOT_EQUAL) {
      return writeNot(
          new Expression.Not(
              new Expression.Quantified(each.operand(), Operator.EQUAL, false, each.query())),
          out);
    }
    return test instanceof Expression.Not not && writeNot(not, out);
  }

  private static boolean writeNot(Expression.Not not, SqlWriter out) {
    if (not.operand() instanceof Expression.InList in
        && in.operand() instanceof Expression.Row row) {
      List<Expression> matches = in.values().stream().map(value -> equal(row, value)).toList();
      out.text("COALESCE(").standard(not).text(", NOT ");
      out.expression(new Expression.Or(matches)).text(")");
      return true;
    }
    if (not.operand() instanceof Expression.Quantified in
        && in.operator() == Operator.EQUAL
        && !in.all()
        && in.operand() instanceof Expression.Row row) {
      out.text("COALESCE(").standard(not).text(", NULLIF(NOT ");
      out.expression(mayMatch(row, in.query())).text(", FALSE))");
      return true;
    }
    return false;
  }

  private static Expression mayMatch(Expression.Row row, Query query) {
    List<Name> columns =
        IntStream.range(0, row.items().size()).mapToObj(i -> Name.exact("rowhold_" + i)).toList();
    Expression candidate =
        new Expression.Row(
            columns.stream()
                .<Expression>map(column -> Expression.Reference.to(CANDIDATES, column))
                .toList());
    return new Expression.Exists(
        Query.of(
            Query.Select.of(
                List.of(new Query.Star(List.of())),
                List.of(new Source.Derived(query, CANDIDATES, columns)),
                new Expression.IsNull(equal(row, candidate)))));
  }

  private static Expression equal(Expression left, Expression right) {
    return new Expression.Binary(Operator.EQUAL, left, right);
  }
}
