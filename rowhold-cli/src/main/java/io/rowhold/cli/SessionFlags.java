package io.rowhold.cli;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Format;
import io.rowhold.cli.output.Messages;
import io.rowhold.cli.output.Screen;
import io.rowhold.cli.script.ScriptPrinter;
import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.frontend.script.ScriptRunner;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.observe.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code run} and the shell share. */
final class SessionFlags {
  static final String LOCATOR_HELP =
      "Connect first: to a folder, mem:name or postgresql://host/db?user=name.";

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "The session mode: ansi (the default) or teradata.")
  private SessionMode mode = SessionMode.ANSI;

  @Option(names = "--autocommit", description = "Commit each statement by itself.")
  private boolean autoCommit;

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Give :NAME a text value.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "Print results as table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Mixin private VerbatimFlag verbatim;

  @Option(names = "--keep-going", description = "Go on with a script after an error.")
  private boolean keepGoing;

  @Option(
      names = "--profile",
      description = "At the end, print the time, rows and round trips of each line.")
  private boolean profile;

  @Option(
      names = "--loops",
      paramLabel = "WAY",
      description =
          "Run loops on PostgreSQL by auto (the default), interpreter, routine or blocks.")
  private LoopWay loops = LoopWay.AUTO;

  /** A new session, which is connected if there is a locator. */
  SessionRuntime open(@Nullable String locator) throws SQLException {
    SessionRuntime session = new SessionRuntime(SessionOptions.inMode(mode).withLoops(loops));
    if (profile) {
      session.runWatch().keep(new Profile(session::roundTrips));
    }
    session.setAutoCommit(autoCommit);
    if (locator != null) {
      session.connect(locator, null, new Properties(), false);
    }
    return session;
  }

  /**
   * Runs a script in a new session, and returns whether it succeeded and left nothing uncommitted.
   */
  boolean runScript(Path file, @Nullable String locator, Console console)
      throws IOException, SQLException {
    try (Script script = Script.open(file, console.in());
        SessionRuntime session = open(locator)) {
      ScriptRunner runner = runner(session, console, Screen.of(console));
      if (console.ownsProcess()) {
        // After Ctrl-C a server would go on with the statement, and keep its locks.
        Runtime.getRuntime().addShutdownHook(new Thread(runner::cancel));
      }
      boolean succeeded = runner.run(script) != ScriptRunner.Ending.FAILED;
      printProfile(session, console);
      if (!session.hasUncommittedChanges()) {
        return succeeded;
      }
      String wayOut = "COMMIT, or run it with --autocommit";
      console
          .err()
          .println(
              succeeded
                  ? Messages.uncommitted(script.name(), "script", wayOut)
                  : Messages.ROLLED_BACK);
      return false;
    }
  }

  static void printProfile(SessionRuntime session, Console console)
      throws IOException, SQLException {
    Profile lines = session.runWatch().profile();
    if (lines != null) {
      Format.TABLE.print(lines.rows(), console.err());
    }
  }

  ScriptRunner runner(SessionRuntime session, Console console, Screen screen) {
    return new ScriptRunner(
        session,
        Arguments.named(variables),
        new ScriptPrinter(verbatim.applyTo(format), console, screen),
        keepGoing);
  }
}
