package io.rowhold.agreement;

import java.util.List;

/**
 * A table, a view or a table of WITH.
 *
 * @param keys the unique ones
 */
record Relation(String name, List<Column> columns, List<List<String>> keys) {
  Relation(String name, List<Column> columns) {
    this(name, columns, List.of());
  }

  Column column(String column) {
    return columns.stream().filter(each -> each.name().equals(column)).findFirst().orElseThrow();
  }
}
