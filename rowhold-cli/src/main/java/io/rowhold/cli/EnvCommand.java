package io.rowhold.cli;

import io.rowhold.cli.output.Format;
import io.rowhold.internal.runtime.environment.Backups;
import io.rowhold.internal.runtime.environment.Upkeep;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "env", description = "Make, inspect, copy and remove environments.")
final class EnvCommand {
  @ParentCommand private RowholdCommand rowhold;
  @Spec private CommandSpec spec;

  @Command(description = "Make an environment: a folder, or a database on a PostgreSQL server.")
  void create(@Parameters(paramLabel = "LOCATOR") String locator, @Mixin StoredOptionFlags options)
      throws SQLException {
    options.start(locator, "NEW", rowhold.console());
  }

  @Command(description = "Make a folder that stands for a PostgreSQL database.")
  void link(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "URL") String url,
      @Option(
              names = "--store-password",
              description = "Keep the URL's password in the link, as plain text.")
          boolean storePassword)
      throws SQLException {
    if (Upkeep.link(name, url, storePassword)) {
      say("The link " + name + " holds the password as plain text, in environment.properties.");
    }
  }

  @Command(description = "Print where an environment is, and its stored options.")
  void show(
      @Parameters(paramLabel = "LOCATOR") String locator,
      @Option(
              names = "--format",
              paramLabel = "FORMAT",
              defaultValue = "table",
              description = "table (the default), csv or json.")
          Format format,
      @Mixin VerbatimFlag verbatim)
      throws IOException, SQLException {
    verbatim.applyTo(format).print(Upkeep.describe(locator), rowhold.console().out());
  }

  @Command(description = "Change an environment's stored options, for every later connection.")
  void alter(@Parameters(paramLabel = "LOCATOR") String locator, @Mixin StoredOptionFlags options)
      throws SQLException {
    if (options.isEmpty()) {
      throw new ParameterException(spec.subcommands().get("alter"), "Give an option to change.");
    }
    options.start(locator, "NEWLOG", rowhold.console());
  }

  @Command(description = "Check an embedded environment that is not in use for damage.")
  void verify(@Parameters(paramLabel = "LOCATOR") String locator) throws SQLException {
    Upkeep.verify(locator);
    spec.commandLine().getOut().println("The environment " + locator + " is whole.");
  }

  @Command(description = "Copy an embedded environment that is not in use into a new ZIP file.")
  void backup(
      @Parameters(paramLabel = "LOCATOR") String locator,
      @Parameters(paramLabel = "FILE") Path file)
      throws SQLException {
    Backups.backUp(locator, file);
  }

  @Command(description = "Make a new embedded environment from a backup.")
  void restore(
      @Parameters(paramLabel = "FILE") Path file,
      @Parameters(paramLabel = "LOCATOR") String locator)
      throws SQLException {
    Backups.restore(file, locator);
  }

  @Command(description = "Remove an embedded environment or a link. Only Rowhold's own files go.")
  int drop(
      @Parameters(paramLabel = "LOCATOR") String locator,
      @Option(
              names = {"-y", "--yes"},
              description = "Don't ask first.")
          boolean yes)
      throws IOException, SQLException {
    if (!yes && !rowhold.console().confirms("Remove " + Upkeep.whatDropRemoves(locator) + "?")) {
      say("Nothing was removed. Answer yes, or add --yes.");
      return ExitCode.SOFTWARE;
    }
    if (!Upkeep.drop(locator)) {
      say("The folder stays, since it holds other files.");
    }
    return ExitCode.OK;
  }

  private void say(String message) {
    rowhold.console().err().println(message);
  }
}
