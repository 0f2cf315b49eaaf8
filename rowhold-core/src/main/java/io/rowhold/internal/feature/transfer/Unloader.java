package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Unload;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.disk.DurableFiles;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ValueText;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs UNLOAD. A file that exists is replaced only when the new one is complete. */
public final class Unloader {
  private final Connection connection;
  private final DataStatements data;

  public Unloader(Connection connection, DataStatements data) {
    this.connection = connection;
    this.data = data;
  }

  /** A relative path starts from the directory. */
  public Outcome unload(Unload unload, Variables variables, Path directory) throws SQLException {
    DataFile file = DataFile.of(unload.file(), unload.options(), variables, directory);
    if (!file.encoding().canEncode()) {
      throw Condition.INVALID_VALUE.error(
          "ENCODING '" + file.encoding() + "' can only be read. Choose another.");
    }
    return connection.atomically(
        () -> {
          try (Spool rows = data.query(unload.rows(), variables)) {
            save(rows, file);
            return Outcome.of(rows.size());
          } catch (CharacterCodingException e) {
            throw Condition.UNREADABLE_FILE.error(
                "Can't write "
                    + file.path()
                    + ": the rows have a character that "
                    + file.encoding()
                    + " lacks. Use ENCODING 'UTF-8'.",
                e);
          } catch (IOException e) {
            throw Condition.UNREADABLE_FILE.error(
                "Can't write "
                    + file.path().toAbsolutePath()
                    + ": "
                    + TextFiles.reason(e)
                    + ". Check the path in UNLOAD.",
                e);
          }
        });
  }

  private void save(Spool rows, DataFile file) throws IOException, SQLException {
    boolean exists = Files.exists(file.path());
    if (exists && !(Files.isRegularFile(file.path()) && Files.isWritable(file.path()))) {
      // A pipe or a device is not to be replaced, and anything else fails here with its reason.
      write(rows, file, file.path());
      return;
    }
    Path target = exists ? file.path().toRealPath() : file.path();
    Path partial = Files.createFile(DurableFiles.partialFor(target));
    try {
      if (exists) {
        DurableFiles.copyPermissions(target, partial);
      }
      write(rows, file, partial);
      // A script may go on to delete these rows and commit.
      DurableFiles.publish(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private void write(Spool rows, DataFile file, Path path) throws IOException, SQLException {
    try (Writer out = Files.newBufferedWriter(path, file.encoding())) {
      if (file.forSpreadsheet() && file.encoding().equals(StandardCharsets.UTF_8)) {
        // Without a byte-order mark, Excel takes the file to be in the local encoding.
        out.write('\uFEFF');
      }
      CsvWriter csv =
          new CsvWriter(out, file.usualDelimiter(), file.forSpreadsheet() ? "\r\n" : "\n");
      if (file.header()) {
        csv.write(rows.columns().stream().map(column -> text(column.label(), file)).toList());
      }
      for (long i = 0; i < rows.size(); i++) {
        connection.caller().cancellation().check();
        List<@Nullable String> fields = new ArrayList<>();
        for (Object value : rows.get(i)) {
          fields.add(value == null ? null : text(value, file));
        }
        Escapes.markNullRow(fields);
        csv.write(fields);
      }
    }
  }

  private static String text(Object value, DataFile file) {
    if (file.dates() != null
        && value instanceof TemporalAccessor moment
        && moment.isSupported(ChronoField.YEAR)) {
      return file.dates().print(moment);
    }
    String text = ValueText.print(value);
    if (value instanceof Number) {
      return text.replace('.', requireNonNullElse(file.decimalMark(), '.'));
    }
    return file.forSpreadsheet() && (value instanceof String || value instanceof EngineValue)
        ? Escapes.guardFormula(text)
        : text;
  }
}
