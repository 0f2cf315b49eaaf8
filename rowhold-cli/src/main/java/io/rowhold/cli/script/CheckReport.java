package io.rowhold.cli.script;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Messages;
import io.rowhold.cli.output.RowPrinter;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.sql.check.StatementCheck;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings of {@code rowhold check} in some files. */
public final class CheckReport {
  private static final List<String> ENDINGS =
      List.of("sql", "ddl", "dml", "spl", "sp", "prc", "proc", "btq", "bteq");
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("file", DataType.TEXT, false),
          new ResultColumn("line", DataType.INTEGER, false),
          new ResultColumn("column", DataType.INTEGER, false),
          new ResultColumn("severity", DataType.TEXT, false),
          new ResultColumn("sqlstate", DataType.TEXT, false),
          new ResultColumn("message", DataType.TEXT, false));

  private record Finding(String file, Position position, SQLException condition) {
    @Nullable Object[] row() {
      String severity = condition instanceof SQLWarning ? "warning" : "error";
      return new Object[] {
        file,
        position.line(),
        position.column(),
        severity,
        condition.getSQLState(),
        condition.getMessage()
      };
    }
  }

  private final SessionMode mode;
  private final List<Finding> findings = new ArrayList<>();
  private final Console console;
  private long statements;
  private long supported;

  /** Each script starts in the mode. */
  public CheckReport(Console console, SessionMode mode) {
    this.mode = mode;
    this.console = console;
  }

  /** Checks a file, or the scripts in a folder and below it. */
  public void check(Path path) throws IOException, SQLException {
    if (!Files.isDirectory(path)) {
      checkFile(path);
      return;
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(path.resolve("."))) {
      files = all.filter(CheckReport::isScript).map(Path::normalize).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    if (files.isEmpty()) {
      throw Condition.UNREADABLE_FILE.error(
          "The folder "
              + path
              + " has no file that ends in ."
              + String.join(", .", ENDINGS)
              + ". Name the files themselves.");
    }
    for (Path file : files) {
      checkFile(file);
    }
  }

  public boolean allSupported() {
    return supported == statements;
  }

  /** With no format, it prints lines such as a compiler's. */
  public void print(@Nullable RowPrinter format) throws IOException, SQLException {
    String summary = supported + " of " + statements + " statements supported";
    if (format == null) {
      for (Finding finding : findings) {
        console.println(Messages.at(finding.file(), finding.position(), finding.condition()));
      }
      console.println(summary);
    } else {
      format.print(Rows.of(COLUMNS, findings.stream().map(Finding::row).toList()), console.out());
      console.err().println(summary);
    }
  }

  private void checkFile(Path file) throws IOException, SQLException {
    try (Script script = Script.open(file, console.in())) {
      StatementCheck check = new StatementCheck(Functions::isPortable, mode);
      try {
        for (var piece = script.next(mode); piece != null; piece = script.next(check.mode())) {
          count(script, check.findings(piece));
        }
      } catch (SQLException restIsUnreadable) {
        count(script, List.of(restIsUnreadable));
      }
    }
  }

  private void count(Script script, List<SQLException> ofStatement) {
    statements++;
    supported += ofStatement.stream().allMatch(SQLWarning.class::isInstance) ? 1 : 0;
    for (SQLException condition : ofStatement) {
      findings.add(
          new Finding(script.name(), Position.of(condition).orElse(Position.START), condition));
    }
  }

  private static boolean isScript(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Files.isRegularFile(file)
        && ENDINGS.stream().anyMatch(ending -> name.endsWith("." + ending));
  }
}
