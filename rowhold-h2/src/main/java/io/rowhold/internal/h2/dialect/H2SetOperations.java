package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites the set operations that H2 lacks, or answers differently. */
final class H2SetOperations {
  private static final Name OPERAND = Name.exact("rowhold_operand");
  private static final Name COPIES = Name.exact("rowhold_copies");
  private static final Query.Item ALL = new Query.Star(List.of());

  private H2SetOperations() {}

  /** For EXCEPT ALL and INTERSECT ALL, the nth copy of a row meets the nth on the other side. */
  static Query.Body withCopies(Query.SetOperation operation, SqlWriter out) {
    List<Query.Item> headings = H2Columns.headings(operation);
    if (!headings.stream().allMatch(Query.Single.class::isInstance)) {
      out.refuse(
          "On the embedded engine "
              + operation.operator()
              + " ALL can't have this *. List the columns.");
      return operation;
    }
    List<Name> names =
        new ArrayList<>(
            IntStream.range(0, headings.size()).mapToObj(i -> Name.exact("rowhold_" + i)).toList());
    Query numbered =
        Query.of(
            new Query.SetOperation(
                operation.operator(),
                false,
                numbered(operation.left(), names),
                numbered(operation.right(), names)));
    List<Query.Item> items = new ArrayList<>();
    for (Query.Item heading : headings) {
      items.add(
          ((Query.Single) heading)
              .withValue(Expression.Reference.to(COPIES, names.get(items.size()))));
    }
    names.add(COPIES);
    return Query.Select.of(items, List.of(new Source.Derived(numbered, COPIES, names)), null);
  }

  /** H2's INTERSECT keeps the duplicates of a second operand that has a limit or an offset. */
  static Query.Body secondOf(Query.SetOperation operation) {
    return operation.operator() == Query.SetOperator.INTERSECT
            && operation.right() instanceof Query.Nested nested
            && isLimited(nested)
        ? asDerived(nested.query())
        : operation.right();
  }

  static boolean isLimited(Query.Body body) {
    return body instanceof Query.Nested nested
        && (nested.query().limit() != null
            || nested.query().offset() != null
            || isLimited(nested.query().body()));
  }

  /** H2 reads WITH only at the start of a whole query. */
  static Query.Body asDerived(Query operand) {
    List<Query.Item> headings = H2Columns.headings(operand.body());
    if (!headings.stream().allMatch(Query.Single.class::isInstance)) {
      return Query.Select.of(
          List.of(ALL), List.of(new Source.Derived(operand, OPERAND, List.of())), null);
    }
    List<Name> names = new ArrayList<>();
    List<Query.Item> items = new ArrayList<>();
    for (Query.Item heading : headings) {
      names.add(Name.exact("rowhold_" + names.size()));
      items.add(
          ((Query.Single) heading)
              .withValue(Expression.Reference.to(OPERAND, names.get(items.size()))));
    }
    return Query.Select.of(items, List.of(new Source.Derived(operand, OPERAND, names)), null);
  }

  /**
   * H2 tests an outer query's conditions before a set operation's limit, unless an operand has an
   * offset.
   */
  static Query.Body withOffset(Query.Body body) {
    if (body instanceof Query.SetOperation operation) {
      boolean intersects = operation.operator() == Query.SetOperator.INTERSECT;
      return new Query.SetOperation(
          operation.operator(),
          operation.all(),
          intersects ? withOffset(operation.left()) : operation.left(),
          intersects ? operation.right() : withOffset(operation.right()));
    }
    Query query = body instanceof Query.Nested nested ? nested.query() : Query.of(body);
    Expression offset =
        query.offset() == null ? new Expression.Literal(0, DataType.INTEGER) : query.offset();
    return new Query.Nested(
        new Query(query.with(), query.body(), query.orderBy(), query.limit(), offset));
  }

  private static Query.Body numbered(Query.Body operand, List<Name> names) {
    List<Expression> columns =
        names.stream().<Expression>map(name -> Expression.Reference.to(OPERAND, name)).toList();
    return Query.Select.of(
        Stream.concat(columns.stream(), Stream.of(Expression.Aggregate.rowNumber(columns)))
            .<Query.Item>map(Query.Single::of)
            .toList(),
        List.of(new Source.Derived(Query.of(operand), OPERAND, List.copyOf(names))),
        null);
  }
}
