package io.rowhold.internal.feature.counter.definition;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a counter names, and compares them with scope values. */
public final class Columns {
  private Columns() {}

  public static List<Table.Column> of(Table table, List<Name> names) throws SQLException {
    List<Table.Column> columns = new ArrayList<>();
    for (Name name : names) {
      columns.add(Binding.column(table, name));
    }
    return columns;
  }

  /** The FOR column. */
  public static Table.Column numbered(CounterDefinition counter, Connection connection)
      throws SQLException {
    return Binding.column(
        connection.tables().get(counter.table()), requireNonNull(counter.target()).column());
  }

  /** SQL that tells a row with no number: NULL, a placeholder or a dummy 0. */
  public static String unnumbered(CounterDefinition counter, Connection connection)
      throws SQLException {
    Table.Column column = numbered(counter, connection);
    boolean number = column.type().isNumber();
    return ("(%1$s IS NULL"
            + (number && counter.rules().atCommit() ? " OR %1$s < 0" : "")
            + (number && counter.takesZeroForNone() ? " OR %1$s = 0" : "")
            + ")")
        .formatted(StoredNumbers.quote(column.name(), connection.engine().ownSchema()::writer));
  }

  /** SQL that tells a row with no number that is no draft. */
  public static String awaitingNumber(CounterDefinition counter, Connection connection)
      throws SQLException {
    String condition = counter.rules().condition();
    return unnumbered(counter, connection) + (condition == null ? "" : " AND (" + condition + ")");
  }

  /** The key by which a COLUMN counter finds the parent row of a scope. */
  public static List<Table.Column> parentKey(CounterDefinition counter, Table parent)
      throws SQLException {
    if (counter.scopes().isEmpty()) {
      return List.of();
    }
    List<Name> key = parent.primaryKey();
    if (key.size() != counter.scopes().size()
        || (key.containsAll(counter.scopes()) && !key.equals(counter.scopes()))) {
      throw counter.refusal(
          "finds its row by the primary key of "
              + parent.name()
              + ", which is "
              + (key.isEmpty() ? "missing" : key)
              + ". Let PER name one scope for each of its columns, in order.");
    }
    return of(parent, key);
  }

  static boolean holdsWholeNumbers(Table.Column column) {
    return column.type().isExactNumber() && column.type().scale() == 0;
  }

  /** Appends {@code AND column = ?} for each column, and the scope's values to the list. */
  public static SqlWriter matching(
      List<Table.Column> columns,
      Series series,
      SqlWriter out,
      Supplier<SqlWriter> writer,
      List<Object> values)
      throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).type();
      out.text(" AND " + Scopes.folded(columns.get(i), writer) + " = ");
      // Compared with other text, a CHAR column would lose the use of its index.
      if (columns.get(i).ignoresCase()) {
        out.text("CAST(? AS VARCHAR)");
      } else if (type.kind() == DataType.Kind.CHAR) {
        out.text("CAST(? AS ").type(type).text(")");
      } else {
        out.text("?");
      }
      String value = series.scope().get(i);
      values.add(columns.get(i).ignoresCase() ? value : Conversions.convert(value, type));
    }
    return out;
  }

  public static @Nullable Long number(@Nullable Object value) {
    return value == null ? null : ((Number) value).longValue();
  }
}
