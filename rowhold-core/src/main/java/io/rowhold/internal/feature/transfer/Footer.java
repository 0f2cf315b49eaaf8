package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import io.rowhold.internal.feature.transfer.records.Origin;
import io.rowhold.internal.sql.tree.LoadOptions;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches the last rows of a file for a footer, such as a total, that would pass for a row. It is
 * never dropped unasked, since it may be one.
 */
final class Footer {
  /** How far from the end a footer may start. */
  static final int MOST_ROWS = 10;

  private static final int MOST_LABEL_CHARACTERS = 120;
  private static final String ROWS =
      "(?:rows?|records?|lines?|entries|transactions?|zeilen|datensätze|buchungen|lignes?|registros|righe)";
  private static final Pattern LABEL =
      Pattern.compile(
          "[\\s*(#=-]*+(?:(?:grand |sub-?)?total[est]?|totaal|totaux|sum|summe|summa|somme|suma|soma|gesamt\\p{L}*+"
              + "|zwischensumme|razem|celkem|toplam|итого|всего|合計|合计|总计|(?:end|schluss)?saldo|solde|kontostand"
              + "|(?:closing|ending) balance|end of|(?:generated|exported|printed) (?:on|at|by)"
              + "|\\d++ "
              + ROWS
              + "|(?:number of )?"
              + ROWS
              + "(?: count)?(?=:))(?![\\p{L}\\d]).*",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  /** Sums are kept as doubles, which costs a clean file next to nothing. */
  private static final double TOLERANCE = 1e-9;

  /** What is kept of one of the last rows. The objects are used again and again. */
  private static final class Row {
    long line;
    String label = "";
    boolean labelQuoted;
    boolean labelIsText;
    boolean labelAlone;
    boolean afterGap;
    boolean holdsSum;
    boolean bareNumbers;
    boolean unreadable;
  }

  private final Origin file;
  private final LoadOptions options;
  private final Layout layout;
  private final boolean quotesMeanData;
  private final Row[] last = Stream.generate(Row::new).limit(MOST_ROWS).toArray(Row[]::new);
  private final double[] sums;
  private long count;
  private @Nullable FileRecord lastRecord;
  private boolean emptyRowAbove;
  private boolean previousHadEmptyRow;
  private boolean anyStartedEmpty;

  /** The first records tell whether the file puts quotes around all its text. */
  Footer(Origin file, LoadOptions options, Layout layout, List<FileRecord> first) {
    this.file = file;
    this.options = options;
    this.layout = layout;
    sums = new double[layout.filled().size()];
    quotesMeanData = first.stream().noneMatch(Footer::quotesPlainWord);
  }

  /** UNLOAD puts quotes around such text in its last rows, which tells LOAD that it is data. */
  static boolean isLabel(String text) {
    return text.length() <= MOST_LABEL_CHARACTERS && LABEL.matcher(text).matches();
  }

  /** A spreadsheet's row of sums has no more than this. UNLOAD gives such a row quotes too. */
  static boolean hasOnlyNumbers(@Nullable Object[] values) {
    return Arrays.stream(values).allMatch(value -> value == null || value instanceof Number);
  }

  void seeEmptyRow() {
    emptyRowAbove = count > 0;
  }

  /** The values are null if the record can't be read. */
  void see(FileRecord record, @Nullable Object @Nullable [] values) {
    Row row = last[(int) (count++ % MOST_ROWS)];
    int first = Math.max(0, record.firstFilled(0));
    String label = record.text(first);
    Table.Column column =
        first < layout.fields().size() ? layout.fields().get(first).column() : null;
    row.line = record.line();
    row.label =
        label.length() > MOST_LABEL_CHARACTERS
            ? label.substring(0, MOST_LABEL_CHARACTERS + 1)
            : label;
    row.labelQuoted = record.isQuoted(first);
    row.labelIsText = first > 0 || column == null || column.type().isText();
    row.labelAlone = layout.fields().size() > 1 && record.firstFilled(first + 1) < 0;
    // In a file with an empty line after every row, one more says nothing.
    row.afterGap = emptyRowAbove && !previousHadEmptyRow;
    row.unreadable = values == null;
    row.holdsSum = values != null && add(values);
    row.bareNumbers = first > 0 && !anyStartedEmpty && values != null && hasOnlyNumbers(values);
    anyStartedEmpty |= first > 0;
    previousHadEmptyRow = emptyRowAbove;
    emptyRowAbove = false;
    lastRecord = record;
  }

  /** At the end of the file, fails if a footer that passes for a row starts at a line or above. */
  void refuseUpTo(long line) throws SQLException {
    for (long i = Math.max(1, count - MOST_ROWS); i < count && !options.noFooter(); i++) {
      Row row = last[(int) (i % MOST_ROWS)];
      if (row.line <= line && !row.unreadable && isSuspect(row, i)) {
        throw file.unreadable(
            row.line,
            "The row that starts with "
                + ValueText.quote(row.label)
                + " looks like a footer. If it is one, "
                + wayOut(row)
                + ". If it is data, add NO FOOTER.");
      }
    }
  }

  /** At the end of the file, a sentence to follow the error of a row, if no data is below it. */
  String advice(long line) {
    for (long i = count - 1; i >= Math.max(0, count - MOST_ROWS); i--) {
      Row row = last[(int) (i % MOST_ROWS)];
      if (row.line == line
          && i > 0
          && (i == count - 1 || row.afterGap || row.labelAlone || isLabel(row.label))) {
        return " If " + ValueText.quote(row.label) + " starts a footer, " + wayOut(row) + ".";
      }
      if (!row.unreadable && !row.labelAlone && !isLabel(row.label)) {
        break;
      }
    }
    return "";
  }

  private boolean isSuspect(Row row, long rowsAbove) {
    if (isLabel(row.label)) {
      return row.afterGap
          || ((row.holdsSum || row.labelAlone) && !(row.labelQuoted && quotesMeanData));
    }
    if (row.bareNumbers && row.holdsSum && rowsAbove > 1 && !(row.labelQuoted && quotesMeanData)) {
      return true;
    }
    boolean isRemark = row.labelAlone && row.label.strip().contains(" ");
    return row.afterGap && row.labelIsText && (isRemark || (row.holdsSum && rowsAbove > 1));
  }

  private String wayOut(Row start) {
    long lines = requireNonNull(lastRecord).lastLine() - start.line + 1;
    return options.skipLast() == null
        ? "add SKIP LAST " + lines + (lines == 1 ? " LINE" : " LINES")
        : "make SKIP LAST reach up to this line";
  }

  /** Adds a row to the sums, and tells whether one of its numbers is the sum of those above it. */
  private boolean add(@Nullable Object[] values) {
    boolean holdsSum = false;
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Number number) {
        double value = number.doubleValue();
        holdsSum |= value != 0 && Math.abs(value - sums[i]) <= TOLERANCE * Math.abs(value);
        sums[i] += value;
      }
    }
    return holdsSum;
  }

  private static boolean quotesPlainWord(FileRecord record) {
    return IntStream.range(0, record.size())
        .anyMatch(
            i ->
                record.isQuoted(i)
                    && !record.text(i).isEmpty()
                    && !isLabel(record.text(i))
                    && record.text(i).chars().allMatch(Character::isLetterOrDigit));
  }
}
