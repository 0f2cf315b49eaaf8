package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of numbers, and the aggregates. */
final class NumberCalls {
  static final Set<String> NAMES =
      Set.of(
          "round",
          "trunc",
          "floor",
          "ceil",
          "ceiling",
          "power",
          "sqrt",
          "exp",
          "ln",
          "log",
          "mod",
          "to_number",
          "zeroifnull",
          "nullifzero");

  private static final int SUM_DIGITS = 19;

  private NumberCalls() {}

  /** Null if the arguments are not those of the function that is known by this name. */
  static @Nullable Typed translate(String name, List<Typed> given, SessionMode mode)
      throws SQLException {
    Typed first = number(given.get(0));
    return switch (name + given.size()) {
      case "zeroifnull1" ->
          Template.fill(
              "COALESCE(:a, :b)",
              first.type(),
              first,
              first.type().isNumber() ? Typed.of(0).cast(first.type()) : Typed.of(0));
      case "nullifzero1" -> Template.fill("NULLIF(:a, 0)", first.type(), first);
      case "to_number1" -> first;
      case "round1", "trunc1" -> rounded(name, first, Typed.of(0));
      case "round2", "trunc2" -> rounded(name, first, TextCalls.count(given.get(1)));
      case "floor1", "ceil1", "ceiling1" ->
          first.type().isInteger()
              ? first
              : Typed.call(name, withScale(first.type(), 0), List.of(first));
      case "sqrt1", "exp1", "ln1" ->
          Typed.call(name, DataType.DOUBLE, List.of(Operators.asDouble(first)));
      case "log1" -> Typed.call("log10", DataType.DOUBLE, List.of(Operators.asDouble(first)));
      case "power2" ->
          Typed.call(
              name,
              DataType.DOUBLE,
              List.of(Operators.asDouble(first), Operators.asDouble(given.get(1))));
      case "mod2" -> Operators.arithmetic(Operator.MODULO, first, number(given.get(1)), mode);
      case "random2" ->
          Template.integer(
              "CAST(FLOOR(RANDOM() * (CAST(:b AS BIGINT) - :a + 1)) + :a AS INTEGER)",
              TextCalls.count(first),
              TextCalls.count(given.get(1)));
      default -> null;
    };
  }

  /** The call is the aggregate with its other clauses, for any argument. */
  static Typed aggregate(String name, Typed argument, UnaryOperator<Typed> call, SessionMode mode) {
    Typed number = number(argument);
    DataType type = number.type();
    if (!type.isExactNumber()) {
      // One engine adds floats up as decimals.
      return type.isNumber()
          ? call.apply(Operators.asDouble(number)).cast(DataType.DOUBLE)
          : new Typed(call.apply(number).expression(), DataType.UNKNOWN);
    } else if (name.equals("sum")) {
      DataType total =
          type.isBounded() || type.kind() == DataType.Kind.BIGINT
              ? Decimals.of(Decimals.wholeDigits(type) + SUM_DIGITS, type.scale())
              : type;
      // The engines sum BIGINTs as decimals, which would then divide as decimals.
      return type.kind() == DataType.Kind.BIGINT
          ? call.apply(number).cast(DataType.BIGINT)
          : new Typed(call.apply(number).expression(), type.isInteger() ? DataType.BIGINT : total);
    }
    Typed average = call.apply(number.cast(DataType.decimal(100, 36)));
    return average.cast(
        type.isInteger() || mode == SessionMode.TERADATA
            ? DataType.DOUBLE
            : DataType.decimal(80, Math.max(type.scale(), Decimals.USUAL_SCALE)));
  }

  private static Typed number(Typed value) {
    return value.type().isText() ? value.cast(DataType.DECIMAL) : value;
  }

  private static @Nullable Typed rounded(String name, Typed number, Typed places) {
    if (number.is(DataType.Kind.DECIMAL)) {
      DataType type =
          places.constant() instanceof Integer scale
              ? withScale(number.type(), Math.max(0, scale))
              : DataType.DECIMAL;
      Typed result = Typed.call(name, type, List.of(number, places));
      return type.isBounded() && (name.equals("trunc") || type.scale() > number.type().scale())
          ? result.cast(type)
          : result;
    }
    // PostgreSQL takes places only for a decimal.
    return number.type().isNumber()
        ? Typed.call(name, DataType.DECIMAL, List.of(number.cast(DataType.DECIMAL), places))
            .cast(number.type())
        : null;
  }

  private static DataType withScale(DataType type, int scale) {
    return type.kind() == DataType.Kind.DECIMAL && type.isBounded()
        ? Decimals.of(Decimals.wholeDigits(type) + 1, scale)
        : type;
  }
}
