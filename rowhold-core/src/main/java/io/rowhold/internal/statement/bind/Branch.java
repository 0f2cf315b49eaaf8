package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conditions under which a part of CASE or COALESCE is evaluated. A number is drawn before its
 * statement runs, and would leave a gap if its branch were then not taken.
 *
 * @param outer null for the part that is always evaluated
 */
record Branch(@Nullable Branch outer, Expression condition) {
  private static final Expression TRUE = new Expression.Literal(true, DataType.BOOLEAN);
  static final Branch ALWAYS = new Branch(null, TRUE);

  Branch when(Expression test) {
    return new Branch(this, test);
  }

  /** The rest of a CASE, after a test that was false or unknown. */
  Branch unless(Expression test) {
    Expression.When passed =
        new Expression.When(test, new Expression.Literal(false, DataType.BOOLEAN));
    return when(new Expression.Case(null, List.of(passed), TRUE));
  }

  /** The condition of a draw, or null if there is none. */
  @Nullable Expression conditionFor(QualifiedName counter) throws SQLException {
    List<Expression> all = new ArrayList<>();
    for (Branch branch = this; branch.outer != null; branch = branch.outer) {
      all.add(0, branch.condition);
    }
    if (all.stream().flatMap(Expressions::walk).anyMatch(Expression.Reference.class::isInstance)) {
      throw counter.mark(
          Condition.NOT_SUPPORTED.error(
              "Whether to draw from "
                  + counter
                  + " can't depend on a column here. Fetch the column, and test the variable."));
    }
    return all.isEmpty() ? null : Expression.And.of(all);
  }
}
