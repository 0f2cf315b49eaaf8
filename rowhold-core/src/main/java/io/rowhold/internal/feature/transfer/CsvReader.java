package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads records one at a time, each with the line that it starts on. Empty lines are left out. */
final class CsvReader {
  /** Well above the columns of any table or spreadsheet. */
  private static final int MOST_FIELDS = 100_000;

  /** The parser's buffer holds a field and what it has read ahead. */
  private static final int MOST_BUFFERED = Limits.TEXT_LENGTH + 16 * 1024;

  /** Only these words set the parser's error about a long field apart from its others. */
  private static final String FULL_BUFFER = "maximum buffer size";

  /**
   * How fields are set apart.
   *
   * @param padded whether blanks around a field are layout rather than data
   */
  record Separator(char delimiter, boolean padded) {
    /** The fields of the first line of some text. None, if it is empty or not well formed. */
    List<@Nullable String> firstRecord(Reader text) {
      try {
        Iterator<Row> rows = parse(text, new Fields(padded, 1));
        Row first = rows.hasNext() ? rows.next() : null;
        return first == null || first.line() > 1 ? List.of() : first.fields();
      } catch (CsvParseException e) {
        return List.of();
      }
    }

    private Iterator<Row> parse(Reader text, Fields fields) {
      return de.siegmar.fastcsv.reader.CsvReader.builder()
          .fieldSeparator(delimiter)
          .trimWhitespacesAroundQuotes(padded)
          .allowUnclosedQuote(false)
          .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
          .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
          .maxBufferSize(MOST_BUFFERED)
          .build(fields, text)
          .iterator();
    }
  }

  /** A record. An unquoted empty field is null. */
  record Row(long line, List<@Nullable String> fields) {
    boolean isBlank() {
      for (String field : fields) {
        if (field != null && !field.isBlank()) {
          return false;
        }
      }
      return true;
    }
  }

  private final DataFile file;
  private final Fields latest;
  private final Iterator<Row> rows;

  /** The text, which the caller closes, starts at {@code firstLine} of the file. */
  CsvReader(DataFile file, Reader text, Separator separator, long firstLine) {
    this.file = file;
    latest = new Fields(separator.padded(), firstLine);
    rows = separator.parse(text, latest);
  }

  /** The next record, or null at the end. */
  @Nullable Row next() throws SQLException {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException e) {
      throw file.unreadable(requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw explain(e);
    }
  }

  private SQLException explain(CsvParseException failure) {
    if (latest.fields.size() == MOST_FIELDS) {
      return Condition.OVER_LIMIT.error(
          file.at(latest.line)
              + ": The row has "
              + MOST_FIELDS
              + " fields or more. Check the file's line ends.");
    }
    if (String.valueOf(requireNonNullElse(failure.getCause(), failure)).contains(FULL_BUFFER)) {
      return Condition.OVER_LIMIT.error(
          file.at(latest.line)
              + ": Field "
              + (latest.fields.size() + 1)
              + " is longer than "
              + Limits.TEXT_LENGTH / (1024 * 1024)
              + " MiB. Shorten it, or look for a quote that is never closed.");
    }
    return file.unreadable(
        latest.line,
        "A quoted field is never closed, or text follows its closing quote. Write a quote"
            + " inside a field twice, and check the DELIMITER.");
  }

  /** Gathers the fields of one record after another. */
  private static final class Fields extends CsvCallbackHandler<Row> {
    private final boolean padded;
    private final long firstLine;
    private long line;
    private List<@Nullable String> fields = new ArrayList<>();

    Fields(boolean padded, long firstLine) {
      this.padded = padded;
      this.firstLine = firstLine;
    }

    @Override
    protected void beginRecord(long lineOfText) {
      line = firstLine + lineOfText - 1;
      fields = new ArrayList<>();
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      if (length > Limits.TEXT_LENGTH || fields.size() == MOST_FIELDS) {
        throw new CsvParseException(FULL_BUFFER);
      }
      String field = new String(buffer, offset, length);
      field = padded && !quoted ? field.strip() : field;
      fields.add(field.isEmpty() && !quoted ? null : field);
    }

    @Override
    protected Row buildRecord() {
      return new Row(line, fields);
    }

    @Override
    protected RecordType getRecordType() {
      return fields.isEmpty() ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return fields.size();
    }

    @Override
    protected void setEmpty() {}

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}
  }
}
