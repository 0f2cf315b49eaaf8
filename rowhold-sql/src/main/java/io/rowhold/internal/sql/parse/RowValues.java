package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser.MatchPredicateContext;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** Turns what standard SQL says of rows of several values into what it says of each. */
final class RowValues {
  private static final Name ROWS = Name.exact("rowhold_fields");
  private static final Expression ONE = new Expression.Literal(1, DataType.INTEGER);
  private static final Expression COUNT =
      new Expression.Aggregate(
          new QualifiedName(null, Name.exact("count")),
          false,
          true,
          List.of(),
          List.of(),
          null,
          null);

  private RowValues() {}

  /** A row may be neither NULL nor NOT NULL. */
  static Expression isNull(Expression operand, boolean negated, Token at) {
    return operand instanceof Expression.Subquery subquery && width(subquery.query()) > 1
        ? isNull(new Expression.Row(assigned(operand, width(subquery.query()), at)), negated)
        : isNull(operand, negated);
  }

  private static Expression isNull(Expression operand, boolean negated) {
    return Expression.And.of(
        fields(operand).stream()
            .<Expression>map(Expression.IsNull::new)
            .map(test -> negated ? new Expression.Not(test) : test)
            .toList());
  }

  static Expression between(Expression operand, Expression low, Expression high, Token at) {
    return operand instanceof Expression.Row || low instanceof Expression.Row
        ? new Expression.And(
            List.of(
                new Expression.Binary(
                    Operator.GREATER_OR_EQUAL, Repeats.repeatable(operand, at), low),
                new Expression.Binary(Operator.LESS_OR_EQUAL, operand, high)))
        : new Expression.Between(operand, low, high);
  }

  /** The value for each column of {@code SET (a, b) = row}. */
  static List<Expression> assigned(Expression row, int columns, Token at) {
    if (row instanceof Expression.Subquery subquery && columns > 1) {
      if (width(subquery.query()) == 0 || width(subquery.query()) == columns) {
        Repeats.repeatable(subquery, at);
        return columns(subquery.query(), columns);
      }
    } else if (fields(row).size() == columns) {
      return fields(row);
    }
    throw Refusal.invalid(
        at, "SET needs a row with one value for each of these " + columns + " columns");
  }

  /** {@code UNIQUE (query)}: no two rows without a NULL are alike. */
  static Expression unique(Query query, Token at) {
    if (width(query) == 0) {
      throw Refusal.unsupported(at, "UNIQUE on a query with no list of columns. List them");
    }
    List<Expression> keys = references(width(query));
    return new Expression.Not(
        new Expression.Exists(
            Query.of(
                new Query.Select(
                    false,
                    List.of(Query.Single.of(ONE)),
                    from(query, keys.size()),
                    isNull(new Expression.Row(keys), true),
                    keys,
                    new Expression.Binary(Operator.GREATER, COUNT, ONE)))));
  }

  /** {@code row MATCH (query)}, which is never unknown. */
  static Expression match(Expression row, MatchPredicateContext match) {
    List<Expression> fields = fields(row);
    List<Expression> tests = new ArrayList<>();
    for (Expression column : references(fields.size())) {
      Expression field = fields.get(tests.size());
      Expression equal = new Expression.Binary(Operator.EQUAL, field, column);
      tests.add(
          match.PARTIAL() == null
              ? equal
              : new Expression.Or(List.of(new Expression.IsNull(field), equal)));
    }
    List<Source> from = from(QueryBuilder.query(match.subquery().query()), fields.size());
    Expression matches =
        new Expression.Subquery(
            Query.of(
                Query.Select.of(List.of(Query.Single.of(COUNT)), from, Expression.And.of(tests))));
    Expression excused =
        match.PARTIAL() == null && match.FULL() == null
            ? new Expression.Not(isNull(row, true))
            : isNull(row, false);
    Operator enough = match.UNIQUE() == null ? Operator.GREATER_OR_EQUAL : Operator.EQUAL;
    return new Expression.Or(List.of(excused, new Expression.Binary(enough, matches, ONE)));
  }

  private static List<Expression> fields(Expression value) {
    return value instanceof Expression.Row row && !row.items().isEmpty()
        ? row.items()
        : List.of(value);
  }

  /** 0 if the text doesn't show it. */
  private static int width(Query query) {
    List<Query.Item> items = RankedLimits.items(query.body());
    return items.stream().allMatch(Query.Single.class::isInstance) ? items.size() : 0;
  }

  /** A subquery for each column of a query that has at most one row. */
  private static List<Expression> columns(Query written, int width) {
    Query query = width(written) == width ? withoutPositions(written) : written;
    boolean inPlace =
        query.body() instanceof Query.Select select
            && width(query) == width
            && !select.distinct()
            && !refersToItems(query, select);
    return IntStream.range(0, width)
        .mapToObj(place -> inPlace ? column(query, place) : derivedColumn(query, width, place))
        .<Expression>map(Expression.Subquery::new)
        .toList();
  }

  /**
   * A position in ORDER BY would mean another item once the list is cut. A constant sorts nothing.
   */
  private static Query withoutPositions(Query query) {
    if (!(query.body() instanceof Query.Select select) || select.distinct()) {
      return query;
    }
    List<Query.Ordering> order = new ArrayList<>();
    for (Query.Ordering key : query.orderBy()) {
      Expression value =
          key.key() instanceof Expression.Literal literal
                  && literal.value() instanceof Integer place
                  && place > 0
                  && place <= select.items().size()
              ? ((Query.Single) select.items().get(place - 1)).expression()
              : null;
      if (!(value instanceof Expression.Literal)) {
        order.add(
            value == null ? key : new Query.Ordering(value, key.descending(), key.nullsFirst()));
      }
    }
    return new Query(query.with(), select, order, query.limit(), query.offset());
  }

  private static boolean refersToItems(Query query, Query.Select select) {
    List<Expression.Reference> names = Nodes.find(query, Expression.Reference.class);
    return Stream.concat(
                select.groupBy().stream(), query.orderBy().stream().map(Query.Ordering::key))
            .anyMatch(Expression.Literal.class::isInstance)
        || select.items().stream()
            .map(item -> ((Query.Single) item).alias())
            .anyMatch(alias -> alias != null && names.contains(Expression.Reference.to(alias)));
  }

  /**
   * The other items stay in ORDER BY, where an aggregate still makes the rows one, and where they
   * make a limit choose the same row for each column.
   */
  private static Query column(Query query, int place) {
    Query.Select select = (Query.Select) query.body();
    List<Query.Ordering> order = new ArrayList<>(query.orderBy());
    for (Query.Item item : select.items()) {
      Expression value = ((Query.Single) item).expression();
      boolean calls = !Nodes.functions(value).isEmpty();
      if (query.limit() != null
          && (calls || !Nodes.find(value, Expression.Reference.class).isEmpty())) {
        order.add(new Query.Ordering(value, false, null));
      } else if (calls) {
        order.add(new Query.Ordering(new Expression.IsNull(value), false, null));
      }
    }
    return new Query(
        query.with(),
        new Query.Select(
            false,
            List.of(select.items().get(place)),
            select.from(),
            select.where(),
            select.groupBy(),
            select.having()),
        order,
        query.limit(),
        query.offset());
  }

  private static Query derivedColumn(Query query, int width, int place) {
    return Query.of(
        Query.Select.of(
            List.of(Query.Single.of(references(width).get(place))), from(query, width), null));
  }

  private static List<Source> from(Query query, int width) {
    return List.of(new Source.Derived(query, ROWS, names(width)));
  }

  private static List<Expression> references(int width) {
    return names(width).stream()
        .<Expression>map(name -> Expression.Reference.to(ROWS, name))
        .toList();
  }

  private static List<Name> names(int width) {
    return IntStream.range(0, width).mapToObj(place -> Name.exact("rowhold_" + place)).toList();
  }
}
