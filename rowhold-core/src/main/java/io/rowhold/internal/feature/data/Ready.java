package io.rowhold.internal.feature.data;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.runtime.connection.Change;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.BoundStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement as the engine runs it.
 *
 * @param prepared null for LOCK TABLE, which has nothing to run
 * @param split null unless each row needs a number of its own. The rest is then the query that
 *     finds the rows.
 */
record Ready(BoundStatement bound, Statements.@Nullable Prepared prepared, @Nullable Split split) {
  static Ready of(DataStatement statement, Binding binding, Statements engine) throws SQLException {
    Split split = Split.of(statement, binding);
    BoundStatement bound = binding.statement(split == null ? statement : split.source());
    return new Ready(
        bound,
        statement instanceof DataStatement.Lock ? null : engine.prepare(bound.tree()),
        split);
  }

  /** The write that a split statement makes of one row, for which a draw is made once. */
  static Ready ofOneRow(DataStatement write, Binding binding, Statements engine)
      throws SQLException {
    BoundStatement bound =
        write instanceof DataStatement.Update update
            ? binding.updateOfOneRow(update)
            : binding.statement(write);
    return new Ready(bound, engine.prepare(bound.tree()), null);
  }

  Change change() {
    BoundStatement.Target target = requireNonNull(bound.target());
    DataStatement write = bound.tree();
    Change.Kind kind = Change.Kind.DELETE;
    if (write instanceof DataStatement.Insert) {
      kind = Change.Kind.INSERT;
    } else if (write instanceof DataStatement.Merge) {
      kind = Change.Kind.MERGE;
    } else if (write instanceof DataStatement.Update) {
      kind = Change.Kind.UPDATE;
    }
    return new Change(kind, target.table(), target.columns());
  }

  /**
   * The select list of a query that only hands back its parameters, as a lone draw does. Else
   * empty.
   */
  List<Expression.Parameter> echoed() {
    if (!(bound.tree() instanceof DataStatement.Select select
        && select.query().body() instanceof Query.Select body
        && body.from().isEmpty()
        && select.query().equals(Query.of(Query.Select.of(body.items(), List.of(), null))))) {
      return List.of();
    }
    List<Expression.Parameter> parameters = new ArrayList<>();
    for (Query.Item item : body.items()) {
      if (!(item instanceof Query.Single single
          && single.expression() instanceof Expression.Parameter parameter)) {
        return List.of();
      }
      parameters.add(parameter);
    }
    return parameters;
  }
}
