package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.postgres.rows.Columns;
import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.postgres.types.PostgresValues;
import io.rowhold.internal.sql.tree.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends rows to the server as one array for each column. */
final class ArrayColumns {
  private ArrayColumns() {}

  /** A value of one of the engine's own types stays text, since it may be an array itself. */
  static String elementType(DataType type) {
    return isKeptAsText(type) ? "varchar" : PostgresTypes.ofValue(type);
  }

  static boolean isKeptAsText(DataType type) {
    return type.kind() == DataType.Kind.OTHER || type.kind() == DataType.Kind.UNKNOWN;
  }

  /** The SQL for a column's array, with one marker. */
  static String marker(DataType type) {
    return "CAST(CAST(? AS " + Columns.arrayType(type) + ") AS " + elementType(type) + "[])";
  }

  static List<Object> values(
      List<DataType> types, List<@Nullable Object[]> rows, PostgresValues values) {
    Columns columns = new Columns(values);
    return IntStream.range(0, types.size())
        .mapToObj(i -> columns.array(types.get(i), rows, row -> row[i]))
        .toList();
  }
}
