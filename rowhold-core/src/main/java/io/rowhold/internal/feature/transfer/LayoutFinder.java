package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.transfer.fields.Notation;
import io.rowhold.internal.feature.transfer.records.CsvFormat;
import io.rowhold.internal.feature.transfer.records.CsvReader;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import io.rowhold.internal.sql.tree.LoadOptions;
import java.io.CharArrayReader;
import java.io.Reader;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Learns a file's layout from its beginning, by looking for the columns of the table. */
final class LayoutFinder {
  private static final int MOST_LINES = 100;

  /** One way to read the record that starts on a line. */
  private record Reading(CsvFormat format, int offset, FileRecord record) {
    List<String> cells() {
      return IntStream.range(0, record.size()).mapToObj(record::text).toList();
    }

    Layout layout(List<Layout.Field> fields) {
      return new Layout(format, offset, record.line(), fields, record.size());
    }
  }

  private final DataFile file;
  private final Notation notation;
  private final ColumnNames names;
  private final boolean byPosition;
  private final Sample sample;

  LayoutFinder(DataFile file, Table table, LoadOptions options, Notation notation, Sample sample)
      throws SQLException {
    this.file = file;
    this.notation = notation;
    this.sample = sample;
    names = new ColumnNames(file, table, options);
    byPosition = !options.positions().isEmpty();
  }

  Layout find() throws SQLException {
    Layout layout =
        file.header()
            ? withHeader()
            : new DelimiterFinder(file, notation, sample).find(names.byPosition());
    if (layout.filled().isEmpty()) {
      throw file.origin()
          .unreadable(
              layout.line(), "Every field is skipped. Name a column for one, with COLUMNS.");
    }
    if (file.header()) {
      refuseRowsAbove(layout);
    }
    return layout;
  }

  private Layout withHeader() throws SQLException {
    List<Reading> readings = readings();
    if (readings.isEmpty()) {
      throw file.origin()
          .unreadable(
              sample.firstLine(),
              "The file is empty, and a header was expected. If it needs none, add NO HEADER.");
    }
    return byPosition ? withIgnoredHeader(readings) : withNamingHeader(readings);
  }

  private Layout withNamingHeader(List<Reading> readings) throws SQLException {
    // The earliest of the best, since a title may happen to be the name of one column.
    Reading header = readings.get(0);
    long most = 0;
    for (Reading reading : readings) {
      long known = names.known(reading.cells());
      if (known > most) {
        header = reading;
        most = known;
      }
    }
    if (most == 0) {
      throw noHeader(
          header,
          "No line at the top names a column of "
              + names.described()
              + ". Add a header, or NO HEADER if the fields are in the table's order, or COLUMNS"
              + " ('header' TO column), or the file's DELIMITER.");
    }
    return header.layout(names.byHeader(header.cells(), header.record().line()));
  }

  /**
   * Where COLUMNS lists the fields, the header is the first line that has a title for each column.
   */
  private Layout withIgnoredHeader(List<Reading> readings) throws SQLException {
    List<Layout.Field> fields = names.byPosition();
    List<Reading> fitting =
        readings.stream().filter(reading -> hasTitles(reading, fields)).toList();
    if (fitting.isEmpty()) {
      throw noHeader(
          readings.get(0),
          "No line at the top is a header of the "
              + fields.size()
              + " fields that COLUMNS lists. Write SKIP for each field that has no column, or add NO HEADER, or the file's DELIMITER.");
    }
    Reading header = fitting.get(0);
    for (Reading rival : fitting) {
      if (rival.offset() == header.offset() && !rival.cells().equals(header.cells())) {
        throw DelimiterFinder.either(file, header.record().line(), header.format(), rival.format());
      }
    }
    Layout layout = header.layout(fields);
    if (new RowReader(file, notation, layout).hasTypedValue(header.record())) {
      throw file.origin()
          .unreadable(
              layout.line(), "This looks like a row, and a header was expected. Add NO HEADER.");
    }
    return layout;
  }

  private static boolean hasTitles(Reading reading, List<Layout.Field> fields) {
    FileRecord record = reading.record();
    return record.firstFilled(fields.size()) < 0
        && IntStream.range(0, fields.size())
            .allMatch(
                i -> fields.get(i).skipped() || (i < record.size() && !record.text(i).isBlank()));
  }

  private SQLException noHeader(Reading first, String problem) {
    return file.origin()
        .unreadable(
            first.record().line(),
            sample.text().indexOf('\0') >= 0
                ? "The file is not "
                    + file.encoding()
                    + " text. Save it as CSV, or name its encoding, as in ENCODING 'UTF-16LE'."
                : problem);
  }

  /**
   * What stands above the header is skipped as a title, so it must not be data, as after sorting.
   */
  private void refuseRowsAbove(Layout layout) throws SQLException {
    long line = sample.firstLine();
    for (String content : sample.text().substring(0, layout.offset()).lines().toList()) {
      for (FileRecord record :
          CsvReader.firstRecords(new StringReader(content), layout.format(), line++, 1)) {
        if (new RowReader(file, notation, layout).isData(record)) {
          throw file.origin()
              .unreadable(
                  record.line(),
                  "This looks like a row, but the header is on line "
                      + layout.line()
                      + ". Move the header above it, or add SKIP FIRST "
                      + (layout.line() - 1)
                      + (layout.line() == 2 ? " LINE." : " LINES."));
        }
      }
    }
  }

  /** Each line is tried by itself, since a title need not be well-formed CSV. */
  private List<Reading> readings() {
    char[] text = sample.text().toCharArray();
    List<Reading> readings = new ArrayList<>();
    int offset = 0;
    long line = sample.firstLine();
    for (String content : sample.text().lines().limit(MOST_LINES).toList()) {
      for (char delimiter : file.possibleDelimiters()) {
        CsvFormat format = new CsvFormat(delimiter, isPadded(content, delimiter), file.guard());
        Reader rest = new CharArrayReader(text, offset, text.length - offset);
        for (FileRecord record : CsvReader.firstRecords(rest, format, line, 1)) {
          if (!record.isBlank()) {
            readings.add(new Reading(format, offset, record));
          }
        }
      }
      offset += content.length();
      offset += sample.text().startsWith("\r\n", offset) ? 2 : 1;
      line++;
    }
    return readings;
  }

  /** A header typed as {@code id, name} shows that the blanks in the rows are no data either. */
  private static boolean isPadded(String header, char delimiter) {
    return delimiter != ' ' && header.replaceAll("\"[^\"]*+\"", "_").contains(delimiter + " ");
  }
}
