package io.rowhold.internal.feature.transfer.records;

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
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads records one at a time. Empty lines are records too, of one field that is null. */
public final class CsvReader {
  /** Well above the columns of any table or spreadsheet. */
  private static final int MOST_FIELDS = 100_000;

  /** The parser's buffer holds a field and what it has read ahead. */
  private static final int MOST_BUFFERED = Limits.TEXT_LENGTH + 16 * 1024;

  /** Only these words set the parser's error about a long field apart from its others. */
  private static final String FULL_BUFFER = "maximum buffer size";

  private final Origin file;
  private final Fields latest;
  private final Iterator<FileRecord> records;

  /** The text, which the caller closes, starts at {@code firstLine} of the file. */
  public CsvReader(Origin file, Reader text, CsvFormat format, long firstLine) {
    this.file = file;
    latest = new Fields(format, firstLine);
    records = parse(text, latest);
  }

  /** The first records of some text, as far as it is well formed. */
  public static List<FileRecord> firstRecords(
      Reader text, CsvFormat format, long firstLine, int most) {
    List<FileRecord> first = new ArrayList<>();
    try {
      Iterator<FileRecord> records = parse(text, new Fields(format, firstLine));
      while (first.size() < most && records.hasNext()) {
        first.add(records.next());
      }
      return first;
    } catch (CsvParseException malformed) {
      return first;
    }
  }

  /** The next record, or null at the end. */
  public @Nullable FileRecord next() throws SQLException {
    try {
      return records.hasNext() ? records.next() : null;
    } catch (UncheckedIOException e) {
      throw file.unreadable(requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw explain(e);
    }
  }

  private static Iterator<FileRecord> parse(Reader text, Fields fields) {
    return de.siegmar.fastcsv.reader.CsvReader.builder()
        .fieldSeparator(fields.format.delimiter())
        .trimWhitespacesAroundQuotes(fields.format.padded())
        .allowUnclosedQuote(false)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(MOST_BUFFERED)
        .build(fields, text)
        .iterator();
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
            + " inside a field twice, and check the DELIMITER. SKIP FIRST and SKIP LAST leave out"
            + " lines that are no rows.");
  }

  /** Gathers the fields of one record after another. */
  private static final class Fields extends CsvCallbackHandler<FileRecord> {
    private final CsvFormat format;
    private final long firstLine;
    private long line;
    private List<@Nullable String> fields = new ArrayList<>();
    private @Nullable BitSet quotedFields;

    Fields(CsvFormat format, long firstLine) {
      this.format = format;
      this.firstLine = firstLine;
    }

    @Override
    protected void beginRecord(long lineOfText) {
      line = firstLine + lineOfText - 1;
      fields = new ArrayList<>(fields.size());
      quotedFields = null;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      if (length > Limits.TEXT_LENGTH || fields.size() == MOST_FIELDS) {
        throw new CsvParseException(FULL_BUFFER);
      }
      if (quoted) {
        quotedFields = quotedFields == null ? new BitSet() : quotedFields;
        quotedFields.set(fields.size());
      }
      String field = new String(buffer, offset, length);
      field = format.padded() && !quoted ? field.strip() : field;
      if (field.isEmpty()) {
        fields.add(quoted ? field : null);
      } else {
        fields.add(format.guard().remove(field, quoted));
      }
    }

    @Override
    protected FileRecord buildRecord() {
      return new FileRecord(line, fields, quotedFields);
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return fields.size();
    }

    @Override
    protected void setEmpty() {
      fields.add(null);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}
  }
}
