package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the text of a query shows, with no database. */
final class QueryRules {
  private static final Set<String> AGGREGATES = Set.of("avg", "count", "max", "min", "sum");

  private QueryRules() {}

  /** The number of columns, unless a star or PREPARE hides it. */
  static OptionalInt width(@Nullable Statement query) {
    Returning returning = query == null ? null : Returning.of(query);
    if (returning != null) {
      return width(returning.items());
    }
    return query instanceof DataStatement.Select select
        ? width(select.query().body())
        : OptionalInt.empty();
  }

  private static OptionalInt width(List<Query.Item> items) {
    return items.stream().anyMatch(Query.Star.class::isInstance)
        ? OptionalInt.empty()
        : OptionalInt.of(items.size());
  }

  private static OptionalInt width(Query.Body body) {
    if (body instanceof Query.Select select) {
      return width(select.items());
    } else if (body instanceof Query.SetOperation operation) {
      return width(operation.left());
    }
    return body instanceof Query.Nested nested
        ? width(nested.query().body())
        : OptionalInt.of(((Query.Values) body).rows().get(0).size());
  }

  static boolean consumes(@Nullable Statement statement) {
    return statement instanceof DataStatement data && data.locks().contains(LockRequest.CONSUME);
  }

  static List<LockRequest> checksums(@Nullable Statement statement) {
    return statement instanceof DataStatement data
        ? data.locks().stream()
            .filter(lock -> lock.severity() == LockRequest.Severity.CHECKSUM)
            .toList()
        : List.of();
  }

  /**
   * Whether a lock may be on the only table in FROM. Only the database knows the schema of a bare
   * name.
   */
  static boolean isOnOnlyTable(LockRequest lock, Query query) {
    return query.body() instanceof Query.Select select
        && select.from().size() == 1
        && select.from().get(0) instanceof Source.Named table
        && (lock.scope() == LockRequest.Scope.ROW
            || (lock.scope() == LockRequest.Scope.TABLE
                && requireNonNull(lock.object()).name().equals(table.name().name())));
  }

  /** What keeps a cursor's query from being updatable under any rules, or null. */
  static @Nullable String neverUpdatable(Statement statement) {
    if (!(statement instanceof DataStatement.Select whole)) {
      return null;
    } else if (!whole.query().with().isEmpty()) {
      return "WITH";
    }
    if (!(whole.query().body() instanceof Query.Select select)) {
      return "a set operator, or no table of its own";
    } else if (!isOfOneTable(select)
        && (whole.forUpdate() == null || whole.forUpdate().of().isEmpty())) {
      return "a join with no FOR UPDATE OF, or no table of its own";
    } else if (select.distinct()) {
      return "DISTINCT";
    } else if (!select.groupBy().isEmpty() || select.having() != null) {
      return "GROUP BY or HAVING";
    }
    return selected(select).flatMap(Expressions::walk).anyMatch(QueryRules::isAggregate)
        ? "an aggregate or window function"
        : null;
  }

  /** What else keeps it from being updatable under the STRICT rules, or null. */
  static @Nullable String notStrictlyUpdatable(Statement statement) {
    if (!(statement instanceof DataStatement.Select whole)) {
      return "dynamic text";
    } else if (whole.skipsLocked()) {
      return null;
    } else if (whole.query().body() instanceof Query.Select select && !isOfOneTable(select)) {
      return "a join";
    } else if (!whole.query().orderBy().isEmpty()) {
      return "ORDER BY";
    } else if (whole.query().limit() != null || whole.query().offset() != null) {
      return "TOP or LIMIT";
    }
    return whole.query().body() instanceof Query.Select select
            && !selected(select).allMatch(Expression.Reference.class::isInstance)
        ? "an expression or a function in the select list"
        : null;
  }

  private static boolean isOfOneTable(Query.Select select) {
    return select.from().size() == 1 && select.from().get(0) instanceof Source.Named;
  }

  private static Stream<Expression> selected(Query.Select select) {
    return select.items().stream()
        .filter(Query.Single.class::isInstance)
        .map(item -> ((Query.Single) item).expression());
  }

  private static boolean isAggregate(Expression node) {
    return node instanceof Expression.Aggregate
        || (node instanceof Expression.Call call
            && AGGREGATES.contains(call.function().name().folded()));
  }
}
