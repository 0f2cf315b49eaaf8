package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.transfer.fields.DecimalMark;
import io.rowhold.internal.feature.transfer.fields.FieldReader;
import io.rowhold.internal.feature.transfer.fields.Notation;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import io.rowhold.internal.feature.transfer.records.NullRows;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the records of a file into values of the table's columns. */
final class RowReader {
  /** Ctrl-Z, with which some old programs end a file. */
  private static final String END_OF_FILE = "\u001A";

  private final DataFile file;
  private final Layout layout;
  private final int filledCount;
  private final DecimalMark mark;
  private final @Nullable FieldReader[] readers;
  private final SplitNumbers splitNumbers;
  private boolean wrongEncoding;

  RowReader(DataFile file, Notation notation, Layout layout) {
    this.file = file;
    this.layout = layout;
    filledCount = layout.filled().size();
    mark = new DecimalMark(notation.decimalMark(), pointTrust());
    splitNumbers = new SplitNumbers(layout);
    readers = new FieldReader[layout.fields().size()];
    for (int i = 0; i < readers.length; i++) {
      Table.Column column = layout.fields().get(i).column();
      readers[i] = column == null ? null : new FieldReader(column.type(), notation, mark);
    }
  }

  /**
   * Spreadsheets choose semicolons where the comma is the decimal mark, and tabs in any country.
   */
  private DecimalMark.PointTrust pointTrust() {
    char delimiter = layout.format().delimiter();
    if (delimiter == ',') {
      return DecimalMark.PointTrust.ALWAYS;
    }
    return delimiter == ';' && file.delimiter() == null
        ? DecimalMark.PointTrust.NEVER
        : DecimalMark.PointTrust.IF_UNIFORM;
  }

  /** Learns from the first rows what they can tell about each other. */
  void preview(List<FileRecord> sample) {
    List<FileRecord> rows = sample.stream().filter(layout::fits).toList();
    splitNumbers.preview(rows);
    // Between commas a decimal comma is too unusual to overrule the numbers above it.
    boolean usualMarkOnly = layout.format().delimiter() == ',';
    for (FileRecord row : rows) {
      for (int i = 0; i < readers.length && !mark.isSettled(); i++) {
        FieldReader reader = readers[i];
        if (reader != null
            && !(usualMarkOnly && row.text(i).lastIndexOf(',') > row.text(i).lastIndexOf('.'))) {
          reader.preview(row.text(i));
        }
      }
    }
  }

  /** Whether a record is an empty row. One that UNLOAD may have written for blank text is not. */
  boolean isEmpty(FileRecord row) {
    if (!row.isBlank()) {
      return row.size() == 1 && readers.length > 1 && row.text(0).equals(END_OF_FILE);
    }
    List<@Nullable String> fields = row.fields();
    return fields.size() != readers.length
        || fields.stream().allMatch(Objects::isNull)
        || IntStream.range(0, fields.size())
            .anyMatch(i -> fields.get(i) != null && !keepsBlanks(i));
  }

  /** One value for each column that is filled. */
  @Nullable Object[] values(FileRecord row) throws SQLException {
    requireAllFields(row);
    @Nullable Object[] values = new Object[filledCount];
    int next = 0;
    for (int i = 0; i < row.size(); i++) {
      FieldReader reader = i < readers.length ? readers[i] : null;
      String field = i == 0 ? NullRows.firstField(row.fields()) : row.fields().get(i);
      if (reader != null) {
        values[next++] = field == null ? null : value(reader, field, row, i);
      } else if (field != null
          && !field.isBlank()
          && !(i < readers.length && layout.fields().get(i).skipped())) {
        throw file.origin()
            .unreadable(
                row.line(),
                "Field "
                    + (i + 1)
                    + ", "
                    + ValueText.quote(field)
                    + ", has no column. Put quotes around a value with '"
                    + layout.format().delimiter()
                    + "' in it, or give the file's DELIMITER, or list the fields, as in"
                    + " COLUMNS (name, SKIP, price).");
      }
    }
    return values;
  }

  boolean isReadable(FileRecord row) {
    return !presentValues(row).isEmpty();
  }

  /**
   * Any title would pass for a row of text, so it takes two values, one of them of another type.
   */
  boolean isData(FileRecord row) {
    List<Object> values = presentValues(row);
    return values.size() > 1 && !values.stream().allMatch(String.class::isInstance);
  }

  /** Whether some field is a number, a date or the like, as its column is and no title would be. */
  boolean hasTypedValue(FileRecord row) {
    return IntStream.range(0, Math.min(readers.length, row.size()))
        .anyMatch(i -> isTypedValue(row, i));
  }

  /** Whether a refusal was about the whole file, so that to set its row aside would not do. */
  boolean doubtsFile() {
    return wrongEncoding
        || Arrays.stream(readers).anyMatch(reader -> reader != null && reader.doubtsFile());
  }

  /** Fails if a value stays ambiguous at the end of the file. */
  void finish() throws SQLException {
    for (int i = 0; i < readers.length; i++) {
      int index = i;
      FieldReader reader = readers[i];
      if (reader != null) {
        reader.finish(line -> place(line, index));
      }
    }
  }

  private void requireAllFields(FileRecord row) throws SQLException {
    if (row.size() < readers.length) {
      throw file.origin()
          .unreadable(
              row.line(),
              "The row that starts with "
                  + ValueText.quote(row.text(Math.max(0, row.firstFilled(0))))
                  + " has "
                  + row.size()
                  + " of "
                  + readers.length
                  + " fields. Complete it, or give the file's DELIMITER, or set such rows aside"
                  + " with REJECTS TO 'file' LIMIT n.");
    }
    String number = splitNumbers.in(row);
    if (number != null && layout.fits(row)) {
      throw file.origin()
          .unreadable(
              row.line(),
              "The row has a field too many, so "
                  + ValueText.quote(number)
                  + " may be one number or two. Put quotes"
                  + " around it or, if every line ends in the delimiter, list the fields, as in COLUMNS (name, price, SKIP).");
    }
  }

  private @Nullable Object value(FieldReader reader, String field, FileRecord row, int index)
      throws SQLException {
    try {
      if (TextFiles.isDamaged(field)) {
        wrongEncoding = true;
        throw Condition.UNREADABLE_FILE.error(
            ValueText.quote(TextFiles.withDamageShown(field))
                + " can't be read. "
                + file.wrongEncoding());
      }
      return reader.read(field, row.isQuoted(index), row.line());
    } catch (SQLException e) {
      throw Condition.reworded(e, place(row.line(), index) + ": " + e.getMessage());
    }
  }

  private List<Object> presentValues(FileRecord row) {
    try {
      return row.isBlank()
          ? List.of()
          : Arrays.stream(values(row)).filter(Objects::nonNull).toList();
    } catch (SQLException notARow) {
      return List.of();
    }
  }

  private boolean isTypedValue(FileRecord row, int index) {
    FieldReader reader = readers[index];
    try {
      return reader != null
          && !keepsBlanks(index)
          && reader.read(row.text(index), false, row.line()) != null;
    } catch (SQLException noValue) {
      return false;
    }
  }

  private String place(long line, int index) {
    return file.origin().at(line)
        + ", column "
        + (index + 1)
        + " ("
        + requireNonNull(layout.fields().get(index).column()).name()
        + ")";
  }

  private boolean keepsBlanks(int index) {
    Table.Column column = layout.fields().get(index).column();
    return column != null && FieldReader.keepsBlanks(column.type());
  }
}
