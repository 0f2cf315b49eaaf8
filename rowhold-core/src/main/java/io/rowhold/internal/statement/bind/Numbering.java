package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Rewrites the bound writes of a table for its counters' ASSIGN clauses. */
final class Numbering {
  private static final Expression NULL = new Expression.Literal(null, DataType.UNKNOWN);

  private static final Expression ZERO = new Expression.Literal(0, DataType.INTEGER);

  private final Usage usage;
  private final Table table;
  private final List<NumberedColumn> numbered;

  Numbering(Binding binding, Table table) throws SQLException {
    this.usage = binding.usage();
    this.table = table;
    this.numbered = binding.numberedColumns(table);
  }

  /** Gives each numbered column a value in each row of VALUES. */
  DataStatement.Insert fill(DataStatement.Insert insert) throws SQLException {
    if (numbered.isEmpty() || !(insert.rows().body() instanceof Query.Values values)) {
      return insert;
    }
    List<Name> given =
        insert.columns().isEmpty()
            ? table.columns().stream().map(Table.Column::name).toList()
            : insert.columns();
    if (Set.copyOf(given).size() < given.size()) {
      return insert; // The engine says what is wrong.
    }
    List<Name> columns = given;
    List<List<Expression>> rows = new ArrayList<>();
    for (List<Expression> written : values.rows()) {
      NewRow row = new NewRow(table, given, written, usage, (bound, column) -> bound);
      for (NumberedColumn column : numbered) {
        fill(row, column);
      }
      columns = row.columns();
      rows.add(row.values());
    }
    Query query = insert.rows();
    return insert.withRows(
        columns,
        new Query(
            query.with(), new Query.Values(rows), query.orderBy(), query.limit(), query.offset()));
  }

  /** The rows that MERGE inserts are known only to the engine. */
  void requireFillable(DataStatement.MergeInsert insert) throws SQLException {
    for (NumberedColumn each : numbered) {
      boolean filledLater = each.byTriggers() || !each.column().notNull();
      if (!filledLater
          && !insert.columns().isEmpty()
          && !insert.columns().contains(each.column().name())) {
        throw Condition.NOT_SUPPORTED.error(
            "The counter "
                + each.counter()
                + " can't number the rows of a MERGE here. Use INSERT for the new rows.");
      }
    }
  }

  /**
   * Keeps an update from a stale copy of a row from taking away the number that a commit gave it.
   */
  Assignment keepingNumber(Assignment assignment, Expression current) {
    for (NumberedColumn each : numbered) {
      if (each.atCommit()
          && !each.byTriggers()
          && each.column().name().equals(assignment.column())) {
        Expression value =
            assignment.value() instanceof Expression.Default ? NULL : assignment.value();
        Expression unnumbered = isNone(value, each);
        return new Assignment(
            assignment.column(),
            new Expression.Case(null, List.of(new Expression.When(unnumbered, current)), value));
      }
    }
    return assignment;
  }

  /** Whether a value stands for no number: NULL, a dummy 0 or a placeholder. */
  static Expression isNone(Expression value, NumberedColumn column) {
    List<Expression> tests = new ArrayList<>(List.of(new Expression.IsNull(value)));
    if (column.atCommit() && column.column().type().isNumber()) {
      tests.add(new Expression.Binary(Operator.LESS, value, ZERO));
    }
    if (column.zeroIsNone()) {
      tests.add(new Expression.Binary(Operator.EQUAL, value, ZERO));
    }
    return tests.size() == 1 ? tests.get(0) : new Expression.Or(tests);
  }

  private void fill(NewRow row, NumberedColumn numberedColumn) throws SQLException {
    Table.Column column = numberedColumn.column();
    Expression.Parameter given = given(row, numberedColumn);
    Input filled;
    if (numberedColumn.atCommit() || numberedColumn.leftToTriggers()) {
      filled = new Input.Provisional(given.index(), numberedColumn, column.type());
    } else {
      List<Expression> arguments = new ArrayList<>();
      for (Table.Column argument : numberedColumn.arguments()) {
        arguments.add(row.settle(argument, numberedColumn.sources()));
      }
      Input drawn =
          new Input.Drawn(
              numberedColumn.counter(),
              arguments,
              new Expression.IsNull(given),
              numberedColumn.type());
      filled = new Input.Either(given.index(), add(drawn).index(), column.type());
    }
    row.put(column.name(), add(filled));
  }

  /** The row's own number, which is NULL if it has none. */
  private Expression.Parameter given(NewRow row, NumberedColumn numberedColumn) {
    Table.Column column = numberedColumn.column();
    Expression value = row.get(column.name());
    if (value == null || value instanceof Expression.Default) {
      return add(new Input.Computed(NULL, column.type()));
    }
    Expression.Parameter given = add(new Input.Computed(value, column.type()));
    Expression.When real =
        new Expression.When(new Expression.Binary(Operator.NOT_EQUAL, given, ZERO), given);
    return numberedColumn.zeroIsNone()
        ? add(new Input.Computed(new Expression.Case(null, List.of(real), null), column.type()))
        : given;
  }

  private Expression.Parameter add(Input input) {
    return (Expression.Parameter) usage.add(input).expression();
  }
}
