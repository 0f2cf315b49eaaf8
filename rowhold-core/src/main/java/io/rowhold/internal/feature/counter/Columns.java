package io.rowhold.internal.feature.counter;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a counter names, and compares them with scope values. */
final class Columns {
  private Columns() {}

  static List<Table.Column> of(Table table, List<Name> names) throws SQLException {
    List<Table.Column> columns = new ArrayList<>();
    for (Name name : names) {
      columns.add(Binding.column(table, name));
    }
    return columns;
  }

  static boolean holdsWholeNumbers(Table.Column column) {
    return column.type().isExactNumber() && column.type().scale() == 0;
  }

  /** Appends {@code AND column = ?} for each column, and the scope's values to the list. */
  static SqlWriter matching(
      List<Table.Column> columns, Series series, SqlWriter out, List<Object> values)
      throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).type();
      out.text(" AND ").name(columns.get(i).name()).text(" = ");
      // Compared with other text, a CHAR column would lose the use of its index.
      if (type.kind() == DataType.Kind.CHAR) {
        out.text("CAST(? AS ").type(type).text(")");
      } else {
        out.text("?");
      }
      values.add(Conversions.convert(series.scope().get(i), type));
    }
    return out;
  }

  static @Nullable Long number(@Nullable Object value) {
    return value == null ? null : ((Number) value).longValue();
  }
}
