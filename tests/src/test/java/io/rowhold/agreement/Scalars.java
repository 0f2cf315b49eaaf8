package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Values and conditions. None can fail, since SQL leaves it open on which rows an expression is
 * evaluated.
 */
final class Scalars {
  /** A value between these marks is sent as a parameter. */
  static final String PARAMETER = "`";

  private final Dice dice;
  private final Constants constants;
  private final Queries queries;
  private boolean allowsParameters;

  Scalars(Dice dice, Constants constants, Queries queries) {
    this.dice = dice;
    this.constants = constants;
    this.queries = queries;
  }

  void allowParameters() {
    allowsParameters = true;
  }

  String value(Kind kind, Sight sight) {
    return value(kind, sight, 2);
  }

  String name(Column column, Sight sight) {
    return sight.mayBeBare(column) && dice.percent(35) ? column.name() : column.qualified();
  }

  /** A column if there is one of the kind, and else a constant. */
  String plain(Kind kind, Sight sight) {
    List<Column> fitting =
        (dice.percent(20) && !sight.outer().isEmpty() ? sight.outer() : sight.own())
            .stream().filter(column -> column.kind() == kind).toList();
    return fitting.isEmpty() ? constant(kind) : name(dice.of(fitting), sight);
  }

  String constant(Kind kind) {
    if (dice.percent(5)) {
      return kind.typedNull();
    }
    String literal = constants.of(kind);
    return allowsParameters && dice.percent(15) ? PARAMETER + literal + PARAMETER : literal;
  }

  String condition(Sight sight) {
    return condition(sight, 2);
  }

  /** A comparison of a column from each list, as in most joins. */
  String link(List<Column> left, List<Column> right, Sight sight) {
    for (int tries = 0; tries < 8 && !left.isEmpty() && !right.isEmpty(); tries++) {
      Column one = dice.of(left);
      Column other = dice.of(right);
      if (one.kind() == other.kind() || (one.kind().isNumber() && other.kind().isNumber())) {
        return name(one, sight) + (dice.percent(80) ? " = " : operator()) + name(other, sight);
      }
    }
    return condition(sight, 0);
  }

  /** The kind of one of the columns in sight, mostly. */
  Kind kind(Sight sight) {
    return sight.own().isEmpty() || dice.percent(10) ? Kind.any(dice) : dice.of(sight.own()).kind();
  }

  private String value(Kind kind, Sight sight, int size) {
    Supplier<String> part = () -> value(kind, sight, size - 1);
    return dice.menu()
        .add(16, () -> plain(kind, sight))
        .add(2, () -> constant(kind))
        .addIf(
            size > 0 && kind.isNumber(),
            2,
            () -> "(" + part.get() + dice.of(" + ", " - ") + value(Kind.WHOLE, sight, 0) + ")")
        .addIf(
            size > 0 && kind.isNumber(),
            1,
            () -> "(" + part.get() + dice.of(" * 2)", " * 0)", " * -1)"))
        .addIf(size > 0, 1, () -> "COALESCE(" + part.get() + ", " + part.get() + ")")
        .addIf(
            size > 0,
            1,
            () ->
                "CASE WHEN "
                    + condition(sight, 0)
                    + " THEN "
                    + part.get()
                    + (dice.percent(60) ? " ELSE " + part.get() : "")
                    + " END")
        .addIf(size > 0 && kind == Kind.TRUTH, 6, () -> "(" + condition(sight, size - 1) + ")")
        .addIf(sight.depth() > 0, 1, () -> "(" + queries.scalar(kind, below(sight)) + ")")
        .choose();
  }

  private String condition(Sight sight, int size) {
    Supplier<String> part = () -> condition(sight, size - 1);
    Kind kind = kind(sight);
    Kind beside =
        kind.isNumber() && dice.percent(15) ? dice.of(List.of(Kind.WHOLE, Kind.DECIMAL)) : kind;
    Supplier<String> left = () -> value(kind, sight, Math.min(size, 1));
    Supplier<String> right = () -> dice.percent(55) ? constant(beside) : value(beside, sight, 0);
    boolean asks = sight.depth() > 0;
    return dice.menu()
        .add(9, () -> left.get() + operator() + right.get())
        .add(2, () -> left.get() + " IS " + not() + "NULL")
        .add(1, () -> left.get() + " IS " + not() + "DISTINCT FROM " + right.get())
        .add(1, () -> left.get() + " " + not() + "BETWEEN " + right.get() + " AND " + right.get())
        .add(
            2,
            () ->
                left.get()
                    + " "
                    + not()
                    + "IN ("
                    + some(right)
                    + (dice.percent(15) ? ", NULL)" : ")"))
        .add(1, () -> rowTest(sight))
        .add(1, () -> plain(Kind.TRUTH, sight))
        .addIf(size > 0, 4, () -> "(" + part.get() + " AND " + part.get() + ")")
        .addIf(size > 0, 4, () -> "(" + part.get() + " OR " + part.get() + ")")
        .addIf(size > 0, 2, () -> "NOT (" + part.get() + ")")
        .addIf(
            asks, 3, () -> not() + "EXISTS (" + queries.query(List.of(beside), below(sight)) + ")")
        .addIf(
            asks,
            5,
            () -> left.get() + quantifier() + queries.query(List.of(beside), below(sight)) + ")")
        .addIf(asks, 1, () -> rowTest(sight))
        .choose();
  }

  private String rowTest(Sight sight) {
    List<Kind> kinds = Stream.generate(() -> kind(sight)).limit(dice.percent(80) ? 2 : 3).toList();
    Supplier<String> row =
        () ->
            kinds.stream()
                .map(kind -> dice.percent(50) ? constant(kind) : plain(kind, sight))
                .collect(Collectors.joining(", ", "(", ")"));
    String left =
        kinds.stream().map(kind -> plain(kind, sight)).collect(Collectors.joining(", ", "(", ")"));
    return left
        + dice.menu()
            .add(2, () -> operator() + row.get())
            .add(
                1,
                () ->
                    dice.of(" IS " + not() + "NULL", " IS " + not() + "DISTINCT FROM " + row.get()))
            .add(1, () -> " " + not() + "BETWEEN " + row.get() + " AND " + row.get())
            .addIf(
                sight.depth() > 0,
                1,
                () -> operator() + "(" + queries.firstRow(kinds, below(sight)) + ")")
            .add(2, () -> " " + not() + "IN (" + some(row) + ")")
            .addIf(
                sight.depth() > 0, 6, () -> quantifier() + queries.query(kinds, below(sight)) + ")")
            .choose();
  }

  /** An aggregate is lent to a subquery seldom, and only if it names a column of its own query. */
  private Sight below(Sight sight) {
    boolean lendsAggregates = dice.percent(15);
    return sight.below(
        dice.percent(35)
            ? List.of()
            : sight.own().stream()
                .filter(
                    each ->
                        sight.taken().contains(each)
                            || (lendsAggregates && Selects.isAggregateOfColumn(each)))
                .toList());
  }

  private String some(Supplier<String> item) {
    return Stream.generate(item).limit(dice.between(1, 3)).collect(Collectors.joining(", "));
  }

  private String quantifier() {
    return dice.percent(60) ? " " + not() + "IN (" : operator() + dice.of("ANY (", "ALL (");
  }

  private String operator() {
    return dice.of(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  private String not() {
    return dice.percent(40) ? "NOT " : "";
  }
}
