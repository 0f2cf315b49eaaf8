package io.rowhold.internal.feature.transfer.delivery;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.transfer.records.CsvWriter;
import io.rowhold.internal.feature.transfer.records.Origin;
import io.rowhold.internal.feature.transfer.records.OutputFile;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.text.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes refused rows to a file, each after its line and its reason. The file has a header, so that
 * LOAD reads the rows once they are corrected.
 */
public final class RejectFile implements Refusals, AutoCloseable {
  private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+][\\d.,]++");

  /** Bad data, a constraint, a view's CHECK OPTION, and a trigger's own error. */
  private static final List<String> STATES_OF_BAD_ROWS =
      List.of("22", "23", "44", "45", "P0001", "54000");

  /**
   * Where refused rows go, and in what form.
   *
   * @param limit how many rows may be refused
   * @param marked whether it needs a byte-order mark to be read as UTF-8
   */
  public record Target(Path path, int limit, char delimiter, boolean verbatim, boolean marked) {}

  private final Origin source;
  private final Target target;
  private final OutputFile file;
  private final CsvWriter csv;
  private final List<String> titles;
  private long count;

  /** The titles are those of the source's fields. */
  public RejectFile(Origin source, Target target, List<String> titles) throws SQLException {
    this.source = source;
    this.target = target;
    this.titles = titles;
    try {
      if (Files.exists(target.path()) && Files.isSameFile(source.path(), target.path())) {
        throw Condition.INVALID_VALUE.error(
            "REJECTS would replace "
                + source.path()
                + ", which is being loaded. Name another file.");
      }
      file = OutputFile.open(target.path(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw unwritable(e);
    }
    csv = new CsvWriter(file.text(), target.delimiter(), "\n", target.verbatim());
  }

  @Override
  public void add(RefusedRow row) throws SQLException {
    SQLException error = row.error();
    if (!isAboutTheRow(error)) {
      throw error;
    }
    List<@Nullable String> fields = new ArrayList<>();
    fields.add(Long.toString(row.line()));
    fields.add(reason(row));
    fields.addAll(row.fields());
    // A field that is skipped may be in any encoding.
    fields.replaceAll(field -> field == null ? null : TextFiles.withDamageShown(field));
    try {
      if (count++ == 0) {
        writeHeader();
      }
      csv.write(
          fields,
          i -> SIGNED_NUMBER.matcher(requireNonNull(fields.get(i))).matches(),
          text -> false);
      if (count > target.limit()) {
        file.publish();
        throw Condition.reworded(
            error,
            error.getMessage()
                + " That is more refused rows than the LIMIT of "
                + target.limit()
                + ", so no row is stored. Those so far are in "
                + target.path()
                + ".");
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Replaces the file even if no row was refused, so that it holds none of an earlier load. */
  public void finish(Consumer<SQLWarning> warnings) throws SQLException {
    try {
      if (count == 0) {
        writeHeader();
      }
      file.publish();
    } catch (IOException e) {
      throw unwritable(e);
    }
    if (count > 0) {
      warnings.accept(
          Condition.ROWS_REJECTED.warning(
              (count == 1
                      ? "1 row of " + source.path() + " was"
                      : count + " rows of " + source.path() + " were")
                  + " refused. See "
                  + target.path()
                  + "."));
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      file.close();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** A full disk, or a counter at its end, would refuse good rows too. */
  private static boolean isAboutTheRow(SQLException error) {
    return !Condition.COUNTER_EXHAUSTED.is(error)
        && (Condition.of(error) == Condition.SIGNALLED
            || STATES_OF_BAD_ROWS.stream()
                .anyMatch(String.valueOf(error.getSQLState())::startsWith));
  }

  private String reason(RefusedRow row) {
    String message = String.valueOf(row.error().getMessage());
    String place = source.at(row.line());
    return message.startsWith(place) ? message.substring(place.length() + ": ".length()) : message;
  }

  private void writeHeader() throws IOException {
    if (target.marked()) {
      file.text().write('\uFEFF');
    }
    List<@Nullable String> header = new ArrayList<>(List.of("rejected line", "rejected because"));
    header.addAll(titles);
    csv.write(header);
  }

  private SQLException unwritable(IOException failure) {
    return OutputFile.unwritable(target.path(), "REJECTS", failure);
  }
}
