package io.rowhold.internal.frontend.script;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.parse.ScriptSplitter;
import io.rowhold.internal.sql.parse.ShellCommand;
import io.rowhold.internal.sql.parse.ShellSyntax;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.observe.Profile;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs scripts in one session, and tells a listener what their statements give. */
public final class ScriptRunner {
  private static final int MOST_NESTED_SCRIPTS = 32;

  /** How a script ended. Its errors have been reported. */
  public enum Ending {
    SUCCEEDED,
    FAILED,
    EXITED
  }

  private final SessionRuntime session;
  private final Arguments variables;
  private final ScriptListener listener;
  private final boolean keepGoing;
  private volatile boolean cancelled;
  private int depth;

  public ScriptRunner(
      SessionRuntime session, Arguments variables, ScriptListener listener, boolean keepGoing) {
    this.session = session;
    this.variables = variables;
    this.listener = listener;
    this.keepGoing = keepGoing;
  }

  /**
   * Runs a script to its end, its EXIT or, unless told to keep going, its first error.
   *
   * @throws IOException if the results can't be written
   */
  public Ending run(Script script) throws IOException {
    cancelled &= !script.isInteractive();
    boolean failed = false;
    try {
      for (var piece = script.next(session.mode());
          piece != null;
          piece = script.next(session.mode())) {
        Ending ending = run(script, piece);
        if (ending == Ending.EXITED) {
          return failed ? Ending.FAILED : ending;
        }
        failed |= ending == Ending.FAILED;
        if (ending == Ending.FAILED && piece.endInDoubt() && keepGoing && !script.isInteractive()) {
          listener.error(
              script,
              Condition.SYNTAX_ERROR.error(
                  "The script stops here, since what follows may be the body of this statement. Correct it, and run the rest again."),
              piece.position());
        }
        if (failed
            && (!keepGoing || cancelled || (ending == Ending.FAILED && piece.endInDoubt()))) {
          break;
        }
      }
    } catch (SQLException e) {
      listener.error(script, e, Position.of(e).orElse(null));
      return Ending.FAILED;
    }
    return failed ? Ending.FAILED : Ending.SUCCEEDED;
  }

  /**
   * Ends the running statement and its scripts, from any thread. Only an interactive script that
   * comes afterwards runs.
   */
  public void cancel() {
    cancelled = true;
    session.cancel();
  }

  private Ending run(Script script, ScriptSplitter.Piece piece) throws IOException {
    try {
      Optional<ShellCommand> command = ShellSyntax.command(piece.text(), piece.position());
      if (command.isPresent()) {
        return obey(command.get(), script);
      }
      execute(script, piece);
      return Ending.SUCCEEDED;
    } catch (SQLException e) {
      listener.error(script, e, piece.position());
      return Ending.FAILED;
    }
  }

  private void execute(Script script, ScriptSplitter.Piece piece) throws IOException, SQLException {
    long startNanos = System.nanoTime();
    ParsedStatement parsed = session.read(piece);
    Consumer<SQLWarning> warnings = warning -> listener.warning(script, warning, piece.position());
    Outcome outcome;
    stopIfCancelled();
    try (ScriptListener.Progress progress = listener.progress()) {
      Request request =
          Request.of(parsed, variables, warnings)
              .inDirectory(script.directory())
              .withProgress(progress);
      Observe.Action<Outcome> run =
          () -> script.isInteractive() ? session.executeTyped(request) : session.execute(request);
      Profile profile = session.runWatch().profile();
      session.runWatch().tell(progress);
      outcome =
          profile == null
              ? run.run()
              : profile.statement(
                  script.name(), piece.position().line(), piece.text(), run, Outcome::count);
    } finally {
      session.runWatch().tell(null);
    }
    Duration taken = Duration.ofNanos(System.nanoTime() - startNanos);
    deliver(outcome);
    listener.done(script, parsed.statement(), outcome, taken);
  }

  private Ending obey(ShellCommand command, Script script) throws IOException, SQLException {
    stopIfCancelled();
    if (command instanceof ShellCommand.Start start) {
      return start(script.resolve(start.file()));
    }
    if (command instanceof ShellCommand.Info info) {
      deliver(session.describe(info.table()));
    } else if (command instanceof ShellCommand.Help help) {
      listener.help(help.topic());
    } else if (command instanceof ShellCommand.Listing listing) {
      deliver(list(listing));
    } else if (command instanceof ShellCommand.Expand expand) {
      listener.expand(script, expand.expansion());
    } else if (command instanceof ShellCommand.Page page) {
      listener.page(page.on());
    } else if (command instanceof ShellCommand.Edit) {
      throw Condition.NOT_SUPPORTED.error(
          "\\e works only as the last thing typed at the shell's prompt.");
    }
    return command instanceof ShellCommand.Exit ? Ending.EXITED : Ending.SUCCEEDED;
  }

  private Outcome list(ShellCommand.Listing listing) throws SQLException {
    ShellCommand.Kind kind = listing.kind();
    String show = kind == ShellCommand.Kind.PROCEDURE ? "SHOW PROCEDURES" : "SHOW TABLES";
    NamePattern pattern = NamePattern.of(listing.pattern());
    boolean anyKind =
        kind == ShellCommand.Kind.PROCEDURE || kind == ShellCommand.Kind.TABLE_OR_VIEW;
    Request request = Request.of(SessionRuntime.parse(show).get(0), Arguments.NONE, warning -> {});
    try (Rows all = requireNonNull(session.execute(request).rows())) {
      List<@Nullable Object[]> rows = new ArrayList<>();
      for (var row = all.next(); row != null; row = all.next()) {
        if (pattern.matches(String.valueOf(row[0]), String.valueOf(row[1]))
            && (anyKind || kind.name().equalsIgnoreCase(String.valueOf(row[2])))) {
          rows.add(row);
        }
      }
      return Outcome.of(all.columns(), rows);
    }
  }

  /** An EXIT in the file ends only that file. */
  private Ending start(Path file) throws IOException, SQLException {
    if (depth == MOST_NESTED_SCRIPTS) {
      throw Condition.OVER_LIMIT.error(
          "Scripts start each other "
              + MOST_NESTED_SCRIPTS
              + " deep. Look for one that starts itself.");
    }
    depth++;
    try (Script script = Script.open(file, listener.standardInput())) {
      return run(script) == Ending.FAILED ? Ending.FAILED : Ending.SUCCEEDED;
    } finally {
      depth--;
    }
  }

  private void deliver(Outcome outcome) throws IOException, SQLException {
    try {
      for (Rows rows : outcome.results()) {
        listener.result(new UntilCancelled(rows));
      }
    } finally {
      outcome.results().forEach(Rows::close);
    }
  }

  private void stopIfCancelled() throws SQLException {
    if (cancelled) {
      throw Condition.CANCELLED.error("The statement was cancelled.");
    }
  }

  /** A long result takes longer to print than to find. */
  private final class UntilCancelled implements Rows {
    private final Rows rows;

    UntilCancelled(Rows rows) {
      this.rows = rows;
    }

    @Override
    public List<ResultColumn> columns() {
      return rows.columns();
    }

    @Override
    public @Nullable Object @Nullable [] next() throws SQLException {
      stopIfCancelled();
      return rows.next();
    }

    @Override
    public void close() {}
  }
}
