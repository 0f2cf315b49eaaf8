package io.rowhold.internal.feature.transfer.records;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes records with few quotes. NULL is an empty field, and empty text is {@code ""}. Unless it
 * is verbatim, text that a spreadsheet would run gets a {@link FormulaGuard}.
 */
public final class CsvWriter {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final de.siegmar.fastcsv.writer.CsvWriter csv;
  private final boolean verbatim;
  private final BitSet quoted = new BitSet();

  public CsvWriter(Writer out, char delimiter, String lineEnd, boolean verbatim) {
    this.verbatim = verbatim;
    csv =
        de.siegmar.fastcsv.writer.CsvWriter.builder()
            .fieldSeparator(delimiter)
            .lineDelimiter(LineDelimiter.of(lineEnd))
            .quoteStrategy(new Quoting())
            // There are no comments, but a line that starts with this gets quotes.
            .commentCharacter(BYTE_ORDER_MARK)
            .bufferSize(0)
            .build(out);
  }

  /** Writes a record of text. */
  public void write(List<@Nullable String> fields) throws IOException {
    write(fields, index -> false, text -> false);
  }

  /**
   * Writes a record.
   *
   * @param isNumber of a field's index: such a field may start with a sign
   * @param needsQuotes of any other field's text
   */
  public void write(
      List<@Nullable String> fields, IntPredicate isNumber, Predicate<String> needsQuotes)
      throws IOException {
    List<@Nullable String> written = new ArrayList<>(fields);
    quoted.clear();
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.get(i);
      if (field == null || (isNumber.test(i) && !field.endsWith("Infinity"))) {
        continue;
      }
      boolean guarded = !verbatim && FormulaGuard.isNeededBy(field);
      if (guarded) {
        written.set(i, "'" + field);
      }
      quoted.set(
          i, guarded || (!verbatim && FormulaGuard.hidesFormula(field)) || needsQuotes.test(field));
    }
    emit(written);
  }

  /** Writes a record of nothing but numbers and NULLs, with quotes around each number. */
  public void writeQuotedNumbers(List<@Nullable String> fields) throws IOException {
    quoted.set(0, fields.size());
    emit(fields);
  }

  private void emit(List<@Nullable String> fields) throws IOException {
    try {
      csv.writeRecord(fields);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Also quotes what a reader would otherwise take for NULL, or for padding. */
  private final class Quoting implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int field) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      return value.charAt(0) <= ' ' || quoted.get(field);
    }
  }
}
