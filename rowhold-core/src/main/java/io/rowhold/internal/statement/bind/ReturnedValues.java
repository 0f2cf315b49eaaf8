package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.statement.translation.Typed;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bound RETURNING list, with each star written out and each value converted for its INTO target.
 *
 * @param columns labelled as typed; a type is unknown if only the engine can tell it
 */
public record ReturnedValues(List<Expression> values, List<ResultColumn> columns) {
  static final ReturnedValues NONE = new ReturnedValues(List.of(), List.of());

  /** Binds against the written table, which is the relation. */
  static ReturnedValues bind(@Nullable Returning written, Relation row, Binding binding)
      throws SQLException {
    if (written == null) {
      return NONE;
    }
    Scope scope = Scope.of(row);
    scope.setRepeats(true);
    ExpressionBinder binder = new ExpressionBinder(binding, scope);
    List<Expression> values = new ArrayList<>();
    List<ResultColumn> columns = new ArrayList<>();
    for (Query.Single item : listed(written.items(), row)) {
      if (Expressions.walk(item.expression()).anyMatch(Functions::isAggregate)) {
        throw Condition.SYNTAX_ERROR.error(
            "RETURNING gives values of each row, so it takes no aggregate or window function. Compute that in a query.");
      }
      Typed value =
          Assignments.converted(
              binder.bind(item.expression()), written.into(), values.size(), binding);
      values.add(value.expression());
      columns.add(new ResultColumn(item.name().text(), value.type(), true));
    }
    if (!written.into().isEmpty()) {
      Variables.requireTargetForEach(written.into(), values.size());
    }
    return new ReturnedValues(values, columns);
  }

  /** As a part of the bound write. Null if it has none. */
  @Nullable Returning clause() {
    return values.isEmpty()
        ? null
        : new Returning(values.stream().<Query.Item>map(Query.Single::of).toList(), List.of());
  }

  private static List<Query.Single> listed(List<Query.Item> items, Relation row)
      throws SQLException {
    List<Query.Single> listed = new ArrayList<>();
    for (Query.Item item : items) {
      if (item instanceof Query.Single single) {
        listed.add(single);
      } else if (row.answersTo(((Query.Star) item).qualifier())) {
        row.fields()
            .forEach(field -> listed.add(Query.Single.of(Expression.Reference.to(field.name()))));
      } else {
        throw Condition.NO_SUCH_OBJECT.error(
            "RETURNING sees only "
                + row.name()
                + ", which the statement writes. Name its columns.");
      }
    }
    return listed;
  }
}
