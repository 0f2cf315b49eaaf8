package io.rowhold.internal.postgres.rows;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.util.List;

/** The columns that statements find a row by: its primary key, or where it is stored. */
record Handle(List<Name> columns, List<DataType> types) {
  static final DataType TID = DataType.other("tid");

  /**
   * Has a size, since rows with unbounded text are fetched only a few at a time in a small heap.
   */
  static final DataType PLACE_TEXT = DataType.of(DataType.Kind.VARCHAR, 40);

  private static final Name CTID = Name.exact("ctid");

  /** Enough only on a table that has no partitions or children. */
  static final Handle TUPLE = new Handle(List.of(CTID), List.of(TID));

  static final Handle LOCATION =
      new Handle(List.of(Name.exact("tableoid"), CTID), List.of(DataType.other("oid"), TID));

  static Handle primaryKey(Table table) {
    return of(table.primaryKey().stream().map(name -> table.column(name).orElseThrow()).toList());
  }

  static Handle of(List<Table.Column> columns) {
    return new Handle(
        columns.stream().map(Table.Column::name).toList(),
        columns.stream().map(Table.Column::type).toList());
  }

  int size() {
    return columns.size();
  }

  /** Whether its last column is the ctid. */
  boolean isPhysical() {
    return columns.contains(CTID);
  }

  /** What to select to get its values. Those of a location come as text. */
  List<Expression> values(Name alias) {
    return columns.stream()
        .<Expression>map(column -> Expression.Reference.to(alias, column))
        .map(value -> isPhysical() ? new Expression.Cast(value, PLACE_TEXT) : value)
        .toList();
  }

  /** Whether its last column is an integer or a ctid, which compare here just as in the server. */
  boolean endsInNumber() {
    return isPhysical() || types.get(size() - 1).isInteger();
  }
}
