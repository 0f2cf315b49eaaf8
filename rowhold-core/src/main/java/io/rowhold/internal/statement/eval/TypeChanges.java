package io.rowhold.internal.statement.eval;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.support.primitive.MomentPrimitives;
import io.rowhold.internal.support.primitive.Primitives;
import io.rowhold.internal.support.value.Conversions;
import java.time.LocalDateTime;
import java.util.function.Predicate;

/** The casts that binding leaves to an engine, since they lose nothing or have one way to. */
final class TypeChanges {
  private TypeChanges() {}

  static Computation of(Computation operand, DataType type, boolean mayBeUnsure) throws NotExact {
    DataType from = DataType.of(operand.kind());
    boolean widens = from.isNumber() && type.kind() == Kind.DOUBLE;
    if ((from.isExactNumber() && type.isExactNumber())
        || widens
        || operand.isAlwaysNull()
        || (type.equals(from) && !type.isText())) {
      return converted(operand, type);
    } else if (type.isText() && (from.isText() || from.isInteger())) {
      return text(Operations.unpadded(operand), type);
    }
    NotExact.unless(mayBeUnsure);
    if (from.isText() && type.isExactNumber()) {
      return usual(Operations.unpadded(operand), type, text -> isNumeral((String) text, type));
    }
    boolean local = from.kind() == Kind.DATE || from.kind() == Kind.TIMESTAMP;
    NotExact.unless(
        (local && (type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP))
            || (from.kind() == Kind.DATE && type.equals(DataType.TEXT)));
    // Rounding is the business of a primitive.
    return usual(
        operand,
        type,
        moment ->
            Operations.isUsual(moment)
                && !(moment instanceof LocalDateTime timestamp
                    && type.isBounded()
                    && !MomentPrimitives.cut(timestamp, type.size()).equals(timestamp)));
  }

  private static Computation converted(Computation operand, DataType type) {
    return operand.map(type.kind(), value -> Conversions.convert(value, type));
  }

  private static Computation text(Computation operand, DataType type) throws NotExact {
    NotExact.unless(type.isBounded() || type.kind() == Kind.VARCHAR);
    return converted(
        type.isBounded()
            ? operand.map(
                Kind.VARCHAR,
                text -> requireNonNull(Primitives.apply(Primitive.LEFT, text, type.size())))
            : operand,
        type);
  }

  private static Computation usual(Computation operand, DataType type, Predicate<Object> test) {
    return operand.map(
        type.kind(),
        value -> {
          Unsure.unless(test.test(value));
          return Conversions.convert(value, type);
        });
  }

  /** Only digits, or for a decimal also a sign and a point. */
  private static boolean isNumeral(String text, DataType type) {
    String others = type.isInteger() ? "" : "-.";
    return !text.isEmpty()
        && text.chars().allMatch(each -> (each >= '0' && each <= '9') || others.indexOf(each) >= 0);
  }
}
