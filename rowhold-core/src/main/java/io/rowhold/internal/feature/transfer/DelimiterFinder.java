package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.feature.transfer.fields.Notation;
import io.rowhold.internal.feature.transfer.records.CsvFormat;
import io.rowhold.internal.feature.transfer.records.FileRecord;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the delimiter of a file that has no header, by trying each on the first rows. */
final class DelimiterFinder {
  private static final Pattern COMMA_IN_NUMBER = Pattern.compile("\\d,\\d");
  private static final int MOST_ROWS = 100;

  /** The first rows, as one delimiter splits them. */
  private record Trial(Layout layout, List<FileRecord> rows) {
    Stream<FileRecord> wellQuoted() {
      return rows.stream().takeWhile(row -> !row.hasStrayQuote());
    }
  }

  private final DataFile file;
  private final Notation notation;
  private final Sample sample;

  DelimiterFinder(DataFile file, Notation notation, Sample sample) {
    this.file = file;
    this.notation = notation;
    this.sample = sample;
  }

  Layout find(List<Layout.Field> fields) throws SQLException {
    List<Trial> trials = new ArrayList<>();
    for (char delimiter : file.possibleDelimiters()) {
      Layout layout =
          new Layout(
              new CsvFormat(delimiter, false, file.guard()),
              0,
              sample.firstLine(),
              fields,
              fields.size());
      trials.add(new Trial(layout, sample.rows(layout, false).stream().limit(MOST_ROWS).toList()));
    }
    Trial usual = trials.get(0);
    List<Trial> best = fields.size() == 1 || trials.size() == 1 ? List.of() : best(trials);
    if (best.isEmpty() || (Objects.equals(file.decimalMark(), ',') && best.contains(usual))) {
      return usual.layout();
    }
    Trial chosen = best.get(0);
    for (Trial rival : trials) {
      if (!rival.equals(chosen) && (best.contains(rival) || splitsNumbersOf(chosen, rival))) {
        throw either(
            file, chosen.rows().get(0).line(), chosen.layout().format(), rival.layout().format());
      }
    }
    return chosen.layout();
  }

  static SQLException either(DataFile file, long line, CsvFormat one, CsvFormat other) {
    return file.origin()
        .unreadable(
            line,
            "The fields may be separated by "
                + shown(one)
                + " or by "
                + shown(other)
                + ". Say which with DELIMITER.");
  }

  /** Those that do well by the strictest test that any passes. A few bad rows decide nothing. */
  private List<Trial> best(List<Trial> trials) {
    List<ToLongFunction<Trial>> tests =
        List.of(
            trial ->
                trial
                    .wellQuoted()
                    .filter(new RowReader(file, notation, trial.layout())::isReadable)
                    .count(),
            trial -> trial.wellQuoted().filter(trial.layout()::fits).count(),
            trial -> trial.rows().stream().filter(trial.layout()::fits).count());
    for (ToLongFunction<Trial> test : tests) {
      long[] scores = trials.stream().mapToLong(test).toArray();
      long most = Arrays.stream(scores).max().orElse(0);
      if (most > 0) {
        return IntStream.range(0, scores.length)
            .filter(i -> 2 * scores[i] > most)
            .mapToObj(trials::get)
            .toList();
      }
    }
    return List.of();
  }

  /** In {@code a;b;12,50} a comma gives two sound fields, though the file has three. */
  private static boolean splitsNumbersOf(Trial chosen, Trial rival) {
    List<FileRecord> split = rival.wellQuoted().filter(row -> row.size() > 1).toList();
    return chosen.layout().format().delimiter() == ','
        && 2 * split.size() >= chosen.rows().size()
        && split.stream()
            .flatMap(row -> row.fields().stream())
            .anyMatch(field -> field != null && COMMA_IN_NUMBER.matcher(field).find());
  }

  private static String shown(CsvFormat format) {
    return format.delimiter() == '\t' ? "'\\t'" : "'" + format.delimiter() + "'";
  }
}
