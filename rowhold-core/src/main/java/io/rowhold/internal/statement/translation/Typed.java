package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound expression and its type, which is UNKNOWN where only the engine can tell. */
public record Typed(Expression expression, DataType type, Traits traits) {
  public Typed(Expression expression, DataType type) {
    this(expression, type, Traits.NONE);
  }

  public static Typed condition(Expression expression) {
    return new Typed(expression, DataType.BOOLEAN);
  }

  public static List<Expression> expressions(List<Typed> items) {
    return items.stream().map(Typed::expression).toList();
  }

  public static Typed of(String text) {
    return new Typed(new Expression.Literal(text, DataType.TEXT), DataType.TEXT);
  }

  public static Typed of(int number) {
    return new Typed(new Expression.Literal(number, DataType.INTEGER), DataType.INTEGER);
  }

  public static Typed of(BigDecimal number) {
    DataType type = DataType.decimal(Math.max(number.precision(), number.scale()), number.scale());
    return new Typed(new Expression.Literal(number, type), type);
  }

  public static Typed apply(Primitive primitive, Typed... operands) {
    return apply(primitive, primitive.usualType(), operands);
  }

  public static Typed apply(Primitive primitive, DataType type, Typed... operands) {
    return new Typed(
        new Expression.Operation(primitive, expressions(List.of(operands)), type), type);
  }

  public static Typed call(String function, DataType type, List<Typed> arguments) {
    return new Typed(
        new Expression.Call(new QualifiedName(null, Name.exact(function)), expressions(arguments)),
        type);
  }

  /** The value of a literal, or null. */
  public @Nullable Object constant() {
    return expression instanceof Expression.Literal literal ? literal.value() : null;
  }

  public boolean isNull() {
    return expression instanceof Expression.Literal literal && literal.value() == null;
  }

  public boolean is(DataType.Kind kind) {
    return type.kind() == kind;
  }

  /** The engine's own cast. */
  public Typed cast(DataType wanted) {
    return new Typed(new Expression.Cast(expression, wanted), wanted);
  }

  /** The same value, with a closer type that it is known to have. */
  public Typed as(DataType known) {
    return new Typed(expression, known, traits);
  }

  public boolean has(Traits.Trait trait) {
    return traits.has(trait);
  }

  public Typed with(Traits newTraits) {
    return new Typed(expression, type, newTraits);
  }
}
