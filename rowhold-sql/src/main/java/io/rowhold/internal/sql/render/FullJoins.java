package io.rowhold.internal.sql.render;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a FULL JOIN for an engine that can't run it. Binding gives each one a SELECT of its own,
 * which only lists the columns.
 */
public final class FullJoins {
  private static final Expression NULL = new Expression.Literal(null, DataType.UNKNOWN);

  private FullJoins() {}

  /** Null if the SELECT is of another form. */
  public static Source.@Nullable Join of(Query.Select select) {
    return select.from().size() == 1
            && select.from().get(0) instanceof Source.Join join
            && join.kind() == Source.JoinKind.FULL
            && select.items().get(0) instanceof Query.Single first
            && column(0).equals(first.alias())
        ? join
        : null;
  }

  /** The name of a column of that SELECT. */
  public static Name column(int place) {
    return Name.exact("rowhold_full_" + place);
  }

  /** The LEFT JOIN, and then the right rows that match none. */
  public static Query.Body split(Query.Select select, Source.Join join) {
    Source left =
        new Source.Join(
            Source.JoinKind.LEFT, false, join.left(), join.right(), join.on(), List.of());
    Set<Name> absent = Correlation.tablesOf(List.of(join.left()));
    Query matches =
        Query.of(
            Query.Select.of(List.of(new Query.Star(List.of())), List.of(join.left()), join.on()));
    return new Query.SetOperation(
        Query.SetOperator.UNION,
        true,
        Query.Select.of(select.items(), List.of(left), null),
        Query.Select.of(
            Correlation.rewrite(
                select.items(), (node, place) -> place.isColumnOf(absent, node) ? NULL : null),
            List.of(join.right()),
            new Expression.Not(new Expression.Exists(matches))));
  }

  /** Whether ON requires a value of one side to equal one of the other. */
  public static boolean hasEquality(Source.Join join) {
    Set<Name> left = Correlation.tablesOf(List.of(join.left()));
    Set<Name> right = Correlation.tablesOf(List.of(join.right()));
    Expression on = requireNonNull(join.on());
    return (on instanceof Expression.And all ? all.operands() : List.of(on))
        .stream()
            .anyMatch(
                test ->
                    test instanceof Expression.Binary equal
                        && equal.operator() == Operator.EQUAL
                        && ((isOf(left, equal.left()) && isOf(right, equal.right()))
                            || (isOf(right, equal.left()) && isOf(left, equal.right()))));
  }

  private static boolean isOf(Set<Name> side, Expression value) {
    Set<Name> named = Correlation.outerTables(value);
    return !named.isEmpty() && side.containsAll(named) && Nodes.find(value, Query.class).isEmpty();
  }
}
