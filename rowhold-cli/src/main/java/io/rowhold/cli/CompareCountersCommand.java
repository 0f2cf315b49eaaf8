package io.rowhold.cli;

import io.rowhold.cli.compare.Comparison;
import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Format;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "compare-counters",
    description =
        "Measure each numbering method on a database, in a scratch schema, beside its guarantees.")
final class CompareCountersCommand implements Callable<Integer> {
  private static final int MOST_CLIENTS = 256;

  @ParentCommand private RowholdCommand rowhold;
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "LOCATOR",
      description = "A folder, mem:name or postgresql://host/db?user=name.")
  private String locator;

  @Option(
      names = "--clients",
      description = "How many connections draw at once (default: ${DEFAULT-VALUE}).")
  private int clients = 16;

  @Option(
      names = "--seconds",
      description = "How long each measurement lasts (default: ${DEFAULT-VALUE}).")
  private double seconds = 1;

  @Option(names = "--format", description = "Print the result as a ${COMPLETION-CANDIDATES}.")
  private Format format = Format.TABLE;

  @Mixin private VerbatimFlag verbatim;

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (clients < 1 || clients > MOST_CLIENTS || !(seconds > 0 && seconds <= 3600)) {
      throw new ParameterException(
          spec.commandLine(),
          "--clients is from 1 to " + MOST_CLIENTS + ", and --seconds above 0 and at most 3600.");
    }
    Console console = rowhold.console();
    Comparison comparison =
        new Comparison(locator, clients, Duration.ofMillis((long) Math.ceil(seconds * 1000)));
    verbatim
        .applyTo(format)
        .print(
            comparison.run(method -> console.err().println("Measuring " + method)), console.out());
    return ExitCode.OK;
  }
}
