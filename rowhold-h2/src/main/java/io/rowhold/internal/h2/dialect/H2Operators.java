package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Primitive;
import java.util.List;

/** Writes or refuses the syntax that both engines read, but with different meanings. */
final class H2Operators {
  private H2Operators() {}

  /** Returns false, having written nothing, if H2 can be left the form. */
  static boolean write(Expression.Opaque form, SqlWriter out) {
    List<Expression> operands = form.operands();
    if (operands.size() < 2) {
      return false;
    }
    String operator =
        (form.text().get(0).isEmpty() ? form.text().get(1) : form.text().get(0)).strip();
    switch (operator) {
      case "ILIKE" ->
          out.expression(
              Expression.Operation.of(
                  Primitive.LIKE_PATTERN,
                  Expression.Operation.of(Primitive.LOWER, operands.get(0)),
                  Expression.Operation.of(Primitive.LOWER, operands.get(1)),
                  operands.size() > 2 ? operands.get(2) : literal("\\")));
      case "~", "~*", "!~", "!~*" -> {
        Expression match =
            Expression.Operation.of(
                Primitive.REGEXP_LIKE,
                operands.get(0),
                operands.get(1),
                literal(operator.endsWith("*") ? "i" : "c"));
        out.expression(operator.startsWith("!") ? new Expression.Not(match) : match);
      }
      case "AT TIME ZONE" ->
          out.refuse(
              "On the embedded engine AT TIME ZONE takes a date or a timestamp, and a zone's name or an interval of hours. Cast them so.");
      case "SUBSTRING(" ->
          out.refuse(
              "On the embedded engine SUBSTRING takes a number as its start. For a pattern, use REGEXP_SUBSTR.");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static Expression literal(String text) {
    return new Expression.Literal(text, DataType.TEXT);
  }
}
