package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.statement.bind.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the rows that a counter with ASSIGN has given no number. */
public final class UnnumberedRows {
  private UnnumberedRows() {}

  /**
   * The SQL of each way to have no number. Each can use an index, which an OR of them could not.
   */
  public static List<String> tests(CounterDefinition counter, Table table, Connection connection)
      throws SQLException {
    Table.Column column = Binding.column(table, requireNonNull(counter.target()).column());
    String name = StoredNumbers.quote(column.name(), connection.engine().ownSchema()::writer);
    List<String> tests = new ArrayList<>(List.of(name + " IS NULL"));
    if (column.type().isNumber() && counter.assign() == CounterStatement.Assign.ON_COMMIT) {
      tests.add(name + " < 0");
    }
    if (column.type().isNumber() && counter.takesZeroForNone()) {
      tests.add(name + " = 0");
    }
    return tests;
  }

  /**
   * Those that the open transaction has inserted: the row number, and then the arguments of a draw.
   */
  public static List<@Nullable Object[]> ofTransaction(
      CounterDefinition counter, Table table, Connection connection, RowNumbering.ByCaller engine)
      throws SQLException {
    OwnSchema sql = connection.engine().ownSchema();
    SqlWriter select = sql.writer().text("SELECT " + engine.rowNumberColumn());
    counter.argumentColumns().forEach(name -> select.text(", ").name(name));
    String from = select.text(" FROM ").name(table.name()).text(" WHERE ").toSql().text();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (String test : tests(counter, table, connection)) {
      sql.query(
          from + test,
          row -> {
            if (engine.isNew(table.name(), (Long) requireNonNull(row[0]))) {
              rows.add(row);
            }
          });
    }
    return rows;
  }
}
