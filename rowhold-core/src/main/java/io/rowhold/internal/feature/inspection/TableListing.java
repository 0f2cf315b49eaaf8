package io.rowhold.internal.feature.inspection;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes a table for INFO, with a row for each column. */
public final class TableListing {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("column", DataType.TEXT, false),
          new ResultColumn("type", DataType.TEXT, false),
          new ResultColumn("nullable", DataType.BOOLEAN, false),
          new ResultColumn("has_default", DataType.BOOLEAN, false),
          new ResultColumn("keys", DataType.TEXT, false));

  private TableListing() {}

  public static Outcome of(QualifiedName name, Connection connection) throws SQLException {
    Table table = find(name, connection);
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Table.Column column : table.columns()) {
      rows.add(
          new Object[] {
            column.name().text(),
            column.type().toString(),
            !column.notNull(),
            column.hasDefault(),
            keys(table, column.name())
          });
    }
    return Outcome.of(COLUMNS, rows);
  }

  /** Looking begins no transaction, which would keep the user from changing connections. */
  private static Table find(QualifiedName name, Connection connection) throws SQLException {
    connection.tables().forget();
    if (connection.transaction().isOpen()) {
      return connection.atomically(() -> connection.tables().get(name));
    }
    try (Inspection.Undo unused = connection.engine().transactions()::rollback) {
      return connection.tables().get(name);
    }
  }

  private static String keys(Table table, Name column) {
    StringJoiner keys = new StringJoiner(", ");
    for (List<Name> key : table.uniqueKeys()) {
      if (key.contains(column)) {
        keys.add(
            (key.equals(table.primaryKey()) ? "PRIMARY KEY" : "UNIQUE")
                + (key.size() > 1 ? listed(key) : ""));
      }
    }
    for (Table.ForeignKey key : table.foreignKeys()) {
      if (key.childColumns().contains(column)) {
        keys.add("REFERENCES " + key.parent() + listed(key.parentColumns()));
      }
    }
    return keys.toString();
  }

  private static String listed(List<Name> columns) {
    return columns.stream().map(Name::text).collect(Collectors.joining(", ", " (", ")"));
  }
}
