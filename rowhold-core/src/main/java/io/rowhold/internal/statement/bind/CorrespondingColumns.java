package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Turns a set operation with CORRESPONDING into one whose operands list the columns. */
final class CorrespondingColumns {
  private static final Name ROWS = Name.exact("rowhold_corresponding");

  private CorrespondingColumns() {}

  static Query.SetOperation listed(Query.Corresponding written, Scope scope, Binding binding)
      throws SQLException {
    Query.SetOperation operation = written.operation();
    List<Name> columns = new ArrayList<>(written.columns());
    if (columns.isEmpty()) {
      columns.addAll(names(operation.left(), scope, binding));
      columns.retainAll(names(operation.right(), scope, binding));
    }
    if (columns.isEmpty()) {
      throw Condition.NO_SUCH_COLUMN.error(
          "CORRESPONDING finds no column name that both queries have. Give aliases, or list the columns after BY.");
    }
    return new Query.SetOperation(
        operation.operator(),
        operation.all(),
        only(columns, operation.left()),
        only(columns, operation.right()));
  }

  /** A binding of its own leaves no inputs behind. */
  private static List<Name> names(Query.Body operand, Scope scope, Binding binding)
      throws SQLException {
    Relation shape =
        new QueryBinder(new Binding(binding.dictionary(), binding.variables()))
            .bind(Query.of(operand), scope, List.of())
            .shape();
    return shape.complete()
        ? shape.fields().stream()
            .filter(field -> !field.nameless())
            .map(Relation.Field::name)
            .toList()
        : List.of();
  }

  private static Query.Body only(List<Name> columns, Query.Body operand) {
    return Query.Select.of(
        columns.stream()
            .<Query.Item>map(name -> Query.Single.of(Expression.Reference.to(ROWS, name)))
            .toList(),
        List.of(new Source.Derived(Query.of(operand), ROWS, List.of())),
        null);
  }
}
