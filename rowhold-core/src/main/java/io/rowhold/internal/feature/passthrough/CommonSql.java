package io.rowhold.internal.feature.passthrough;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.translation.PortableCalls;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queries that find the same rows whether Rowhold binds them or the engine reads them as typed.
 * Portable SQL has its own rules for casts, for text and for some arithmetic.
 */
public final class CommonSql {
  private static final Set<Class<?>> UNTRANSLATED =
      Set.of(
          Expression.Reference.class,
          Expression.Placeholder.class,
          Expression.Negate.class,
          Expression.Not.class,
          Expression.And.class,
          Expression.Or.class,
          Expression.IsNull.class,
          Expression.Between.class,
          Expression.InList.class,
          Expression.Like.class,
          Expression.Case.class,
          Expression.Now.class,
          Expression.Row.class);

  private static final Set<String> ALIKE_FUNCTIONS =
      Set.of("abs", "mod", "upper", "lower", "coalesce", "nullif", "count", "min", "max");

  private CommonSql() {}

  /** The engine has found no fault in the query. */
  public static boolean covers(Query query) {
    return query.with().isEmpty()
        && query.body() instanceof Query.Select select
        && select.items().stream()
            .allMatch(item -> !(item instanceof Query.Single single) || covers(single.expression()))
        && select.from().stream().allMatch(CommonSql::covers)
        && covers(select.where())
        && select.groupBy().stream().allMatch(CommonSql::covers)
        && covers(select.having())
        && query.orderBy().stream().allMatch(ordering -> covers(ordering.key()))
        && covers(query.limit())
        && covers(query.offset());
  }

  private static boolean covers(Source source) {
    return source instanceof Source.Join join
        ? covers(join.left()) && covers(join.right()) && covers(join.on())
        : source instanceof Source.Named;
  }

  private static boolean covers(@Nullable Expression expression) {
    if (expression == null) {
      return true;
    }
    Set<Expression> steps = Collections.newSetFromMap(new IdentityHashMap<>());
    Expressions.walk(expression).flatMap(CommonSql::stepOfClock).forEach(steps::add);
    return Expressions.walk(expression).allMatch(node -> steps.contains(node) || isAlike(node));
  }

  /**
   * The interval by which a node moves the present instant, unless it has days, which Rowhold takes
   * for 24 hours.
   */
  private static Stream<Expression> stepOfClock(Expression node) {
    return node instanceof Expression.Binary binary
            && (binary.operator() == Operator.ADD || binary.operator() == Operator.SUBTRACT)
            && isPresentInstant(binary.left())
            && binary.right() instanceof Expression.Interval step
            && !step.type().intervalFields().contains("DAY")
        ? Stream.of(step)
        : Stream.empty();
  }

  private static boolean isPresentInstant(Expression node) {
    return node instanceof Expression.Call call
        ? Functions.builtInName(call.function()).equals("now")
        : node instanceof Expression.Now now
            && now.type().kind() == DataType.Kind.TIMESTAMP_WITH_ZONE;
  }

  private static boolean isAlike(Expression node) {
    if (node instanceof Expression.Literal literal) {
      return isAlike(literal);
    } else if (node instanceof Expression.Binary binary) {
      return isAlike(binary);
    } else if (node instanceof Expression.Cast cast) {
      return Set.of(DataType.Kind.OTHER, DataType.Kind.DATE).contains(cast.type().kind())
          && !cast.type().isInterval();
    } else if (node instanceof Expression.Interval interval) {
      return !interval.type().isInterval();
    } else if (node instanceof Expression.Call call) {
      return isAlike(call.function());
    } else if (node instanceof Expression.Aggregate call) {
      return call.window() == null && isAlike(call.function());
    } else if (node instanceof Expression.Opaque opaque) {
      return !PortableCalls.mayTranslate(opaque.text());
    } else if (node instanceof Expression.Subquery subquery) {
      return covers(subquery.query());
    } else if (node instanceof Expression.Exists exists) {
      return covers(exists.query());
    } else if (node instanceof Expression.Quantified quantified) {
      return covers(quantified.query());
    }
    return UNTRANSLATED.contains(node.getClass());
  }

  /**
   * The engine's settings decide what a backslash is, and it drops the zone of a TIMESTAMP literal.
   */
  private static boolean isAlike(Expression.Literal literal) {
    return literal.type().kind() != DataType.Kind.TIMESTAMP_WITH_ZONE
        && !(literal.value() instanceof String text && text.contains("\\"));
  }

  /** Rowhold reckons with two REAL columns in double precision. */
  private static boolean isAlike(Expression.Binary binary) {
    Operator operator = binary.operator();
    return operator.isComparison()
        || (operator.isArithmetic()
            && operator != Operator.DIVIDE
            && List.of(binary.left(), binary.right()).stream().anyMatch(CommonSql::readsNoColumn));
  }

  private static boolean isAlike(QualifiedName function) {
    String name = function.name().folded();
    return ALIKE_FUNCTIONS.contains(name)
        || !(name.equals("sum") || name.equals("avg") || PortableCalls.mayTranslate(name));
  }

  private static boolean readsNoColumn(Expression operand) {
    return Expressions.walk(operand).noneMatch(Expression.Reference.class::isInstance);
  }
}
