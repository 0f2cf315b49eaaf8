package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds the ORDER BY of one query. A bare name there means a column of the result before anything
 * else.
 */
final class OrderBinder {
  /** A key that is a column of the result, counted from 0, or else -1. */
  private record Key(Query.Ordering written, int column, Expression expression) {}

  private final Binding binding;
  private final QueryBinder.BoundBody body;
  private final AlikeRows rows;
  private final List<Key> keys = new ArrayList<>();

  /** A key that is no column of the result becomes one of the qualification's inner query. */
  OrderBinder(
      Binding binding,
      QueryBinder.BoundBody body,
      List<Query.Ordering> written,
      @Nullable Qualification qualification)
      throws SQLException {
    this.binding = binding;
    this.body = body;
    this.rows = new AlikeRows(body.shape(), binding.mode());
    for (Query.Ordering ordering : written) {
      keys.add(key(ordering, qualification));
    }
  }

  /** The body in a form in which the keys can be computed. */
  Query.Body sortable(Query.Body bound) {
    boolean listed =
        bound instanceof Query.Select select
            && select.items().stream().allMatch(Query.Single.class::isInstance);
    return !listed && keys.stream().anyMatch(this::isLooseColumn) ? rows.listed(bound) : bound;
  }

  List<Query.Ordering> orderings(Query.Body sortable) {
    List<Query.Ordering> orderings = new ArrayList<>();
    for (Key key : keys) {
      Expression expression = key.expression();
      if (isLooseColumn(key) && sortable instanceof Query.Select select && !select.distinct()) {
        Typed value =
            rows.value(
                key.column(), ((Query.Single) select.items().get(key.column())).expression());
        expression =
            Cases.isLoose(value, binding.mode()) ? Cases.key(value, binding.mode()) : expression;
      }
      orderings.add(binding.ordering(key.written(), expression));
    }
    return orderings;
  }

  private boolean isLooseColumn(Key key) {
    return key.column() >= 0 && body.shape().complete() && rows.isLoose(key.column());
  }

  private Key key(Query.Ordering ordering, @Nullable Qualification qualification)
      throws SQLException {
    Expression written = ordering.key();
    List<Relation.Field> fields = body.shape().fields();
    if (written instanceof Expression.Literal literal) {
      return new Key(
          ordering,
          literal.value() instanceof Integer place && place > 0 && place <= fields.size()
              ? place - 1
              : -1,
          written);
    } else if (written instanceof Expression.Reference name
        && name.path().size() == 1
        && (body.shape().field(name.last()) != null || body.list() == null)) {
      return new Key(
          ordering,
          fields.stream().map(Relation.Field::name).toList().indexOf(name.last()),
          written);
    }
    SelectList list = body.list();
    if (list == null) {
      return new Key(ordering, -1, new ExpressionBinder(binding, body.scope()).expression(written));
    }
    SelectList.Key key = list.key(written);
    if (key.column() >= 0 && (qualification != null || body.distinct())) {
      return new Key(ordering, key.column(), Typed.of(key.column() + 1).expression());
    }
    boolean loose = Cases.isLoose(key.value(), binding.mode());
    Typed value =
        new Typed(
            body.groups().of(loose ? key.value().expression() : key.forEngine()),
            key.value().type(),
            key.value().traits());
    Expression expression = Cases.key(value, binding.mode());
    return new Key(
        ordering, -1, qualification == null ? expression : qualification.column(expression));
  }
}
