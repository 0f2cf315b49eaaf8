package io.rowhold.internal.sql.render;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.And;
import io.rowhold.internal.sql.tree.Expression.Between;
import io.rowhold.internal.sql.tree.Expression.Binary;
import io.rowhold.internal.sql.tree.Expression.Case;
import io.rowhold.internal.sql.tree.Expression.Default;
import io.rowhold.internal.sql.tree.Expression.Exists;
import io.rowhold.internal.sql.tree.Expression.HostVariable;
import io.rowhold.internal.sql.tree.Expression.InList;
import io.rowhold.internal.sql.tree.Expression.IsNull;
import io.rowhold.internal.sql.tree.Expression.Like;
import io.rowhold.internal.sql.tree.Expression.Literal;
import io.rowhold.internal.sql.tree.Expression.Negate;
import io.rowhold.internal.sql.tree.Expression.Not;
import io.rowhold.internal.sql.tree.Expression.Opaque;
import io.rowhold.internal.sql.tree.Expression.Or;
import io.rowhold.internal.sql.tree.Expression.Parameter;
import io.rowhold.internal.sql.tree.Expression.Placeholder;
import io.rowhold.internal.sql.tree.Expression.Quantified;
import io.rowhold.internal.sql.tree.Expression.Reference;
import io.rowhold.internal.sql.tree.Expression.Row;
import io.rowhold.internal.sql.tree.Expression.Subquery;
import io.rowhold.internal.sql.tree.Operator;

/** Writes one expression node in standard SQL, without parentheses around it. */
final class ExpressionWriter {
  private ExpressionWriter() {}

  /** Whether the node needs parentheses to be an operand. */
  static boolean isCompound(Expression node) {
    return node instanceof Binary
        || node instanceof Negate
        || node instanceof Not
        || node instanceof And
        || node instanceof Or
        || node instanceof IsNull
        || node instanceof Between
        || node instanceof InList
        || node instanceof Like
        || node instanceof Quantified
        || node instanceof Opaque
        || (node instanceof Literal literal && LiteralWriter.isNegative(literal));
  }

  static void write(Expression node, SqlWriter out) {
    if (node instanceof Literal e) {
      LiteralWriter.write(e, out);
    } else if (node instanceof Reference e) {
      out.list(e.path(), ".", out::name);
    } else if (node instanceof Parameter e) {
      out.parameter(e);
    } else if (node instanceof HostVariable e) {
      out.text(":").list(e.path(), ".", out::name);
    } else if (node instanceof Placeholder) {
      out.text("?");
    } else if (node instanceof Default) {
      out.text("DEFAULT");
    } else if (node instanceof Negate e) {
      out.text("-").expression(e.operand());
    } else if (node instanceof Binary e) {
      binary(e, out);
    } else if (node instanceof Case e) {
      out.text("CASE").clause(" ", e.operand());
      e.branches()
          .forEach(when -> out.clause(" WHEN ", when.test()).clause(" THEN ", when.result()));
      out.clause(" ELSE ", e.otherwise()).text(" END");
    } else if (node instanceof Row e) {
      out.text(e.items().size() == 1 ? "ROW(" : "(").bareList(e.items()).text(")");
    } else if (node instanceof Subquery e) {
      out.text("(").query(e.query()).text(")");
    } else if (node instanceof Opaque e) {
      out.interleave(e.text(), e.operands());
    } else if (!CallWriter.write(node, out)) {
      predicate(node, out);
    }
  }

  private static void binary(Binary node, SqlWriter out) {
    if (node.left() instanceof Binary left && chains(left.operator(), node.operator())) {
      out.chained(left);
    } else {
      out.expression(node.left());
    }
    out.text(" " + node.operator().sql() + " ").expression(node.right());
  }

  private static boolean chains(Operator left, Operator right) {
    return (left == right && !left.isComparison()) || (isAdditive(left) && isAdditive(right));
  }

  private static boolean isAdditive(Operator operator) {
    return operator == Operator.ADD || operator == Operator.SUBTRACT;
  }

  private static void predicate(Expression node, SqlWriter out) {
    if (node instanceof Not e) {
      out.text("NOT ").expression(e.operand());
    } else if (node instanceof And e) {
      out.list(e.operands(), " AND ", out::expression);
    } else if (node instanceof Or e) {
      out.list(e.operands(), " OR ", out::expression);
    } else if (node instanceof IsNull e) {
      out.expression(e.operand()).text(" IS NULL");
    } else if (node instanceof Between e) {
      out.expression(e.operand()).text(" BETWEEN ").expression(e.low());
      out.text(" AND ").expression(e.high());
    } else if (node instanceof InList e) {
      out.expression(e.operand()).text(" IN (").bareList(e.values()).text(")");
    } else if (node instanceof Like e) {
      out.expression(e.operand()).text(" LIKE ").expression(e.pattern());
      if (e.escape() != null) {
        out.text(" ESCAPE ").expression(e.escape());
      }
    } else if (node instanceof Exists e) {
      out.text("EXISTS (").query(e.query()).text(")");
    } else {
      quantified((Quantified) node, out);
    }
  }

  private static void quantified(Quantified node, SqlWriter out) {
    out.expression(node.operand());
    if (node.operator() == Operator.EQUAL && !node.all()) {
      out.text(" IN (");
    } else {
      out.text(" " + node.operator().sql() + (node.all() ? " ALL (" : " ANY ("));
    }
    out.table(node.query()).text(")");
  }
}
