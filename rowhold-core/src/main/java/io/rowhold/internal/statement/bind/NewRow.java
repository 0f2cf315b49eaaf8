package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Settles the values of one row of VALUES before its statement runs, so that a draw and the row see
 * the same.
 */
final class NewRow {
  /** Binds a value that the statement gives, unless it is bound already. */
  interface Binder {
    Expression bind(Expression given, Table.Column column) throws SQLException;
  }

  private final Table table;
  private final Usage usage;
  private final Binder binder;
  private final Map<Name, Expression> values = new LinkedHashMap<>();

  NewRow(Table table, List<Name> columns, List<Expression> given, Usage usage, Binder binder) {
    this.table = table;
    this.usage = usage;
    this.binder = binder;
    for (int i = 0; i < given.size(); i++) {
      values.put(columns.get(i), given.get(i));
    }
  }

  List<Name> columns() {
    return List.copyOf(values.keySet());
  }

  List<Expression> values() {
    return List.copyOf(values.values());
  }

  /** Null if the row leaves the column out. */
  @Nullable Expression get(Name column) {
    return values.get(column);
  }

  void put(Name column, Expression value) {
    values.put(column, value);
  }

  /** The value that the column is going to hold. */
  Expression.Parameter settle(Table.Column column, ColumnSources sources) throws SQLException {
    Expression generated = sources.generated(table, column.name(), used -> settle(used, sources));
    if (generated != null) {
      return computed(generated, column);
    }
    Expression given = values.get(column.name());
    boolean usual = given == null || given instanceof Expression.Default;
    if (usual && column.hasDefault() && !sources.defaults().containsKey(column.name())) {
      throw Condition.NOT_SUPPORTED.error(
          "A counter needs the value of "
              + column.name()
              + ", which only the engine knows here. Give it in the INSERT, or use ASSIGN ON COMMIT.");
    }
    Expression.Parameter settled =
        computed(
            given == null || usual ? sources.usual(column.name()) : binder.bind(given, column),
            column);
    values.put(column.name(), settled);
    return settled;
  }

  private Expression.Parameter computed(Expression value, Table.Column column) {
    return (Expression.Parameter) usage.add(new Input.Computed(value, column.type())).expression();
  }
}
