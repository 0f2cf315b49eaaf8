package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.statement.translation.Typed;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the type of a CASE whose value an engine works out in advance. H2 puts the one branch that
 * constant tests leave in its place, and takes a CASE for text if each result is then NULL.
 */
final class TypedChoices {
  /** What an engine may know of a value before it reads a row. */
  private enum Known {
    NOTHING,
    A_VALUE,
    PERHAPS_NULL
  }

  private TypedChoices() {}

  /** The expression is a CASE. */
  static Typed keepingType(Typed chosen) {
    DataType type = chosen.type();
    if (!(type.isNumber()
        || type.isDateOrTime()
        || type.isInterval()
        || chosen.is(DataType.Kind.BOOLEAN)
        || chosen.is(DataType.Kind.BINARY))) {
      return chosen;
    }
    Expression.Case choice = (Expression.Case) chosen.expression();
    List<Expression.When> branches =
        choice.branches().stream()
            .map(when -> new Expression.When(when.test(), typed(when.result(), type)))
            .toList();
    Expression otherwise = typed(choice.otherwise(), type);
    Expression kept = new Expression.Case(choice.operand(), branches, otherwise);
    boolean mayAllBeNull =
        Stream.concat(branches.stream().map(Expression.When::result), Stream.of(otherwise))
            .allMatch(result -> inAdvance(result) == Known.PERHAPS_NULL);
    return new Typed(mayAllBeNull ? new Expression.Cast(kept, type) : kept, type, chosen.traits());
  }

  private static Expression typed(@Nullable Expression result, DataType type) {
    if (result != null && !(result instanceof Expression.Literal none && none.value() == null)) {
      return result;
    }
    // H2 has no cast of its own to a decimal of any size.
    return new Expression.Cast(
        new Expression.Literal(null, DataType.UNKNOWN),
        type.equals(DataType.DECIMAL) ? DataType.decimal(1, 0) : type);
  }

  private static Known inAdvance(Expression node) {
    if (node instanceof Expression.Literal literal) {
      return literal.value() == null ? Known.PERHAPS_NULL : Known.A_VALUE;
    } else if (node instanceof Expression.Cast cast) {
      return inAdvance(cast.operand());
    } else if (varies(node)) {
      return Known.NOTHING;
    }
    List<Known> parts = deciding(node).stream().map(TypedChoices::inAdvance).toList();
    return parts.contains(Known.NOTHING)
            && !parts.contains(Known.PERHAPS_NULL)
            && !(isSettledByOne(node) && parts.contains(Known.A_VALUE))
        ? Known.NOTHING
        : Known.PERHAPS_NULL;
  }

  private static boolean varies(Expression node) {
    return node instanceof Expression.Reference
        || node instanceof Expression.Parameter
        || node instanceof Expression.Aggregate
        || node instanceof Expression.Subquery
        || node instanceof Expression.NextValue;
  }

  private static boolean isSettledByOne(Expression node) {
    return node instanceof Expression.And || node instanceof Expression.Or;
  }

  /** The operands that an engine must know in advance to work the value out. */
  private static List<Expression> deciding(Expression node) {
    if (node instanceof Expression.Case choice) {
      return List.of(Objects.requireNonNullElse(choice.operand(), choice.branches().get(0).test()));
    }
    return node instanceof Expression.Call call
            && call.function().name().folded().equals("coalesce")
        ? call.arguments().subList(0, 1)
        : Expressions.children(node);
  }
}
