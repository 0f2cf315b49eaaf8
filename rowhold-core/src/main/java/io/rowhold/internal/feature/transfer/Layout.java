package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's rows start, what separates their fields, and which column each field is for.
 *
 * @param offset of the header, or without one of the first row, in characters
 * @param line at that offset
 * @param columns one for each field; null where the header has no name
 */
record Layout(
    CsvReader.Separator separator, int offset, int line, List<Table.@Nullable Column> columns) {
  /** The columns that get values, in the order of the fields. */
  List<Table.Column> filled() {
    return columns.stream().filter(Objects::nonNull).toList();
  }
}
