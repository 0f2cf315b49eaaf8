package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Arithmetic and concatenation. */
public final class Operators {
  private Operators() {}

  /** One engine joins an integer to text by itself, and so does the evaluator. */
  public static Typed concatenate(Typed left, Typed right) throws SQLException {
    Typed first = left.type().intervalFields().isEmpty() ? left : Intervals.print(left);
    Typed second = right.type().intervalFields().isEmpty() ? right : Intervals.print(right);
    if (first.is(DataType.Kind.OTHER) || second.is(DataType.Kind.OTHER)) {
      return plain(Operator.CONCATENATE, first, second, DataType.UNKNOWN);
    }
    first = isPlainInteger(first) && second.type().isText() ? first : Texts.of(first);
    second = isPlainInteger(second) && first.type().isText() ? second : Texts.of(second);
    boolean text = first.type().isText() || second.type().isText();
    return plain(Operator.CONCATENATE, first, second, text ? DataType.TEXT : DataType.UNKNOWN)
        .with(Cases.common(List.of(left, right)));
  }

  public static Typed arithmetic(Operator operator, Typed left, Typed right, SessionMode mode)
      throws SQLException {
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    if (left.type().isDateOrTime() && additive) {
      return shift(operator, left, right);
    } else if (right.type().isDateOrTime() && operator == Operator.ADD) {
      return shift(operator, right, left);
    } else if (right.is(DataType.Kind.DATE) && left.type().isText() && additive) {
      return shift(operator, left.cast(DataType.DATE), right);
    } else if (left.is(DataType.Kind.DATE) && right.type().isNumber()) {
      return numbers(operator, Casts.dateAsNumber(left), right, mode);
    } else if (left.type().isNumber() && right.type().isNumber()) {
      return numbers(operator, left, right, mode);
    }
    boolean scales =
        operator == Operator.MULTIPLY && (left.type().isNumber() || right.type().isNumber());
    DataType other = left.type().isNumber() ? right.type() : left.type();
    return plain(
        operator,
        left,
        right,
        scales && !other.intervalFields().isEmpty() ? other : DataType.UNKNOWN);
  }

  private static Typed numbers(Operator operator, Typed left, Typed right, SessionMode mode)
      throws SQLException {
    DataType type = Decimals.result(operator, left.type(), right.type());
    if (type.kind() == DataType.Kind.SMALLINT) {
      return plain(operator, left.cast(DataType.INTEGER), right, DataType.INTEGER);
    } else if (operator == Operator.DIVIDE && type.kind() == DataType.Kind.DECIMAL) {
      return Decimals.quotient(left, right, mode);
    } else if (operator == Operator.MODULO && type.isExactNumber()) {
      // One engine gives a remainder the divisor's type, and rounds it to that.
      return plain(operator, left, right.type().equals(type) ? right : right.cast(type), type);
    } else if (type.isExactNumber()) {
      return plain(operator, left, right, type);
    } else if (operator == Operator.MODULO) {
      return plain(
              operator, left.cast(DataType.DECIMAL), right.cast(DataType.DECIMAL), DataType.DECIMAL)
          .cast(DataType.DOUBLE);
    }
    // One engine would reckon a float and a decimal in decimal.
    return plain(operator, asDouble(left), asDouble(right), DataType.DOUBLE);
  }

  static Typed asDouble(Typed number) {
    return number.is(DataType.Kind.DOUBLE) ? number : number.cast(DataType.DOUBLE);
  }

  private static Typed shift(Operator operator, Typed moment, Typed amount) throws SQLException {
    boolean date = moment.is(DataType.Kind.DATE);
    List<String> fields = amount.type().intervalFields();
    if (date && amount.type().isNumber()) {
      Typed days =
          amount.is(DataType.Kind.INTEGER) ? amount : Casts.cast(amount, DataType.INTEGER, true);
      return plain(operator, moment, days, DataType.DATE);
    } else if (date
        && operator == Operator.SUBTRACT
        && (amount.is(DataType.Kind.DATE) || amount.type().isText())) {
      return Template.integer(
          "CAST((EXTRACT(EPOCH FROM :a) - EXTRACT(EPOCH FROM CAST(:b AS DATE))) / 86400 AS INTEGER)",
          moment,
          amount);
    } else if (fields.isEmpty()) {
      return plain(operator, moment, amount, DataType.UNKNOWN);
    } else if (!date) {
      return plain(operator, moment, amount, moment.type());
    }
    Typed shifted = plain(operator, moment.cast(DataType.TIMESTAMP), amount, DataType.TIMESTAMP);
    return Set.of("YEAR", "MONTH", "DAY").containsAll(fields)
        ? shifted.cast(DataType.DATE)
        : shifted;
  }

  private static boolean isPlainInteger(Typed value) {
    return value.type().isInteger() && !value.traits().has(Traits.Trait.FORMAT);
  }

  private static Typed plain(Operator operator, Typed left, Typed right, DataType type) {
    return new Typed(new Expression.Binary(operator, left.expression(), right.expression()), type);
  }
}
