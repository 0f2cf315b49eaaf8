package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the records of a file into values of the table's columns. */
final class RowReader {
  private final DataFile file;
  private final Layout layout;
  private final List<Table.Column> filled;
  private final int leastFields;
  private final NumberReader numbers;
  private final DateReader dates;

  RowReader(DataFile file, Layout layout) {
    this.file = file;
    this.layout = layout;
    filled = layout.filled();
    leastFields = layout.columns().indexOf(filled.get(filled.size() - 1)) + 1;
    // Spreadsheets choose semicolons where the comma is the decimal mark.
    numbers =
        new NumberReader(
            file.decimalMark(), file.delimiter() != null || layout.separator().delimiter() != ';');
    dates = new DateReader(file.dates());
  }

  /** The columns that get values. */
  List<Table.Column> columns() {
    return filled;
  }

  /** Whether a record is an empty row. One that UNLOAD may have written for blank text is not. */
  boolean isEmpty(CsvReader.Row row) {
    if (!row.isBlank()) {
      return false;
    }
    List<@Nullable String> fields = row.fields();
    return fields.size() != layout.columns().size()
        || fields.stream().allMatch(Objects::isNull)
        || IntStream.range(0, fields.size())
            .anyMatch(i -> fields.get(i) != null && !keepsBlanks(layout.columns().get(i)));
  }

  /** One value for each column that is filled. */
  @Nullable Object[] values(CsvReader.Row row) throws SQLException {
    List<@Nullable String> fields = row.fields();
    if (fields.size() < leastFields) {
      throw file.unreadable(
          row.line(),
          "The row that starts with "
              + ValueText.quote(requireNonNullElse(fields.get(0), ""))
              + " has "
              + fields.size()
              + " of "
              + leastFields
              + " fields. Complete or remove it, or give the file's DELIMITER.");
    }
    Escapes.unmarkNullRow(fields);
    @Nullable Object[] values = new Object[filled.size()];
    int next = 0;
    for (int i = 0; i < fields.size(); i++) {
      Table.Column column = i < layout.columns().size() ? layout.columns().get(i) : null;
      String field = fields.get(i);
      if (column != null) {
        values[next++] = field == null ? null : value(field, column, row.line(), i + 1);
      } else if (field != null && !field.isBlank()) {
        throw file.unreadable(
            row.line(),
            "Field "
                + (i + 1)
                + ", "
                + ValueText.quote(field)
                + ", has no column. Put quotes around a value with '"
                + layout.separator().delimiter()
                + "' in it, or give the file's DELIMITER, or name the column in the header.");
      }
    }
    return values;
  }

  /** Fails if a value stays ambiguous at the end of the file. */
  void finish() throws SQLException {
    numbers.requireSettled();
  }

  private @Nullable Object value(String field, Table.Column column, long line, int position)
      throws SQLException {
    Supplier<String> place =
        () -> file.at(line) + ", column " + position + " (" + column.name() + ")";
    DataType type = column.type();
    try {
      if (TextFiles.isDamaged(field)) {
        String shown = field.replace((char) TextFiles.UNDECODABLE, '?');
        throw Condition.UNREADABLE_FILE.error(
            ValueText.quote(shown) + " can't be read. " + file.wrongEncoding());
      }
      if (keepsBlanks(column)) {
        return Conversions.convert(
            file.forSpreadsheet() ? Escapes.unguardFormula(field) : field, type);
      }
      String text = field.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
      if (text.isEmpty()) {
        return null;
      }
      if (type.isNumber()) {
        return numbers.read(text, type, place);
      }
      if (type.kind() == DataType.Kind.TIME) {
        return Conversions.convert(text.indexOf(':') == 1 ? "0" + text : text, type);
      }
      return type.isDateOrTime() ? dates.read(text, type) : Conversions.convert(text, type);
    } catch (SQLException e) {
      throw Condition.reworded(e, place.get() + ": " + e.getMessage());
    }
  }

  private static boolean keepsBlanks(Table.@Nullable Column column) {
    return column != null
        && (column.type().isText() || column.type().kind() == DataType.Kind.OTHER);
  }
}
