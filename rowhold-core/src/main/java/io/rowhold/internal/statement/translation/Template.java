package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Primitive;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Standard SQL with holes: {@code :a} is the first operand, {@code :b} the second, and so on. A
 * function with the name of a primitive is that primitive.
 */
final class Template {
  /** Templates are constants, so there are few. */
  private static final Map<String, Expression> PARSED = new ConcurrentHashMap<>();

  private Template() {}

  static Typed fill(String sql, DataType type, Typed... operands) throws SQLException {
    Expression tree = PARSED.get(sql);
    if (tree == null) {
      tree = withPrimitives(Parser.expression(sql));
      PARSED.put(sql, tree);
    }
    Object filled =
        Nodes.rewrite(
            tree,
            node ->
                node instanceof Expression.HostVariable hole
                    ? operands[hole.path().get(0).folded().charAt(0) - 'a'].expression()
                    : null);
    return new Typed((Expression) filled, type);
  }

  private static Expression withPrimitives(Expression written) throws SQLException {
    Expression node = Expressions.mapOperands(written, Template::withPrimitives);
    for (Primitive primitive : Primitive.values()) {
      if (node instanceof Expression.Call call
          && call.function().name().folded().equalsIgnoreCase(primitive.name())) {
        return new Expression.Operation(primitive, call.arguments(), primitive.usualType());
      }
    }
    return node;
  }

  static Typed text(String sql, Typed... operands) throws SQLException {
    return fill(sql, DataType.TEXT, operands);
  }

  static Typed integer(String sql, Typed... operands) throws SQLException {
    return fill(sql, DataType.INTEGER, operands);
  }
}
