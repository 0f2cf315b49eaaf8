package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.BetweenPredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.ComparatorContext;
import io.rowhold.internal.sql.grammar.SqlParser.ComparisonContext;
import io.rowhold.internal.sql.grammar.SqlParser.DistinctPredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.InPredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.IsPredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.LikePredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.MatchPredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.PredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.QuantifierContext;
import io.rowhold.internal.sql.grammar.SqlParser.RegexPredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.ShortNullPredicateContext;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.Binary;
import io.rowhold.internal.sql.tree.Expression.Cast;
import io.rowhold.internal.sql.tree.Expression.InList;
import io.rowhold.internal.sql.tree.Expression.Like;
import io.rowhold.internal.sql.tree.Expression.Literal;
import io.rowhold.internal.sql.tree.Expression.Not;
import io.rowhold.internal.sql.tree.Expression.Opaque;
import io.rowhold.internal.sql.tree.Expression.Quantified;
import io.rowhold.internal.sql.tree.Expression.Subquery;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds comparisons and the other tests of a value. */
final class PredicateBuilder {

  private PredicateBuilder() {}

  static Expression predicate(Expression left, PredicateContext predicate) {
    if (predicate instanceof ComparisonContext comparison) {
      Operator operator = operator(comparison.comparator());
      return comparison.quantifier() == null
          ? new Binary(operator, left, ExpressionBuilder.value(comparison.value()))
          : quantified(left, operator, comparison.quantifier());
    } else if (predicate instanceof IsPredicateContext is) {
      return is.truth == null
          ? RowValues.isNull(left, is.NOT() != null, is.start)
          : new Opaque(List.of("", " " + Clauses.normalized(is)), List.of(left));
    } else if (predicate instanceof ShortNullPredicateContext test) {
      return RowValues.isNull(left, test.NOTNULL() != null, test.start);
    } else if (predicate instanceof DistinctPredicateContext distinct) {
      Expression right = ExpressionBuilder.value(distinct.value());
      return negated(distinct.NOT(), new Binary(Operator.DISTINCT_FROM, left, right));
    } else if (predicate instanceof BetweenPredicateContext between) {
      return negated(between.NOT(), between(left, between));
    } else if (predicate instanceof SqlParser.PeriodPredicateContext periods) {
      return negated(periods.NOT(), Repeats.repeatable(ofPeriods(left, periods), periods.start));
    } else if (predicate instanceof RegexPredicateContext regex) {
      Expression flags =
          regex.FLAG() == null
              ? new Literal("c", DataType.TEXT)
              : LiteralBuilder.constant(regex.stop);
      return negated(
          regex.NOT(),
          new Expression.Call(
              new QualifiedName(null, Name.unquoted("REGEXP_LIKE")),
              List.of(left, ExpressionBuilder.value(regex.value()), flags)));
    } else if (predicate instanceof MatchPredicateContext match) {
      return RowValues.match(Repeats.repeatable(left, match.start), match);
    } else if (predicate instanceof InPredicateContext in) {
      return negated(in.NOT(), in(left, in));
    } else if (predicate instanceof SqlParser.LikeAnyPredicateContext like) {
      return likeAny(left, like);
    }
    LikePredicateContext like = (LikePredicateContext) predicate;
    return negated(like.NOT(), like(left, like));
  }

  /** Standard SQL has OVERLAPS for two rows, and Teradata all these tests for two periods. */
  private static Expression ofPeriods(Expression left, SqlParser.PeriodPredicateContext test) {
    List<Expression> sides = List.of(left, ExpressionBuilder.value(test.value()));
    if (sides.stream().noneMatch(Expression.Row.class::isInstance)) {
      return new Opaque(List.of("", " " + Clauses.normalized(test.periodTest()) + " ", ""), sides);
    } else if (test.periodTest().OVERLAPS() == null
        || !sides.stream()
            .allMatch(side -> side instanceof Expression.Row row && row.items().size() == 2)) {
      throw Refusal.syntax(test.start, "OVERLAPS needs (start, end) on both sides");
    }
    return new Binary(Operator.OVERLAPS, left, sides.get(1));
  }

  private static Expression between(Expression left, BetweenPredicateContext between) {
    Expression first = ExpressionBuilder.value(between.low);
    Expression second = ExpressionBuilder.value(between.high);
    Expression rising = RowValues.between(left, first, second, between.start);
    return between.SYMMETRIC() == null
        ? rising
        : new Expression.Or(
            List.of(
                Repeats.repeatable(rising, between.start),
                RowValues.between(left, second, first, between.start)));
  }

  private static Expression negated(@Nullable TerminalNode not, Expression test) {
    return not == null ? test : new Not(test);
  }

  private static Operator operator(ComparatorContext comparator) {
    return switch (comparator.getText().toUpperCase(Locale.ROOT)) {
      case "=", "EQ" -> Operator.EQUAL;
      case "<", "LT" -> Operator.LESS;
      case "<=", "LE" -> Operator.LESS_OR_EQUAL;
      case ">", "GT" -> Operator.GREATER;
      case ">=", "GE" -> Operator.GREATER_OR_EQUAL;
      default -> Operator.NOT_EQUAL;
    };
  }

  private static Expression in(Expression left, InPredicateContext in) {
    if (in.subquery() != null) {
      return new Quantified(left, Operator.EQUAL, false, QueryBuilder.query(in.subquery().query()));
    }
    List<Expression> values =
        in.expressions() == null
            ? in.bareList().values.stream().<Expression>map(LiteralBuilder::constant).toList()
            : ExpressionBuilder.list(in.expressions());
    return values.size() == 1 && values.get(0) instanceof Subquery only
        ? new Quantified(left, Operator.EQUAL, false, only.query())
        : new InList(left, values);
  }

  private static Expression like(Expression left, LikePredicateContext like) {
    Expression pattern = ExpressionBuilder.value(like.pattern);
    Expression escape = like.escape == null ? null : ExpressionBuilder.value(like.escape);
    if (like.LIKE() != null) {
      return new Like(left, pattern, escape);
    }
    String operator = like.ILIKE() == null ? " SIMILAR TO " : " ILIKE ";
    return escape == null
        ? new Opaque(List.of("", operator, ""), List.of(left, pattern))
        : new Opaque(List.of("", operator, " ESCAPE ", ""), List.of(left, pattern, escape));
  }

  /** NOT belongs to each test, so NOT LIKE ALL is true where no pattern matches. */
  private static Expression likeAny(Expression left, SqlParser.LikeAnyPredicateContext like) {
    QuantifierContext quantifier = like.quantifier();
    Expression escape = like.escape == null ? null : ExpressionBuilder.value(like.escape);
    List<Expression> patterns =
        quantifier.subquery() == null
            ? ExpressionBuilder.list(quantifier.expressions())
            : List.of(new Subquery(QueryBuilder.query(quantifier.subquery().query())));
    if (left instanceof Expression.Row) {
      throw Refusal.unsupported(like.start, "LIKE of several values at once. Use EXISTS");
    } else if (patterns.size() == 1 && patterns.get(0) instanceof Subquery query) {
      String words =
          (like.NOT() == null ? "" : " NOT")
              + (quantifier.ALL() == null ? " LIKE ANY " : " LIKE ALL ");
      return escape == null
          ? new Opaque(List.of("", words, ""), List.of(left, query))
          : new Opaque(List.of("", words, " ESCAPE ", ""), List.of(left, query, escape));
    } else if (patterns.size() == 1 && !(patterns.get(0) instanceof Literal)) {
      throw Refusal.syntax(
          quantifier.start, "LIKE ANY and LIKE ALL take a list of patterns, or a query");
    }
    return quantify(
        quantifier,
        patterns.stream().map(pattern -> negated(like.NOT(), new Like(left, pattern, escape))));
  }

  private static Expression quantify(QuantifierContext quantifier, Stream<Expression> tests) {
    return quantifier.ALL() == null
        ? new Expression.Or(tests.toList())
        : Expression.And.of(tests.toList());
  }

  private static Expression quantified(
      Expression left, Operator operator, QuantifierContext quantifier) {
    boolean all = quantifier.ALL() != null;
    if (quantifier.subquery() != null) {
      return new Quantified(left, operator, all, QueryBuilder.query(quantifier.subquery().query()));
    }
    List<Expression> values = ExpressionBuilder.list(quantifier.expressions());
    if (values.size() > 1) {
      return quantify(quantifier, values.stream().map(value -> new Binary(operator, left, value)));
    }
    Expression right = values.get(0);
    if (right instanceof Subquery subquery) {
      return new Quantified(left, operator, all, subquery.query());
    }
    // PostgreSQL prints IN as = ANY (ARRAY[...]), and NOT IN as <> ALL (ARRAY[...]).
    List<Expression> constants = constantElements(right);
    if (!constants.isEmpty() && operator == (all ? Operator.NOT_EQUAL : Operator.EQUAL)) {
      return negated(quantifier.ALL(), new InList(left, constants));
    }
    String middle = " " + operator.sql() + (all ? " ALL (" : " ANY (");
    return new Opaque(List.of("", middle, ")"), List.of(left, right));
  }

  /** The elements of an array of constants, or none if it is anything else. */
  private static List<Expression> constantElements(Expression array) {
    if (array instanceof Cast cast && cast.type().otherName().equals("TEXT[]")) {
      return constantElements(cast.operand()).stream()
          .<Expression>map(element -> new Cast(element, DataType.TEXT))
          .toList();
    }
    return array instanceof Opaque opaque
            && opaque.text().get(0).equals(PrimaryBuilder.ARRAY_START)
            && opaque.operands().stream().allMatch(PredicateBuilder::isScalarConstant)
        ? opaque.operands()
        : List.of();
  }

  private static boolean isScalarConstant(Expression element) {
    return element instanceof Cast cast
        ? cast.type().kind() != DataType.Kind.OTHER && isScalarConstant(cast.operand())
        : element instanceof Literal;
  }
}
