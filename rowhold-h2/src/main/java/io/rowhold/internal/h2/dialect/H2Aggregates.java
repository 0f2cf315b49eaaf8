package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;

/** Writes the aggregates that H2 has, but not wherever they may stand. */
final class H2Aggregates {
  private H2Aggregates() {}

  /** Returns false, having written nothing, for any other expression. */
  static boolean write(Expression node, SqlWriter out) {
    Expression.Aggregate call =
        node instanceof Expression.Call plain
            ? new Expression.Aggregate(
                plain.function(), false, false, plain.arguments(), List.of(), null, null)
            : node instanceof Expression.Aggregate aggregate ? aggregate : null;
    if (call == null || call.function().schema() != null || call.arguments().size() != 1) {
      return false;
    }
    String name = call.function().name().folded();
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
      write(call, "max", call.arguments().get(0), out);
    } else {
      return false;
    }
    return true;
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
