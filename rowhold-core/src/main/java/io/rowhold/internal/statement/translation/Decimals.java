package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;

/** The types of exact results. The engines agree on the scale of all but a quotient. */
public final class Decimals {
  /** Of a quotient or an average, outside Teradata's rules. */
  static final int USUAL_SCALE = 16;

  private static final int MOST_DIGITS = 100;

  private Decimals() {}

  /** The type that holds the values of both of two types of number. */
  public static DataType wider(DataType left, DataType right) {
    DataType kind =
        DataType.of(left.kind().compareTo(right.kind()) > 0 ? left.kind() : right.kind());
    if (kind.kind() != DataType.Kind.DECIMAL || !hasScale(left) || !hasScale(right)) {
      return kind;
    }
    return of(
        Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
  }

  static DataType result(Operator operator, DataType left, DataType right) {
    DataType wider = wider(left, right);
    if (!wider.isBounded()) {
      return wider;
    }
    return operator == Operator.MULTIPLY
        ? of(wholeDigits(left) + wholeDigits(right), left.scale() + right.scale())
        : of(wholeDigits(wider) + 1, wider.scale());
  }

  /** The dividend gets more places than are kept, so that each engine rounds the same digits. */
  static Typed quotient(Typed left, Typed right, SessionMode mode) throws SQLException {
    int scale = Math.max(left.type().scale(), right.type().scale());
    if (mode != SessionMode.TERADATA || !hasScale(left.type()) || !hasScale(right.type())) {
      scale = Math.max(scale, USUAL_SCALE);
    }
    Typed exact =
        Template.fill(
            ":a / :b",
            DataType.DECIMAL,
            left.cast(DataType.decimal(MOST_DIGITS + scale, scale + 20)),
            right);
    return (mode == SessionMode.TERADATA && scale < USUAL_SCALE ? halfToEven(exact, scale) : exact)
        .cast(DataType.decimal(MOST_DIGITS / 2 + scale, scale));
  }

  /**
   * Rounds a decimal as Teradata does. The engines round a half away from zero. Any other value
   * stays as it is.
   */
  static Typed halfToEven(Typed value, int scale) throws SQLException {
    if (value.constant() instanceof BigDecimal literal && literal.scale() > scale) {
      return new Typed(
          new Expression.Literal(literal.setScale(scale, RoundingMode.HALF_EVEN), value.type()),
          value.type());
    }
    // The value is computed twice.
    boolean random =
        Nodes.functions(value.expression()).stream()
            .anyMatch(function -> function.name().folded().equals("random"));
    if (!value.is(DataType.Kind.DECIMAL)
        || (value.type().isBounded() && value.type().scale() <= scale)
        || scale < 0
        || random) {
      return value;
    }
    return Template.fill(
        "(FLOOR(:a * :b + 0.25) + CEILING(:a * :b - 0.25)) * :c",
        DataType.DECIMAL,
        value,
        literal(new BigDecimal("0.5").movePointRight(scale)),
        literal(BigDecimal.ONE.movePointLeft(scale)));
  }

  private static Typed literal(BigDecimal number) {
    DataType type = DataType.decimal(Math.max(number.precision(), number.scale()), number.scale());
    return new Typed(new Expression.Literal(number, type), type);
  }

  static DataType of(int wholeDigits, int scale) {
    return wholeDigits + scale > 2 * MOST_DIGITS
        ? DataType.DECIMAL
        : DataType.decimal(Math.max(1, wholeDigits + scale), scale);
  }

  static int wholeDigits(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> type.size() - type.scale();
    };
  }

  private static boolean hasScale(DataType type) {
    return type.isInteger() || (type.isBounded() && type.scale() >= 0);
  }
}
