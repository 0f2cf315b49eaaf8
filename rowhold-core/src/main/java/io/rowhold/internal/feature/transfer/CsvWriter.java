package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes records with no more quotes than they need. NULL is an empty field, and empty text is
 * {@code ""}.
 */
public final class CsvWriter {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /** Quotes what a reader would otherwise take for NULL, or for padding. */
  private static final QuoteStrategy QUOTING =
      new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
          return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
          return value.charAt(0) <= ' ';
        }
      };

  private final de.siegmar.fastcsv.writer.CsvWriter csv;

  public CsvWriter(Writer out, char delimiter, String lineEnd) {
    csv =
        de.siegmar.fastcsv.writer.CsvWriter.builder()
            .fieldSeparator(delimiter)
            .lineDelimiter(LineDelimiter.of(lineEnd))
            .quoteStrategy(QUOTING)
            // There are no comments, but a line that starts with this gets quotes.
            .commentCharacter(BYTE_ORDER_MARK)
            .bufferSize(0)
            .build(out);
  }

  public void write(List<@Nullable String> fields) throws IOException {
    try {
      csv.writeRecord(fields);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
