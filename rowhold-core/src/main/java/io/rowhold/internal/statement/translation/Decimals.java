package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Set;
import java.util.stream.Stream;

/** The types of exact results, and their rounding. */
public final class Decimals {
  /** Of a quotient or an average, outside Teradata's rules. */
  static final int USUAL_SCALE = 16;

  /** Those of Teradata's longest decimal, which is also what its MaxDecimal is taken to be. */
  public static final int TERADATA_DIGITS = 38;

  private static final int MOST_DIGITS = 200;

  /** A quotient is worked out this far past its last place, to tell a half from a little more. */
  private static final int SPARE_PLACES = 20;

  private Decimals() {}

  /** The type that holds the values of both of two types of number. */
  public static DataType wider(DataType left, DataType right) {
    DataType kind =
        DataType.of(left.kind().compareTo(right.kind()) > 0 ? left.kind() : right.kind());
    if (kind.kind() == DataType.Kind.REAL && left.kind() != right.kind()) {
      return DataType.DOUBLE;
    } else if (kind.kind() != DataType.Kind.DECIMAL || !hasScale(left) || !hasScale(right)) {
      return kind;
    }
    return of(
        Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
  }

  /** Of any operator but a decimal's division. */
  static DataType result(Operator operator, DataType left, DataType right, SessionMode mode) {
    DataType wider = wider(left, right);
    if (!wider.isBounded()) {
      return wider;
    }
    DataType exact =
        operator == Operator.MULTIPLY
            ? of(wholeDigits(left) + wholeDigits(right), left.scale() + right.scale())
            : of(wholeDigits(wider) + 1, wider.scale());
    boolean longest = left.isInteger() || right.isInteger() || operator == Operator.MODULO;
    return longest || exact.size() > TERADATA_DIGITS ? inMode(exact, mode, left, right) : exact;
  }

  /** Where Teradata has the operands' types, a result that may grow has its most digits. */
  static DataType inMode(DataType exact, SessionMode mode, DataType... operands) {
    return mode == SessionMode.TERADATA
            && exact.isBounded()
            && exact.scale() <= TERADATA_DIGITS
            && Stream.of(operands).allMatch(type -> type.size() <= TERADATA_DIGITS)
        ? DataType.decimal(TERADATA_DIGITS, exact.scale())
        : exact;
  }

  static Typed quotient(Typed left, Typed right, SessionMode mode) {
    boolean teradata =
        mode == SessionMode.TERADATA
            && Stream.of(left, right)
                .allMatch(side -> hasScale(side.type()) && !side.has(Traits.Trait.NUMBER));
    int scale =
        Math.max(Math.max(left.type().scale(), right.type().scale()), teradata ? 0 : USUAL_SCALE);
    int whole =
        hasScale(left.type()) && hasScale(right.type())
            ? wholeDigits(left.type()) + right.type().scale() + 1
            : MOST_DIGITS - scale;
    DataType type = of(whole, scale);
    Typed cut =
        Typed.apply(
            Primitive.QUOTIENT, left, right, Typed.of(scale + (teradata ? SPARE_PLACES : 1)));
    return withPlaces(cut, scale, teradata ? Primitive.HALF_EVEN : Primitive.ROUND)
        .as(teradata ? inMode(type, mode, left.type(), right.type()) : type);
  }

  /** A decimal with no more places than these, in one of the three ways to lose them. */
  static Typed withPlaces(Typed value, int scale, Primitive way) {
    if (value.type().isBounded() && value.type().scale() <= scale) {
      return value;
    } else if (value.constant() instanceof BigDecimal literal && scale >= 0) {
      return Typed.of(
          literal.setScale(
              scale,
              way == Primitive.TRUNC
                  ? RoundingMode.DOWN
                  : way == Primitive.ROUND ? RoundingMode.HALF_UP : RoundingMode.HALF_EVEN));
    }
    // PostgreSQL computes the operand of HALF_EVEN twice.
    boolean once =
        way == Primitive.HALF_EVEN
            && (scale < 0
                || !Nodes.functions(value.expression()).stream().allMatch(Decimals::isSteady));
    return Typed.apply(once ? Primitive.ROUND : way, value, Typed.of(scale));
  }

  static DataType of(int wholeDigits, int scale) {
    return wholeDigits + scale > MOST_DIGITS
        ? DataType.DECIMAL
        : DataType.decimal(Math.max(1, wholeDigits + scale), scale);
  }

  static int wholeDigits(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> Math.max(0, type.size() - type.scale());
    };
  }

  private static boolean isSteady(QualifiedName function) {
    return !Set.of("random", "nextval").contains(function.name().folded());
  }

  private static boolean hasScale(DataType type) {
    return type.isInteger() || (type.isBounded() && type.scale() >= 0);
  }
}
