package io.rowhold.internal.feature.transfer;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Load;
import io.rowhold.internal.sql.tree.LoadOptions;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Runs LOAD, as one statement and in memory that doesn't grow with the file. */
public final class Loader {
  private final Connection connection;
  private final DataStatements data;
  private final Consumer<LoadProgress> progress;

  /** The progress is told after each batch but the last. */
  public Loader(Connection connection, DataStatements data, Consumer<LoadProgress> progress) {
    this.connection = connection;
    this.data = data;
    this.progress = progress;
  }

  /** A relative path starts from the directory. */
  public Outcome load(Load load, Variables variables, Path directory) throws SQLException {
    if (!load.reading().equals(LoadOptions.NONE)) {
      throw Condition.NOT_SUPPORTED.error("LOAD takes only the options that UNLOAD has too.");
    }
    DataFile file = DataFile.of(load.file(), load.options(), variables, directory);
    return Outcome.of(connection.atomically(() -> load(file, load.table())));
  }

  private long load(DataFile file, QualifiedName name) throws SQLException {
    // The header is matched once, so not against what is remembered of the table.
    connection.tables().forget();
    Table table = connection.tables().get(name);
    try (BoundedInputStream bytes =
            BoundedInputStream.builder().setInputStream(Files.newInputStream(file.path())).get();
        Reader text = new BufferedReader(TextFiles.reader(bytes, file.encoding()))) {
      String sample = peek(text);
      Layout layout = new LayoutFinder(file, table).find(sample);
      refuseRowsAbove(file, layout, sample);
      IOUtils.skipFully(text, layout.offset());
      CsvReader records = new CsvReader(file, text, layout.separator(), layout.line());
      if (file.header()) {
        records.next();
      }
      RowReader reader = new RowReader(file, layout);
      long size = Files.size(file.path());
      long stored =
          store(
              () -> nextRow(records, reader),
              new RowInserter(connection, data, file, table, layout.filled()),
              rows -> progress.accept(new LoadProgress(rows, bytes.getCount(), size)));
      reader.finish();
      return stored;
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static long store(Batch.Source rows, RowInserter inserter, LongConsumer storedSoFar)
      throws SQLException {
    long stored = 0;
    while (true) {
      Batch batch = new Batch(rows);
      stored += inserter.insert(batch);
      if (!batch.hasSuccessor()) {
        return stored;
      }
      storedSoFar.accept(stored);
    }
  }

  private @Nullable FileRow nextRow(CsvReader records, RowReader reader) throws SQLException {
    for (CsvReader.Row row = records.next(); row != null; row = records.next()) {
      connection.caller().cancellation().check();
      if (!reader.isEmpty(row)) {
        return new FileRow(row.line(), reader.values(row), reader.columns());
      }
    }
    return null;
  }

  /**
   * What stands above the header is skipped as a title, so it must not be data, as after sorting a
   * file.
   */
  private static void refuseRowsAbove(DataFile file, Layout layout, String sample)
      throws SQLException {
    List<String> lines = sample.substring(0, layout.offset()).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      CsvReader.Row row =
          new CsvReader.Row(i + 1L, layout.separator().firstRecord(new StringReader(lines.get(i))));
      if (isData(row, new RowReader(file, layout))) {
        throw file.unreadable(
            row.line(),
            "This looks like a row, but the header is on line "
                + layout.line()
                + ". Move the header above it, or remove it.");
      }
    }
  }

  /**
   * Any title would pass for a row of text, so it takes two values, one of them of another type.
   */
  private static boolean isData(CsvReader.Row row, RowReader reader) {
    try {
      List<Object> values =
          row.isBlank()
              ? List.of()
              : Arrays.stream(reader.values(row)).filter(Objects::nonNull).toList();
      return values.size() > 1 && !values.stream().allMatch(String.class::isInstance);
    } catch (SQLException notARow) {
      return false;
    }
  }

  private static String peek(Reader text) throws IOException {
    char[] sample = new char[LayoutFinder.SAMPLE_CHARACTERS];
    text.mark(sample.length + 1);
    int length = IOUtils.read(text, sample);
    text.reset();
    return new String(sample, 0, length);
  }
}
