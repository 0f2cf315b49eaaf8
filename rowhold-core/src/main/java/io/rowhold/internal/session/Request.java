package io.rowhold.internal.session;

import io.rowhold.internal.feature.transfer.LoadProgress;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Arguments;
import java.nio.file.Path;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One statement, with all that a program gives it.
 *
 * @param generatedKeys the columns to return of inserted rows: null for none, empty for the usual
 *     ones
 * @param directory what the paths of data files are relative to
 * @param progress hears now and then how far a LOAD has come
 * @param mostRows how many rows of a query the program will read at most
 */
public record Request(
    ParsedStatement parsed,
    Arguments arguments,
    Consumer<SQLWarning> warnings,
    @Nullable List<Name> generatedKeys,
    Path directory,
    Consumer<LoadProgress> progress,
    long mostRows) {
  private static final Path WORKING_DIRECTORY = Path.of("");

  public static Request of(
      ParsedStatement parsed, Arguments arguments, Consumer<SQLWarning> warnings) {
    return new Request(
        parsed, arguments, warnings, null, WORKING_DIRECTORY, rows -> {}, Long.MAX_VALUE);
  }

  public Request withGeneratedKeys(List<Name> columns) {
    return new Request(parsed, arguments, warnings, columns, directory, progress, mostRows);
  }

  public Request inDirectory(Path folder) {
    return new Request(parsed, arguments, warnings, generatedKeys, folder, progress, mostRows);
  }

  public Request withProgress(Consumer<LoadProgress> listener) {
    return new Request(parsed, arguments, warnings, generatedKeys, directory, listener, mostRows);
  }

  public Request withMostRows(long most) {
    return new Request(parsed, arguments, warnings, generatedKeys, directory, progress, most);
  }
}
