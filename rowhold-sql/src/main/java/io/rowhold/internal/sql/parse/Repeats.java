package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** Guards the forms that are built by writing one operand several times. */
final class Repeats {
  /** Nested, such forms would double the tree at each level. */
  private static final int MOST_NODES = 20_000;

  private Repeats() {}

  /** The operand, if it gives the same value each time and is of modest size. */
  static Expression repeatable(Expression operand, Token at) {
    int[] nodes = {0};
    for (Expression node :
        Nodes.find(operand, Expression.class, part -> ++nodes[0] <= MOST_NODES)) {
      if (node instanceof Expression.NextValue
          || (node instanceof Expression.Call call
              && Set.of("random", "rand", "nextval").contains(call.function().name().folded()))) {
        throw Refusal.unsupported(
            at,
            "a draw or a random number in this form, which would compute it twice. Compute it in a derived table or a variable");
      }
    }
    if (nodes[0] > MOST_NODES) {
      throw Refusal.overLimit(
          SqlToken.position(at),
          "this form repeats an operand that is too large. Compute it in a derived table");
    }
    return operand;
  }
}
