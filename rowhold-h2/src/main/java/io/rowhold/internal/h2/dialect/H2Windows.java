package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.tree.Aggregates;
import io.rowhold.internal.sql.tree.Correlation;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.LiftedValues;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a SELECT's windows in a derived table where H2 would misread a column beside them. */
final class H2Windows {
  private H2Windows() {}

  /** The query's body is a SELECT, whose groups have been seen to. */
  static Query adapt(Query query) {
    Query.Select select = (Query.Select) query.body();
    Set<Name> tables = Correlation.tablesOf(select.from());
    List<Object> results = List.of(select.items(), query.orderBy());
    if (!Correlation.anyMatch(results, H2Windows::isOwnWindow)
        || !select.items().stream().allMatch(Query.Single.class::isInstance)) {
      return query;
    } else if (select.groupBy().isEmpty()
        && select.having() == null
        && !Correlation.anyMatch(results, (node, place) -> place.isAggregateOf(tables, node))
        && Correlation.anyMatch(
            results,
            (node, place) ->
                isOwnWindow(node, place)
                    && Correlation.anyMatch(node, H2Windows::isGroupedSubquery))) {
      return adapt(
          LiftedValues.withRowsFirst(
              query,
              (node, place) -> place.isColumnOf(tables, node) || isGroupedSubquery(node, place)));
    }
    // What is inside a window is computed for each row.
    List<Object> rest =
        Correlation.rewrite(
            results,
            (node, place) ->
                isOwnWindow(node, place) ? Expression.Aggregate.rowNumber(List.of()) : null);
    if (!subqueryMisreads(rest, tables)
        && !Correlation.anyMatch(
            rest, (node, place) -> !place.inSubquery() && isRowTestOfWindow(node))) {
      return query;
    }
    LiftedValues lifted =
        new LiftedValues(
            query,
            (node, place) ->
                place.isColumnOf(tables, node)
                    || (!place.inSubquery()
                        && (Aggregates.isOfWindow(node) || Aggregates.isOfGroup(node))));
    return lifted.over(
        new Query.Select(
            false,
            lifted.listed(),
            select.from(),
            select.where(),
            select.groupBy(),
            select.having()),
        null);
  }

  /**
   * H2 computes the results of groups and windows after it has read the rows, and keeps only the
   * columns that it has seen them name. It overlooks those in a subquery's aggregates and joins,
   * and takes those in a subquery's own groups for the last row's.
   */
  static boolean subqueryMisreads(List<Object> results, Set<Name> tables) {
    return Nodes.find(results, Query.class).stream()
            .anyMatch(
                query -> !Collections.disjoint(Correlation.outerTables(query.orderBy()), tables))
        || Nodes.find(results, Query.Select.class).stream()
            .anyMatch(select -> misreads(select, tables))
        || H2RowTests.putsRowAmongGroups(results, tables);
  }

  private static boolean misreads(Query.Select subquery, Set<Name> tables) {
    List<Object> parts =
        Stream.<@Nullable Object>of(
                subquery.items(), subquery.from(), subquery.groupBy(), subquery.having())
            .filter(Objects::nonNull)
            .toList();
    boolean plain =
        subquery.groupBy().isEmpty()
            && subquery.having() == null
            && subquery.from().stream().noneMatch(Source.Join.class::isInstance)
            && !Correlation.anyMatch(
                parts, (node, place) -> Aggregates.isOfGroup(node) || Aggregates.isOfWindow(node));
    Set<Name> named = new HashSet<>(Correlation.outerTables(parts));
    named.removeAll(Correlation.tablesOf(subquery.from()));
    return !plain && !Collections.disjoint(named, tables);
  }

  /** Inside a window, H2 holds its columns against the last group of its last run. */
  private static boolean isGroupedSubquery(Expression node, Correlation.Place place) {
    return !place.inSubquery()
        && (node instanceof Expression.Subquery
            || node instanceof Expression.Exists
            || node instanceof Expression.Quantified)
        && Expressions.walk(node).noneMatch(Aggregates::isOfWindow)
        && Nodes.find(node, Query.Select.class).stream()
            .anyMatch(select -> !select.groupBy().isEmpty());
  }

  private static boolean isOwnWindow(Expression node, Correlation.Place place) {
    return !place.inSubquery() && Aggregates.isOfWindow(node);
  }

  /** Such a test is written as a subquery. */
  private static boolean isRowTestOfWindow(Expression node) {
    return node instanceof Expression.Quantified test
        && test.operand() instanceof Expression.Row row
        && Expressions.walk(row).anyMatch(Aggregates::isOfWindow);
  }
}
