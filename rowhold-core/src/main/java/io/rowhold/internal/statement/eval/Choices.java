package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.support.value.Conversions;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CASE, COALESCE, NULLIF, LEAST and GREATEST. */
final class Choices {
  private Choices() {}

  /** There is one more alternative than there are tests. */
  static Computation firstTrue(List<Computation> tests, List<Computation> alternatives)
      throws NotExact {
    List<Computation> results = ofOneKind(alternatives);
    return new Computation(
        results.get(0).kind(),
        (row, parameters) -> {
          int chosen = 0;
          while (chosen < tests.size()
              && !Boolean.TRUE.equals(tests.get(chosen).compute(row, parameters))) {
            chosen++;
          }
          return results.get(chosen).compute(row, parameters);
        });
  }

  static Computation firstNotNull(List<Computation> given) throws NotExact {
    List<Computation> alternatives = ofOneKind(given);
    return new Computation(
        alternatives.get(0).kind(),
        (row, parameters) -> {
          for (Computation alternative : alternatives) {
            Object value = alternative.compute(row, parameters);
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }

  /** LEAST or GREATEST, where no value is NULL and all decimals have one scale. */
  static Computation extreme(Operator beats, List<Computation> given) throws NotExact {
    List<Computation> alternatives = ofOneKind(given);
    Kind kind = alternatives.get(0).kind();
    NotExact.unless(
        kind == Kind.INTEGER || kind == Kind.BIGINT || kind == Kind.DECIMAL || kind == Kind.DATE);
    Computation isBetter =
        Logic.compare(
            beats,
            new Computation(kind, (pair, none) -> pair[0]),
            new Computation(kind, (pair, none) -> pair[1]));
    return new Computation(
        kind,
        (row, parameters) -> {
          @Nullable Object[] pair = new Object[2];
          for (Computation alternative : alternatives) {
            pair[0] = alternative.compute(row, parameters);
            Unsure.unless(
                pair[0] != null
                    && !(pair[0] instanceof BigDecimal one
                        && pair[1] instanceof BigDecimal other
                        && one.scale() != other.scale()));
            pair[1] =
                pair[1] == null || Boolean.TRUE.equals(isBetter.compute(pair, pair))
                    ? pair[0]
                    : pair[1];
          }
          return pair[1];
        });
  }

  /** With operands of two kinds, the engines give the result different ones. */
  static Computation nullIf(Computation value, Computation other) throws NotExact {
    NotExact.unless(value.kind() == other.kind());
    return firstTrue(
        List.of(Logic.compare(Operator.EQUAL, value, other)), List.of(Computation.NULL, value));
  }

  /** The alternatives, each widened to the kind of the whole. */
  private static List<Computation> ofOneKind(List<Computation> alternatives) throws NotExact {
    List<Computation> typed =
        alternatives.stream().filter(alternative -> !alternative.isAlwaysNull()).toList();
    Kind kind =
        typed.stream().map(Computation::kind).reduce(Arithmetic::wider).orElseThrow(NotExact::new);
    boolean numbers = typed.stream().allMatch(Computation::isExactNumber);
    NotExact.unless(
        numbers
            || (kind != Kind.OTHER
                && typed.stream().allMatch(alternative -> alternative.kind() == kind)));
    DataType type = DataType.of(kind);
    return alternatives.stream()
        .map(
            alternative ->
                alternative.kind() == kind
                    ? alternative
                    : alternative.map(kind, value -> Conversions.convert(value, type)))
        .toList();
  }
}
