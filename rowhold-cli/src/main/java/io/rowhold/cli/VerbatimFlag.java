package io.rowhold.cli;

import io.rowhold.cli.output.Format;
import io.rowhold.cli.output.RowPrinter;
import picocli.CommandLine.Option;

/** The option that goes with {@code --format csv}. */
final class VerbatimFlag {
  @Option(
      names = "--verbatim",
      description = "In csv, put no ' before text that a spreadsheet would run as a formula.")
  private boolean verbatim;

  RowPrinter applyTo(Format format) {
    return verbatim ? format.verbatim() : format;
  }
}
