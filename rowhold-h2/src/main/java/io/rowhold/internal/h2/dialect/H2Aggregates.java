package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes the aggregates that H2 has, but not wherever they may stand. */
final class H2Aggregates {
  private static final Set<String> PASSING_OVER_NULL =
      Set.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "every",
          "bool_and",
          "bool_or",
          "string_agg",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "variance",
          "var_pop",
          "var_samp");

  private H2Aggregates() {}

  /** Returns false, having written nothing, for any other expression. */
  static boolean write(Expression node, SqlWriter out) {
    Expression.Aggregate call =
        node instanceof Expression.Call plain
            ? new Expression.Aggregate(
                plain.function(), false, false, plain.arguments(), List.of(), null, null)
            : node instanceof Expression.Aggregate aggregate ? aggregate : null;
    if (call == null || call.function().schema() != null) {
      return false;
    }
    String name = call.function().name().folded();
    if (call.filter() != null && call.window() == null && PASSING_OVER_NULL.contains(name)) {
      out.expression(unfiltered(call, call.filter()));
      return true;
    } else if (call.arguments().size() != 1) {
      return false;
    }
    if (name.equals("sum") || name.equals("avg")) {
      // H2 refuses to add up what it has worked out to be NULL, since that has no type.
      write(
          call,
          name,
          new Expression.Opaque(
              List.of("COALESCE(", ", CAST(NULL AS SMALLINT))"), call.arguments()),
          out);
    } else if (name.equals("bool_or")) {
      // H2 calls it ANY, and after an operator reads that back as a quantifier.
      write(call, "max", new Expression.Cast(call.arguments().get(0), DataType.BOOLEAN), out);
    } else {
      return false;
    }
    return true;
  }

  /**
   * H2 keeps no place for an aggregate in the groups before the first row that passes its filter,
   * and then fails to read it.
   */
  private static Expression unfiltered(Expression.Aggregate call, Expression filter) {
    List<Expression> arguments =
        new ArrayList<>(
            call.arguments().isEmpty()
                ? List.of(new Expression.Literal(1, DataType.INTEGER))
                : call.arguments());
    arguments.set(
        0, new Expression.Case(null, List.of(new Expression.When(filter, arguments.get(0))), null));
    return new Expression.Aggregate(
        call.function(), call.distinct(), false, arguments, call.orderBy(), null, null);
  }

  private static void write(
      Expression.Aggregate call, String function, Expression argument, SqlWriter out) {
    out.standard(
        new Expression.Aggregate(
            new QualifiedName(null, Name.exact(function)),
            call.distinct(),
            false,
            List.of(argument),
            call.orderBy(),
            call.filter(),
            call.window()));
  }
}
