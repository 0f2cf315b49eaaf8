package io.rowhold.internal.sql.tree;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value or a condition. Parentheses leave no node. */
public sealed interface Expression {
  /** As IS NOT DISTINCT FROM, but unknown if just one is NULL. */
  static Expression equalOrBothNull(Expression one, Expression other) {
    return new Or(
        List.of(
            new Binary(Operator.EQUAL, one, other),
            new And(List.of(new IsNull(one), new IsNull(other)))));
  }

  /** A constant, in the Java class of its type's kind. Only NULL has the type UNKNOWN. */
  record Literal(@Nullable Object value, DataType type) implements Expression {}

  /** A dotted name. Binding decides whether it is a column or a variable. */
  record Reference(List<Name> path) implements Expression {
    public static Reference to(Name... path) {
      return new Reference(List.of(path));
    }

    /** Whether this has a value when no column or variable has the name. */
    public boolean isBuiltInValue() {
      return path.size() == 1
          && Set.of("date", "time", "user", "session", "database", "unknown")
              .contains(last().folded());
    }

    public Name last() {
      return path.get(path.size() - 1);
    }

    @Override
    public String toString() {
      return path.stream().map(Name::text).collect(Collectors.joining("."));
    }
  }

  /** {@code :v} or {@code :label.v}. */
  record HostVariable(List<Name> path) implements Expression {}

  /** {@code ?}, numbered from 0 in the order of the text. */
  record Placeholder(int index) implements Expression {}

  /** What binding leaves of every variable: an index into the values sent with the statement. */
  record Parameter(int index, DataType type) implements Expression {}

  /** What binding leaves of a portable function or a conversion, with the type of its result. */
  record Operation(Primitive primitive, List<Expression> operands, DataType type)
      implements Expression {
    public static Operation of(Primitive primitive, Expression... operands) {
      return new Operation(primitive, List.of(operands), primitive.usualType());
    }
  }

  /** The word DEFAULT, in VALUES or SET. */
  record Default() implements Expression {}

  record Negate(Expression operand) implements Expression {}

  record Not(Expression operand) implements Expression {}

  record Binary(Operator operator, Expression left, Expression right) implements Expression {}

  /** A whole chain is one node, so that a long one needs no deep recursion. */
  record And(List<Expression> operands) implements Expression {
    /** All of one or more conditions. */
    public static Expression of(List<Expression> conditions) {
      return conditions.size() == 1 ? conditions.get(0) : new And(List.copyOf(conditions));
    }

    /** The tests that must all hold for a condition to hold. None if it is null. */
    public static List<Expression> partsOf(@Nullable Expression condition) {
      return condition instanceof And all
          ? all.operands.stream().flatMap(each -> partsOf(each).stream()).toList()
          : Stream.ofNullable(condition).toList();
    }
  }

  record Or(List<Expression> operands) implements Expression {}

  /** This and the other predicates are negated by wrapping them in {@link Not}. */
  record IsNull(Expression operand) implements Expression {}

  record Between(Expression operand, Expression low, Expression high) implements Expression {}

  record InList(Expression operand, List<Expression> values) implements Expression {}

  record Like(Expression operand, Expression pattern, @Nullable Expression escape)
      implements Expression {}

  record Case(@Nullable Expression operand, List<When> branches, @Nullable Expression otherwise)
      implements Expression {}

  record When(Expression test, Expression result) {}

  /** CAST, or {@code ::}. */
  record Cast(Expression operand, DataType type) implements Expression {}

  /**
   * Teradata's conversion: a postfix cast, a CAST with a FORMAT or the like, or the fields after a
   * difference of times.
   *
   * @param type null if the value keeps its own
   * @param named the alias that NAMED gives
   * @param postfix false for a CAST, which trims a number's text
   */
  record Convert(
      Expression operand,
      @Nullable DataType type,
      Traits traits,
      @Nullable Name named,
      boolean postfix)
      implements Expression {}

  /**
   * {@code INTERVAL 'value' fields}. No engine takes a parameter or a cast in place of the string.
   */
  record Interval(String value, DataType type) implements Expression {}

  /**
   * The argument of a macro whose statements stand in the place of its EXEC. It converts as if
   * stored.
   */
  record Stored(Expression operand, DataType type, Traits traits) implements Expression {}

  /** A plain call, such as {@code COALESCE(a, b)} or {@code SUM(x)}. */
  record Call(QualifiedName function, List<Expression> arguments) implements Expression {}

  /**
   * A call with syntax that only aggregates and window functions have.
   *
   * @param arguments empty for {@code COUNT(*)}, which sets {@code star}
   * @param window what follows OVER
   */
  record Aggregate(
      QualifiedName function,
      boolean distinct,
      boolean star,
      List<Expression> arguments,
      List<Query.Ordering> orderBy,
      @Nullable Expression filter,
      @Nullable Window window)
      implements Expression {
    /** Whether its order is written as WITHIN GROUP, which the function's name decides. */
    public boolean isWithinGroup() {
      return !orderBy.isEmpty()
          && Set.of(
                  "percentile_cont",
                  "percentile_disc",
                  "mode",
                  "rank",
                  "dense_rank",
                  "percent_rank",
                  "cume_dist")
              .contains(function.name().folded());
    }

    /** {@code COUNT(*)}. */
    public static Aggregate countOfRows() {
      return new Aggregate(
          new QualifiedName(null, Name.exact("count")),
          false,
          true,
          List.of(),
          List.of(),
          null,
          null);
    }

    /** Numbers the rows that are alike in the keys, in no given order. */
    public static Aggregate rowNumber(List<Expression> keys) {
      QualifiedName function = new QualifiedName(null, Name.exact("row_number"));
      return new Aggregate(
          function, false, false, List.of(), List.of(), null, new Window(keys, List.of(), ""));
    }
  }

  /** The frame is SQL text, such as {@code ROWS 2 PRECEDING}, or empty. */
  record Window(List<Expression> partitionBy, List<Query.Ordering> orderBy, String frame) {}

  /** The field is in upper case. */
  record Extract(String field, Expression source) implements Expression {}

  /**
   * CURRENT_DATE and its kin, with a type of the kind DATE, TIME, TIMESTAMP or TIMESTAMP_WITH_ZONE.
   */
  record Now(DataType type) implements Expression {}

  record Row(List<Expression> items) implements Expression {}

  record Subquery(Query query) implements Expression {}

  record Exists(Query query) implements Expression {}

  /** {@code x = ANY (query)} and {@code x > ALL (query)}. IN is {@code = ANY}. */
  record Quantified(Expression operand, Operator operator, boolean all, Query query)
      implements Expression {}

  /** {@code NEXT VALUE FOR counter(arguments)} or {@code counter.NEXTVAL}. */
  record NextValue(QualifiedName counter, List<Expression> arguments) implements Expression {}

  record CurrentValue(QualifiedName counter) implements Expression {}

  /**
   * Syntax whose meaning is left to the engine: unknown operators, subscripts, TRIM's keywords. It
   * is written as {@code text[0] operands[0] text[1] ... text[n]}.
   */
  record Opaque(List<String> text, List<Expression> operands) implements Expression {}
}
