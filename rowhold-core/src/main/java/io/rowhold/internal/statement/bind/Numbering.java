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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rewrites the bound writes of a table for its counters' ASSIGN clauses. */
final class Numbering {
  private static final Expression NULL = new Expression.Literal(null, DataType.UNKNOWN);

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
      Map<Name, Expression> row = new LinkedHashMap<>();
      for (int i = 0; i < written.size(); i++) {
        row.put(given.get(i), written.get(i));
      }
      for (NumberedColumn column : numbered) {
        fill(row, column);
      }
      columns = List.copyOf(row.keySet());
      rows.add(List.copyOf(row.values()));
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
      boolean filledLater = each.byTriggers() || (each.atCommit() && !each.column().notNull());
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
        Expression unnumbered = new Expression.IsNull(value);
        if (each.column().type().isNumber()) {
          Expression zero = new Expression.Literal(0, DataType.INTEGER);
          unnumbered =
              new Expression.Or(
                  List.of(unnumbered, new Expression.Binary(Operator.LESS, value, zero)));
        }
        return new Assignment(
            assignment.column(),
            new Expression.Case(null, List.of(new Expression.When(unnumbered, current)), value));
      }
    }
    return assignment;
  }

  private void fill(Map<Name, Expression> row, NumberedColumn numberedColumn) {
    Table.Column column = numberedColumn.column();
    Expression.Parameter given = fixed(row, column, NULL);
    Input filled;
    if (numberedColumn.atCommit()) {
      filled = new Input.Provisional(given.index(), numberedColumn, column.type());
    } else {
      List<Expression> arguments = new ArrayList<>();
      for (Table.Column argument : numberedColumn.arguments()) {
        String usual = numberedColumn.defaults().get(argument.name());
        arguments.add(
            fixed(
                row,
                argument,
                usual == null ? NULL : new Expression.Opaque(List.of(usual), List.of())));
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

  /**
   * Settles a column's value before the statement runs, so that the draw and the row see the same.
   */
  private Expression.Parameter fixed(
      Map<Name, Expression> row, Table.Column column, Expression usual) {
    Expression value = row.get(column.name());
    Expression.Parameter parameter =
        add(
            new Input.Computed(
                value == null || value instanceof Expression.Default ? usual : value,
                column.type()));
    row.put(column.name(), parameter);
    return parameter;
  }

  private Expression.Parameter add(Input input) {
    return (Expression.Parameter) usage.add(input).expression();
  }
}
