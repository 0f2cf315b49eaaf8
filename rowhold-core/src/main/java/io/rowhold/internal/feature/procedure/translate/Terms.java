package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.support.value.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Small bound expressions and assignments over slots. */
final class Terms {
  static final Expression NULL = new Expression.Literal(null, DataType.UNKNOWN);
  static final Expression FALSE = new Expression.Literal(false, DataType.BOOLEAN);
  static final Expression TRUE = new Expression.Literal(true, DataType.BOOLEAN);

  private Terms() {}

  static Expression literal(Object value) {
    return new Expression.Literal(value, Values.typeOf(value));
  }

  /** The value fits the slot as it is. */
  static Action set(Slot slot, @Nullable Object value) {
    return value == null
        ? new Action.Let(slot, NULL, DataType.UNKNOWN)
        : new Action.Let(slot, new Expression.Literal(value, slot.type()), slot.type());
  }

  static Action copy(Slot from, Slot to) {
    return new Action.Let(to, from.value(), from.type());
  }

  static List<Action> copy(List<Slot> from, List<Slot> to) {
    return IntStream.range(0, to.size()).mapToObj(i -> copy(from.get(i), to.get(i))).toList();
  }

  static Action add(Slot sum, Expression amount) {
    return new Action.Let(
        sum, new Expression.Binary(Operator.ADD, sum.value(), amount), sum.type());
  }

  static Expression is(Slot slot, Object value) {
    return compare(slot, Operator.EQUAL, literal(value));
  }

  static Expression compare(Slot slot, Operator operator, Expression other) {
    return new Expression.Binary(operator, slot.value(), other);
  }

  static Expression and(Expression... conditions) {
    return Expression.And.of(List.of(conditions));
  }

  static Expression choose(Expression condition, Expression ifTrue, Expression otherwise) {
    return new Expression.Case(null, List.of(new Expression.When(condition, ifTrue)), otherwise);
  }

  /**
   * Never NULL. Values of the engine's own types may have no equality, and are compared as text.
   */
  static Expression same(Slot left, Slot right) {
    UnaryOperator<Expression> comparable =
        value ->
            left.type().kind() == DataType.Kind.OTHER
                ? new Expression.Cast(value, DataType.TEXT)
                : value;
    Expression one = comparable.apply(left.value());
    Expression other = comparable.apply(right.value());
    return choose(
        new Expression.Binary(Operator.EQUAL, one, other),
        TRUE,
        and(new Expression.IsNull(one), new Expression.IsNull(other)));
  }

  /** True of NULL too. Control characters don't count as ASCII. */
  static Expression isAscii(Slot text) {
    Expression rest =
        Expression.Operation.of(Primitive.LTRIM, text.value(), literal(characters(' ', '~')));
    return new Expression.Or(
        List.of(
            new Expression.IsNull(text.value()),
            new Expression.Binary(Operator.EQUAL, rest, literal(""))));
  }

  /** The same in every locale. */
  static Expression asciiCapitals(Slot text) {
    return Expression.Operation.of(
        Primitive.TRANSLATE,
        text.value(),
        literal(characters('a', 'z')),
        literal(characters('A', 'Z')));
  }

  private static String characters(char first, char last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  static Action when(Expression condition, Action... actions) {
    return new Action.When(condition, List.of(actions));
  }
}
