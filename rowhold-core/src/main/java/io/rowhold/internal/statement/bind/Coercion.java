package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.translation.Casts;
import io.rowhold.internal.statement.translation.Decimals;
import io.rowhold.internal.statement.translation.Texts;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The implicit conversions: text gives way to whatever it is compared with, added to or stored in.
 */
final class Coercion {
  private static final int LONGEST_NUMERAL = 10;

  private final Usage usage;

  Coercion(Usage usage) {
    this.usage = usage;
  }

  /** Operands that are compared with each other. */
  List<Typed> align(List<Typed> operands) throws SQLException {
    DataType leading =
        operands.stream()
            .map(Typed::type)
            .filter(Coercion::takesText)
            .findFirst()
            .orElse(DataType.UNKNOWN);
    boolean dates = operands.stream().anyMatch(operand -> operand.is(DataType.Kind.DATE));
    List<Typed> aligned = new ArrayList<>();
    for (Typed operand : inOneZone(operands)) {
      aligned.add(
          dates && operand.type().isInteger()
              ? Casts.numberAsDate(operand)
              : comparableWith(operand, leading));
    }
    return aligned;
  }

  /**
   * The results of CASE or COALESCE, in one type. Beside a number, text that isn't plainly one
   * makes all of them text.
   */
  List<Typed> unify(List<Typed> alternatives) throws SQLException {
    boolean text =
        alternatives.stream().anyMatch(value -> value.type().isText() && !isNumeral(value));
    boolean mixed =
        alternatives.stream().anyMatch(value -> value.type().isText())
            && alternatives.stream().anyMatch(value -> value.type().isNumber());
    DataType moment =
        alternatives.stream()
            .map(Typed::type)
            .filter(DataType::isDateOrTime)
            .findFirst()
            .orElse(null);
    List<Typed> unified = new ArrayList<>();
    for (Typed value : inOneZone(alternatives)) {
      if (mixed && text) {
        unified.add(Texts.unpadded(value));
      } else if (mixed && value.constant() instanceof String numeral) {
        unified.add(Typed.of(Integer.parseInt(numeral)));
      } else {
        unified.add(
            moment != null && value.type().isText()
                ? value.cast(DataType.of(moment.kind()))
                : value);
      }
    }
    // One engine would keep the scale of whichever is chosen.
    DataType type = common(unified);
    boolean scaled = type.kind() == DataType.Kind.DECIMAL && type.isBounded();
    unified.replaceAll(
        value ->
            !value.isNull()
                    && ((scaled && value.type().scale() != type.scale())
                        || (type.kind() == DataType.Kind.DOUBLE && !value.is(DataType.Kind.DOUBLE)))
                ? value.cast(type)
                : value);
    return unified;
  }

  private static boolean isNumeral(Typed value) {
    return value.constant() instanceof String text
        && !text.isEmpty()
        && text.length() < LONGEST_NUMERAL
        && text.chars().allMatch(each -> each >= '0' && each <= '9')
        && (text.length() == 1 || text.charAt(0) != '0');
  }

  /** An operand of arithmetic whose other operand has this type. */
  Typed calculableWith(Typed operand, DataType other) {
    if (other.isNumber() && isNumeral(operand)) {
      return Typed.of(Integer.parseInt(String.valueOf(operand.constant())));
    }
    Typed number = other.isNumber() ? convert(operand, DataType.DECIMAL) : operand;
    return other.isNumber() && number.type().isText() ? number.cast(DataType.DECIMAL) : number;
  }

  /** A value that is stored in, or used as, this type. The engine rounds it and checks its size. */
  Typed convert(Typed value, DataType type) {
    // Both engines read a quoted literal as whatever is wanted.
    if (!value.type().isText()
        || !takesText(type)
        || value.expression() instanceof Expression.Literal) {
      return zoned(value, type);
    }
    return value.expression() instanceof Expression.Parameter parameter
        ? usage.add(new Input.Converted(parameter.index(), type))
        : new Typed(new Expression.Cast(value.expression(), type), type);
  }

  /**
   * A program may have given its TIMESTAMP on the clock of another zone, which the engine can't
   * know.
   */
  Typed zoned(Typed value, DataType wanted) {
    return wanted.kind() == DataType.Kind.TIMESTAMP_WITH_ZONE
            && value.is(DataType.Kind.TIMESTAMP)
            && value.expression() instanceof Expression.Parameter parameter
            && usage.inputs().get(parameter.index()) instanceof Input.FromVariable from
            && from.name() instanceof Expression.Placeholder
        ? usage.add(new Input.Moment(from.name(), DataType.of(wanted.kind())))
        : value;
  }

  private List<Typed> inOneZone(List<Typed> values) {
    return values.stream()
        .filter(value -> value.is(DataType.Kind.TIMESTAMP_WITH_ZONE))
        .findAny()
        .map(leader -> values.stream().map(value -> zoned(value, leader.type())).toList())
        .orElse(values);
  }

  /** The type of a value that is one of these. */
  static DataType common(List<Typed> alternatives) {
    return alternatives.stream()
        .filter(
            value ->
                !(value.expression() instanceof Expression.Literal literal
                    && literal.value() == null))
        .map(Typed::type)
        .reduce(Coercion::wider)
        .orElse(DataType.UNKNOWN);
  }

  private static boolean hasDay(DataType type) {
    return type.isDateOrTime() && type.kind() != DataType.Kind.TIME;
  }

  static DataType wider(DataType left, DataType right) {
    if (left.equals(right)) {
      return left;
    }
    if (left.isNumber() && right.isNumber()) {
      return Decimals.wider(left, right);
    } else if (left.isDateOrTime() && left.kind() == right.kind()) {
      return DataType.of(left.kind());
    } else if (hasDay(left) && hasDay(right)) {
      return DataType.of(left.kind().compareTo(right.kind()) > 0 ? left.kind() : right.kind());
    }
    return left.isText() && right.isText() ? DataType.TEXT : DataType.UNKNOWN;
  }

  /** Text is never rounded to fit the other side, which would make unequal values equal. */
  private Typed comparableWith(Typed operand, DataType other) {
    if (other.isInteger()) {
      // A decimal would keep the engine from using an index on the integer.
      return operand.expression() instanceof Expression.Parameter parameter
              && operand.type().isText()
          ? new Typed(new Expression.Cast(parameter, DataType.BIGINT), DataType.BIGINT)
          : convert(operand, DataType.DECIMAL);
    }
    return convert(
        operand, other.kind() == DataType.Kind.OTHER ? other : DataType.of(other.kind()));
  }

  private static boolean takesText(DataType type) {
    return !type.isText() && type.kind() != DataType.Kind.UNKNOWN;
  }
}
