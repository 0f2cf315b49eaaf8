package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.tree.Aggregates;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LiftedValues;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the conditions of a SELECT apart from its groups and windows. A subquery that has groups or
 * windows of its own notes the outer columns among its results in the outer query's last group. At
 * the next row H2 finds that note, and fails or takes it for the column's value.
 */
final class H2Filters {
  private H2Filters() {}

  /** The query's body is a SELECT. */
  static Query adapt(Query query) {
    Query.Select select = (Query.Select) query.body();
    Set<Name> tables = Correlation.tablesOf(select.from());
    List<Object> conditions = present(select.from(), select.where());
    boolean misread =
        (Nodes.find(conditions, Query.class).stream()
                    .anyMatch(subquery -> notesColumnOf(tables, subquery))
                || H2RowTests.putsRowAmongGroups(conditions, tables))
            && gathersRows(query)
            && select.items().stream().allMatch(Query.Single.class::isInstance);
    return misread
        ? LiftedValues.withRowsFirst(query, (node, place) -> place.isColumnOf(tables, node))
        : query;
  }

  private static boolean notesColumnOf(Set<Name> outer, Query subquery) {
    return operands(subquery)
        .anyMatch(
            operand ->
                gathersRows(operand) && !Collections.disjoint(namedByResults(operand), outer));
  }

  /** Whether it has groups or windows, or an operand of its set operators has. */
  static boolean hasGatheringOperand(Query subquery) {
    return operands(subquery).anyMatch(H2Filters::gathersRows);
  }

  private static Stream<Query> operands(Query query) {
    if (query.body() instanceof Query.SetOperation operation) {
      return Stream.of(operation.left(), operation.right())
          .map(Query::of)
          .flatMap(H2Filters::operands);
    }
    return query.body() instanceof Query.Select ? Stream.of(query) : Stream.empty();
  }

  /** The outer tables that a SELECT names once it has its groups. */
  private static Set<Name> namedByResults(Query query) {
    Set<Name> named =
        new HashSet<>(
            Correlation.outerTables(
                Correlation.rewrite(
                    results(query),
                    (node, place) ->
                        !place.inSubquery() && Aggregates.isOfGroup(node)
                            ? Expression.Aggregate.countOfRows()
                            : null)));
    named.removeAll(Correlation.tablesOf(((Query.Select) query.body()).from()));
    return named;
  }

  private static boolean gathersRows(Query query) {
    Query.Select select = (Query.Select) query.body();
    Set<Name> tables = Correlation.tablesOf(select.from());
    return !select.groupBy().isEmpty()
        || select.having() != null
        || Correlation.anyMatch(
            results(query),
            (node, place) ->
                place.isAggregateOf(tables, node)
                    || (!place.inSubquery() && Aggregates.isOfWindow(node)));
  }

  private static List<Object> results(Query query) {
    Query.Select select = (Query.Select) query.body();
    return present(select.items(), select.having(), query.orderBy());
  }

  private static List<Object> present(@Nullable Object... parts) {
    return Stream.of(parts).filter(Objects::nonNull).toList();
  }
}
