package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.ValueText;
import java.io.CharArrayReader;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Learns a file's layout from its beginning, by looking for the columns of the table. */
final class LayoutFinder {
  static final int SAMPLE_CHARACTERS = 256 * 1024;
  private static final int MOST_LINES = 100;
  private static final String DELIMITERS = ",;\t|";

  /** One way to read the record that starts on a line. */
  private record Reading(CsvReader.Separator separator, int offset, int line, List<String> cells) {}

  private final DataFile file;
  private final Table table;
  private final Map<String, List<Table.Column>> columnsByKey;

  LayoutFinder(DataFile file, Table table) {
    this.file = file;
    this.table = table;
    columnsByKey =
        table.columns().stream()
            .collect(Collectors.groupingBy(column -> key(column.name().text())));
  }

  Layout find(String sample) throws SQLException {
    List<Reading> readings = readings(sample);
    if (!file.header()) {
      return withoutHeader(readings);
    }
    if (readings.isEmpty()) {
      throw file.unreadable(
          1, "The file is empty, and a header was expected. If it needs none, add NO HEADER.");
    }
    // The earliest of the best, since a title may happen to be the name of one column.
    Reading header = readings.get(0);
    long most = 0;
    for (Reading reading : readings) {
      long known =
          reading.cells().stream()
              .map(LayoutFinder::key)
              .distinct()
              .filter(columnsByKey::containsKey)
              .count();
      if (known > most) {
        header = reading;
        most = known;
      }
    }
    if (most == 0) {
      throw file.unreadable(
          header.line(),
          sample.indexOf('\0') >= 0
              ? "The file is not "
                  + file.encoding()
                  + " text. Save it as CSV, or name its encoding, as in ENCODING 'UTF-16LE'."
              : "No line at the top names a column of "
                  + described()
                  + ". Add a header, or NO HEADER if the fields are in the table's order, or the"
                  + " file's DELIMITER.");
    }
    return withHeader(header);
  }

  private Layout withHeader(Reading header) throws SQLException {
    List<Table.@Nullable Column> columns = new ArrayList<>();
    for (String cell : header.cells()) {
      Table.Column column = cell.isBlank() ? null : column(cell, header.line());
      if (column != null && columns.contains(column)) {
        throw file.unreadable(
            header.line(),
            "The header names column " + column.name() + " twice. Remove one of them.");
      }
      columns.add(column);
    }
    return new Layout(header.separator(), header.offset(), header.line(), columns);
  }

  private Table.Column column(String cell, int line) throws SQLException {
    List<Table.Column> alike = columnsByKey.getOrDefault(key(cell), List.of());
    if (alike.size() == 1) {
      return alike.get(0);
    }
    if (TextFiles.isDamaged(cell)) {
      throw file.unreadable(line, file.wrongEncoding());
    }
    for (Name name : List.of(Name.exact(cell.strip()), Name.unquoted(cell.strip()))) {
      Optional<Table.Column> exact = table.column(name);
      if (exact.isPresent()) {
        return exact.get();
      }
    }
    throw file.unreadable(
        line,
        "The header "
            + ValueText.quote(cell)
            + (alike.isEmpty() ? " is no column of " : " fits several columns of ")
            + described()
            + ". Rename it in the file, or remove it.");
  }

  private Layout withoutHeader(List<Reading> readings) throws SQLException {
    List<Table.@Nullable Column> columns = new ArrayList<>(table.columns());
    List<Reading> fitting =
        readings.stream()
            .filter(
                reading ->
                    reading.line() == readings.get(0).line() && !reading.separator().padded())
            .filter(reading -> columns.size() > 1 && reading.cells().size() == columns.size())
            .toList();
    if (fitting.size() > 1 && file.decimalMark() == null) {
      throw file.unreadable(
          fitting.get(0).line(),
          "The fields may be separated by '"
              + fitting.get(0).separator().delimiter()
              + "' or by '"
              + fitting.get(1).separator().delimiter()
              + "'. Say which with DELIMITER.");
    }
    return new Layout(
        fitting.isEmpty()
            ? new CsvReader.Separator(file.usualDelimiter(), false)
            : fitting.get(0).separator(),
        0,
        1,
        columns);
  }

  /** Each line is tried by itself, since a title need not be well-formed CSV. */
  private List<Reading> readings(String sample) {
    char[] text = sample.toCharArray();
    int[] delimiters =
        (file.usualDelimiter() + (file.delimiter() == null ? DELIMITERS : ""))
            .chars()
            .distinct()
            .toArray();
    List<Reading> readings = new ArrayList<>();
    int offset = 0;
    int line = 1;
    for (String content : sample.lines().limit(MOST_LINES).toList()) {
      for (int delimiter : delimiters) {
        CsvReader.Separator separator =
            new CsvReader.Separator(
                (char) delimiter, file.header() && isPadded(content, (char) delimiter));
        List<String> cells =
            separator.firstRecord(new CharArrayReader(text, offset, text.length - offset)).stream()
                .map(cell -> requireNonNullElse(cell, ""))
                .toList();
        if (!cells.stream().allMatch(String::isBlank)) {
          readings.add(new Reading(separator, offset, line, cells));
        }
      }
      offset += content.length();
      offset += sample.startsWith("\r\n", offset) ? 2 : 1;
      line++;
    }
    return readings;
  }

  /** A header typed as {@code id, name} shows that the blanks in the rows are no data either. */
  private static boolean isPadded(String header, char delimiter) {
    return delimiter != ' ' && outsideQuotes(header).contains(delimiter + " ");
  }

  private static String outsideQuotes(String line) {
    return line.replaceAll("\"[^\"]*+\"", "_");
  }

  private String described() {
    return table.name()
        + table.columns().stream()
            .map(column -> column.name().text())
            .collect(Collectors.joining(", ", " (", ")"));
  }

  private static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[\\s_\\uFEFF]", "");
  }
}
