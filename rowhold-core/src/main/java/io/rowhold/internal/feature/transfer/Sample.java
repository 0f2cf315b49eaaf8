package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.feature.transfer.records.CsvFormat;
import io.rowhold.internal.feature.transfer.records.CsvReader;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * The beginning of a file, from which its layout is learnt.
 *
 * @param firstLine the line of the file on which it starts
 */
record Sample(String text, long firstLine) {
  private static final int MOST_CHARACTERS = 256 * 1024;
  private static final int MOST_RECORDS = 1000;

  /** Reads ahead and goes back. */
  static Sample peek(BufferedReader file, long firstLine) throws IOException {
    char[] characters = new char[MOST_CHARACTERS];
    file.mark(characters.length + 1);
    String text = new String(characters, 0, IOUtils.read(file, characters));
    file.reset();
    // A number that is cut short could prove the wrong decimal mark.
    int lastLineEnd = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
    return new Sample(
        text.length() < MOST_CHARACTERS || lastLineEnd < 0 ? text : text.substring(0, lastLineEnd),
        firstLine);
  }

  /** The records from an offset on, with the empty ones. */
  List<FileRecord> records(CsvFormat format, int offset, long line, int most) {
    return CsvReader.firstRecords(new StringReader(text.substring(offset)), format, line, most);
  }

  /** The first rows of a layout, without the empty ones. */
  List<FileRecord> rows(Layout layout, boolean header) {
    return records(layout.format(), layout.offset(), layout.line(), MOST_RECORDS).stream()
        .skip(header ? 1 : 0)
        .filter(record -> !record.isBlank())
        .toList();
  }
}
