package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the parts of a query that H2 reads, but answers differently. */
final class H2Queries {
  private static final String COMMON_NAME_START = "rowhold_with_";

  private H2Queries() {}

  static Query adapt(Query query) {
    return limitingFirst(query.with().isEmpty() ? query : withOwnNames(query));
  }

  /** H2 keeps the duplicates of a recursion, and so never ends one that has a cycle. */
  static boolean hasDistinctRecursion(Query query) {
    return query.with().stream()
        .anyMatch(
            common ->
                common.recursive()
                    && common.query().body() instanceof Query.SetOperation operation
                    && !operation.all()
                    && Nodes.find(operation, Source.Named.class).stream()
                        .anyMatch(table -> names(table, common)));
  }

  /**
   * For a key that it doesn't find in the select list, H2 takes any item with the same heading,
   * such as "upper", or "id" for another table's. So such a key goes in a function that heads
   * nothing else.
   */
  static List<Expression> groupKeys(Query.Select select, List<Query.Ordering> orderBy) {
    List<Expression> listed = new ArrayList<>(orderBy.stream().map(Query.Ordering::key).toList());
    select.items().stream()
        .filter(Query.Single.class::isInstance)
        .forEach(item -> listed.add(((Query.Single) item).expression()));
    return select.groupBy().stream()
        .map(
            key ->
                (key instanceof Expression.Reference name && name.path().size() == 1)
                        || key instanceof Expression.Literal
                        || key instanceof Expression.Row
                        || listed.contains(key)
                    ? key
                    : new Expression.Opaque(List.of("TRIM_ARRAY(ARRAY[", "], 0)"), List.of(key)))
        .toList();
  }

  /** In H2 a stored table hides a table of WITH that has the same name. */
  private static Query withOwnNames(Query query) {
    Query renamed =
        (Query)
            Nodes.rewrite(
                query,
                node ->
                    node instanceof Source.Named table
                            && query.with().stream().anyMatch(common -> names(table, common))
                        ? new Source.Named(
                            new QualifiedName(null, own(table.name().name())), table.exposedName())
                        : null);
    List<Query.Common> with =
        renamed.with().stream()
            .map(
                each ->
                    new Query.Common(
                        own(each.name()), each.columns(), each.recursive(), each.query()))
            .toList();
    return new Query(with, renamed.body(), renamed.orderBy(), renamed.limit(), renamed.offset());
  }

  /**
   * H2 tests an outer query's conditions before a set operation's limit, unless an operand has an
   * offset.
   */
  private static Query limitingFirst(Query query) {
    if (!(query.body() instanceof Query.SetOperation operation)
        || (query.limit() == null && query.offset() == null)) {
      return query;
    }
    return new Query(
        query.with(), withOffset(operation), query.orderBy(), query.limit(), query.offset());
  }

  private static Query.Body withOffset(Query.Body body) {
    if (body instanceof Query.SetOperation operation) {
      return new Query.SetOperation(
          operation.operator(), operation.all(), operation.left(), withOffset(operation.right()));
    }
    Query query = body instanceof Query.Nested nested ? nested.query() : Query.of(body);
    Expression offset =
        query.offset() == null ? new Expression.Literal(0, DataType.INTEGER) : query.offset();
    return new Query.Nested(
        new Query(query.with(), query.body(), query.orderBy(), query.limit(), offset));
  }

  /** Binding has given every stored table its schema. */
  private static boolean names(Source.Named table, Query.Common common) {
    return table.name().schema() == null && table.name().name().equals(common.name());
  }

  private static Name own(Name name) {
    return Name.exact(COMMON_NAME_START + name.folded());
  }
}
