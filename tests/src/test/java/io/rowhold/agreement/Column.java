package io.rowhold.agreement;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A value that an expression can name.
 *
 * @param table empty if only the name is written: a column of USING, or a group's expression
 */
record Column(String table, String name, Kind kind) {
  String qualified() {
    return table.isEmpty() ? name : table + "." + name;
  }

  static List<Column> under(String table, List<Column> columns) {
    return columns.stream().map(each -> new Column(table, each.name, each.kind)).toList();
  }

  static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.joining(", "));
  }

  static List<Kind> kinds(List<Column> columns) {
    return columns.stream().map(Column::kind).toList();
  }
}
