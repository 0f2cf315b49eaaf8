package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Casts;
import io.rowhold.internal.statement.translation.Intervals;
import io.rowhold.internal.statement.translation.Texts;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The conversions of a value on its way to a variable that depend on more than the value itself.
 */
final class Assignments {
  private Assignments() {}

  /** {@link Variable#fit} does the rest. */
  static Typed converted(Typed value, Variable target, Usage usage) throws SQLException {
    DataType type = target.declaredType();
    if (type.isText()
        && type.isBounded()
        && usage.holdsNumber(value.expression())
        && Nodes.find(value.expression(), Expression.Reference.class).isEmpty()
        && Nodes.find(value.expression(), Expression.Aggregate.class).isEmpty()) {
      // In Teradata's mode the variable would cut the number to fit.
      return usage.add(new Input.Computed(value.expression(), type));
    }
    String format = target.traits().get(Traits.Trait.FORMAT);
    boolean printed =
        value.traits().has(Traits.Trait.FORMAT)
            || !value.type().intervalFields().isEmpty()
            || (value.type().isDateOrTime() && !value.is(DataType.Kind.DATE));
    if (type.isText() && printed) {
      return Texts.unpadded(value);
    } else if (type.isDateOrTime() && value.type().isText() && format != null) {
      return Casts.read(value, type, format);
    } else if (type.kind() == DataType.Kind.DATE && value.type().isExactNumber()) {
      return Casts.numberAsDate(value);
    }
    return type.isNumber() && value.is(DataType.Kind.DATE)
        ? Casts.dateAsNumber(value)
        : Intervals.asCount(value, type.isNumber());
  }

  /** A value on its way to the target of INTO at this place, if there is one. */
  static Typed converted(Typed value, List<Expression> into, int place, Binding binding)
      throws SQLException {
    Variable target = place < into.size() ? binding.variables().find(into.get(place)) : null;
    return target == null ? value : converted(value, target, binding.usage());
  }

  /** The query of a SELECT INTO, with each column converted for its target. */
  static Query converted(QueryBinder.Result rows, List<Expression> into, Binding binding)
      throws SQLException {
    if (!rows.shape().complete() || rows.shape().fields().size() != into.size()) {
      return rows.query();
    }
    // Changed in place, a value could alter the query's groups or its order.
    boolean inPlace =
        rows.query().body() instanceof Query.Select select
            && rows.query().orderBy().isEmpty()
            && !StoredRows.convertsLast(select)
            && select.items().stream().allMatch(Query.Single.class::isInstance);
    AlikeRows columns = new AlikeRows(rows.shape(), binding.mode());
    Query.Select select =
        inPlace
            ? (Query.Select) rows.query().body()
            : columns.listed(new Query.Nested(rows.query()));
    List<Query.Item> items = new ArrayList<>();
    for (Query.Item item : select.items()) {
      Query.Single single = (Query.Single) item;
      Variable target = binding.variables().find(into.get(items.size()));
      items.add(
          target == null
              ? single
              : single.withValue(
                  converted(
                          columns.value(items.size(), single.expression()), target, binding.usage())
                      .expression()));
    }
    if (items.equals(select.items())) {
      return rows.query();
    }
    Query.Select changed =
        new Query.Select(false, items, select.from(), select.where(), List.of(), select.having());
    return inPlace
        ? new Query(
            rows.query().with(), changed, List.of(), rows.query().limit(), rows.query().offset())
        : Query.of(changed);
  }
}
