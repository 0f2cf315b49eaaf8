package io.rowhold.cli;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.script.ScriptPrinter;
import io.rowhold.internal.feature.export.PlainDefinitions;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.parse.ScriptSplitter;
import io.rowhold.internal.sql.tree.SessionMode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "ddl",
    description =
        "Print the plain PostgreSQL that installs Rowhold's schema, or that makes the counters and queues of a script.")
final class DdlCommand implements Callable<Integer> {
  @ParentCommand private RowholdCommand rowhold;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A script, or - for standard input. Its other statements are left out.")
  private @Nullable Path file;

  @Option(
      names = "--upgrade",
      description = "Print what brings the schema of an earlier release up to date.")
  private boolean upgrade;

  @Option(names = "--jobs", description = "Print the tables in which jobs store their places.")
  private boolean jobs;

  @Override
  public Integer call() throws IOException, SQLException {
    Console console = rowhold.console();
    if (upgrade && file != null) {
      console
          .err()
          .println("An upgrade is of Rowhold's schema alone. Name no file with --upgrade.");
      return ExitCode.USAGE;
    }
    if (jobs && (upgrade || file != null)) {
      console
          .err()
          .println("--jobs prints the tables of jobs alone. Give it no file and no --upgrade.");
      return ExitCode.USAGE;
    }
    if (jobs) {
      console.println(PlainDefinitions.jobTables().stripTrailing());
      return ExitCode.OK;
    }
    if (file == null) {
      console.println(
          (upgrade ? PlainDefinitions.upgrade() : PlainDefinitions.schema()).stripTrailing());
      return ExitCode.OK;
    }
    // Nothing is printed until all is known to be right, so no half script reaches a pipe.
    List<String> definitions = new ArrayList<>();
    try (Script script = Script.open(file, console.in())) {
      for (ScriptSplitter.Piece piece = script.next(SessionMode.ANSI);
          piece != null;
          piece = script.next(SessionMode.ANSI)) {
        try {
          PlainDefinitions.of(Parser.statement(piece.text(), piece.position()).statement())
              .ifPresent(definitions::add);
        } catch (SQLException e) {
          console.err().println(ScriptPrinter.describe(script, e, piece.position()));
          return ExitCode.SOFTWARE;
        }
      }
      if (definitions.isEmpty()) {
        console
            .err()
            .println(
                script.name()
                    + " has no CREATE COUNTER and no queue table. For Rowhold's schema, name no file.");
        return ExitCode.SOFTWARE;
      }
    }
    console.println(
        "-- Run this in one transaction, after the schema rowhold and the tables are made.\n");
    console.println(String.join("\n", definitions).stripTrailing());
    return ExitCode.OK;
  }
}
