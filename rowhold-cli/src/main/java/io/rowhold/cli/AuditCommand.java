package io.rowhold.cli;

import static java.util.Objects.requireNonNull;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Format;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "audit",
    description =
        "Check every counter against its table. Print the problems and exit with 1 if there are any, and print nothing otherwise.")
final class AuditCommand implements Callable<Integer> {
  @ParentCommand private RowholdCommand rowhold;

  @Parameters(paramLabel = "LOCATOR", description = "A folder or postgresql://host/db?user=name.")
  private String locator;

  @Option(
      names = "--report",
      description =
          "Print the first and last number, the count, the voids and the head of each series. Problems then go to standard error.")
  private boolean report;

  @Option(names = "--format", description = "Print results as a ${COMPLETION-CANDIDATES}.")
  private Format format = Format.TABLE;

  @Mixin private VerbatimFlag verbatim;

  @Override
  public Integer call() throws IOException, SQLException {
    Console console = rowhold.console();
    try (SessionRuntime session = new SessionRuntime(SessionOptions.inMode(SessionMode.ANSI))) {
      session.setAutoCommit(true);
      session.connect(locator, null, new Properties(), false);
      Outcome problems = run(session, "CHECK COUNTERS");
      try (Rows rows = requireNonNull(problems.rows())) {
        if (problems.count() > 0) {
          verbatim.applyTo(format).print(rows, report ? console.err() : console.out());
        }
      }
      if (report) {
        verbatim
            .applyTo(format)
            .print(requireNonNull(run(session, "SHOW SERIES").rows()), console.out());
      }
      return problems.count() > 0 ? ExitCode.SOFTWARE : ExitCode.OK;
    }
  }

  private static Outcome run(SessionRuntime session, String statement) throws SQLException {
    return session.execute(
        Request.of(SessionRuntime.parse(statement).get(0), Arguments.NONE, warning -> {}));
  }
}
