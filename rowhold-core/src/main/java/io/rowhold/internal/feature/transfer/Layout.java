package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.transfer.records.CsvFormat;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's rows start, how their fields are written, and what each field is for.
 *
 * @param offset of the header, or without one of the first row, in characters of the sample
 * @param line at that offset
 * @param fields that each row must have
 * @param width how many fields the header has, with the empty ones at its end
 */
record Layout(CsvFormat format, int offset, long line, List<Field> fields, int width) {
  /**
   * One field of each row. With neither a column nor a reason to skip it, it must be empty.
   *
   * @param title as the header has it, or else empty
   */
  record Field(Table.@Nullable Column column, boolean skipped, String title) {
    static Field of(Table.Column column) {
      return new Field(column, false, column.name().text());
    }

    static Field skip(String title) {
      return new Field(null, true, title);
    }
  }

  /** The columns that get values, in the order of the fields. */
  List<Table.Column> filled() {
    return fields.stream().map(Field::column).filter(Objects::nonNull).toList();
  }

  /** A header by which LOAD finds the same columns with no mapping. */
  List<String> titles() {
    return fields.stream()
        .map(field -> field.column() == null ? "(skipped) " + field.title() : field.title())
        .toList();
  }

  /** Whether a record has all the fields, and beyond them only empty ones. */
  boolean fits(FileRecord record) {
    return record.size() >= fields.size() && record.firstFilled(fields.size()) < 0;
  }
}
