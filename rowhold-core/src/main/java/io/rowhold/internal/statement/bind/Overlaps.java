package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns OVERLAPS into the comparisons by which standard SQL defines it. */
final class Overlaps {
  /** Its start is the earlier of its ends, or the one that is known. */
  private record Period(Expression start, Expression end) {}

  private Overlaps() {}

  static Expression comparisons(
      Expression.Binary test, ExpressionBinder binder, PredicateBinder predicates)
      throws SQLException {
    List<Typed> ends = new ArrayList<>();
    for (Expression side : List.of(test.left(), test.right())) {
      List<Expression> written = ((Expression.Row) side).items();
      Typed second = binder.bind(written.get(1));
      ends.add(binder.bind(written.get(0)));
      ends.add(
          second.type().otherName().toUpperCase(Locale.ROOT).startsWith("INTERVAL")
              ? binder.bind(new Expression.Binary(Operator.ADD, written.get(0), written.get(1)))
              : second);
    }
    List<Expression> values = predicates.comparable(ends);
    Period one = period(values.get(0), values.get(1));
    Period other = period(values.get(2), values.get(3));
    Expression together =
        new Expression.And(
            List.of(
                new Expression.Binary(Operator.EQUAL, one.start(), other.start()),
                new Expression.Or(
                    List.of(
                        new Expression.Binary(Operator.NOT_EQUAL, one.end(), other.end()),
                        new Expression.Binary(Operator.EQUAL, one.end(), other.end())))));
    return new Expression.Or(List.of(startsWithin(one, other), startsWithin(other, one), together));
  }

  private static Period period(Expression first, Expression second) {
    Expression swapped =
        new Expression.Or(
            List.of(
                new Expression.IsNull(first), new Expression.Binary(Operator.LESS, second, first)));
    return new Period(
        new Expression.Case(null, List.of(new Expression.When(swapped, second)), first),
        new Expression.Case(null, List.of(new Expression.When(swapped, first)), second));
  }

  private static Expression startsWithin(Period later, Period earlier) {
    Expression beforeEnd =
        new Expression.Or(
            List.of(
                new Expression.Binary(Operator.LESS, later.start(), earlier.end()),
                new Expression.Binary(Operator.LESS, later.end(), earlier.end())));
    return new Expression.And(
        List.of(
            new Expression.Binary(Operator.GREATER, later.start(), earlier.start()), beforeEnd));
  }
}
