package io.rowhold.cli;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Messages;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.statement.bind.Arguments;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that an environment stores, which reach it as those of START DBE. */
final class StoredOptionFlags {
  @Option(
      names = "--default-timeout",
      paramLabel = "SECONDS",
      description =
          "How long a connection waits for a lock, unless it says otherwise. 'none' means the maximum.")
  private @Nullable String defaultTimeout;

  @Option(
      names = "--maximum-timeout",
      paramLabel = "SECONDS",
      description = "The longest timeout that a connection may set, or 'none'.")
  private @Nullable String maximumTimeout;

  @Option(
      names = "--maximum-row-locks",
      paramLabel = "ROWS",
      description = "The most rows that a transaction may lock, or 'none'.")
  private @Nullable String maximumRowLocks;

  boolean isEmpty() {
    return defaultTimeout == null && maximumTimeout == null && maximumRowLocks == null;
  }

  /** Runs START DBE in a mode that stores the options: NEW or NEWLOG. */
  void start(String locator, String mode, Console console) throws SQLException {
    Map<String, @Nullable String> values = new HashMap<>();
    values.put("locator", locator);
    values.put("usual", defaultTimeout);
    values.put("maximum", maximumTimeout);
    values.put("locks", maximumRowLocks);
    StringJoiner options = new StringJoiner(", ");
    add(options, "DEFAULT TIMEOUT", defaultTimeout, "MAXIMUM", ":usual");
    add(options, "MAXIMUM TIMEOUT", maximumTimeout, "NONE", ":maximum");
    add(options, "MAXIMUM ROW LOCKS", maximumRowLocks, "NONE", ":locks");
    try (SessionRuntime session = new SessionRuntime(SessionOptions.DEFAULTS)) {
      session.execute(
          Request.of(
              Parser.statement("START DBE :locator " + mode + " " + options),
              Arguments.named(values),
              warning -> console.err().println(Messages.of(warning))));
    }
  }

  private static void add(
      StringJoiner options, String option, @Nullable String given, String none, String variable) {
    if (given != null) {
      options.add(option + " = " + (given.equalsIgnoreCase("none") ? none : variable));
    }
  }
}
