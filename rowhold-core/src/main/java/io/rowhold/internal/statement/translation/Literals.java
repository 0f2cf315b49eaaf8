package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.support.value.ValueText;
import io.rowhold.internal.support.value.Values;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The types of constants. */
public final class Literals {
  private Literals() {}

  /** To Teradata a text has its own length, and an integer the narrowest type that holds it. */
  public static Typed typed(Expression.Literal literal, SessionMode mode) {
    Typed value = new Typed(literal, literal.type());
    if (mode != SessionMode.TERADATA) {
      return value;
    } else if (literal.value() instanceof String text && value.type().equals(DataType.TEXT)) {
      return value.as(DataType.TEXT.sized(text.codePointCount(0, text.length())));
    }
    return literal.value() instanceof Integer || literal.value() instanceof Long
        ? value.with(NumberText.ofLiteral(((Number) literal.value()).longValue()))
        : value;
  }

  /** A number that text stands for, in the type that its literal would have. */
  static Typed number(BigDecimal given) {
    BigDecimal number = given.setScale(Math.max(0, given.scale()));
    if (number.scale() > 0 || number.unscaledValue().bitLength() >= Long.SIZE) {
      return Typed.of(number);
    }
    return number.unscaledValue().bitLength() < Integer.SIZE
        ? Typed.of(number.intValue())
        : of(number.longValue());
  }

  static Typed of(Object value) {
    DataType type = Values.typeOf(value);
    return new Typed(new Expression.Literal(value, type), type);
  }

  /**
   * What a literal's text stands for. Null leaves it to the statement to fail, if it gets there.
   */
  static @Nullable Object read(String text, DataType type) {
    try {
      Object value = ValueText.read(text, type);
      return value instanceof BigDecimal number
              && Math.abs((long) number.scale()) > Limits.NUMBER_DIGITS
          ? null
          : value;
    } catch (SQLException notInUsualForm) {
      return null;
    }
  }
}
