package io.rowhold.cli.shell;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Messages;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.frontend.script.ScriptRunner;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.parse.ShellSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;

/** Reads what a person types and runs it, until they leave. */
public final class Shell {
  private static final int HISTORY_ENTRIES = 5_000;

  private final Terminal terminal;
  private final SessionRuntime session;
  private final SessionView view;
  private final ScriptRunner runner;
  private final LineReader editor;

  public Shell(Terminal terminal, SessionRuntime session, ScriptRunner runner, Path history) {
    this.terminal = terminal;
    this.session = session;
    this.view = new SessionView(session);
    this.runner = runner;
    editor =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new StatementLines(session::mode))
            .completer(new Completions(view))
            .history(new HistoryWithoutPasswords())
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            // Otherwise ! and backslashes in SQL would be rewritten.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .build();
  }

  public void run() throws IOException, SQLException {
    terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
    terminal.writer().println("End a statement with ';'. HELP tells more, and EXIT leaves.");
    boolean leaving = false;
    while (!leaving) {
      try (Script entered = Script.interactive(editor.readLine(prompt()))) {
        leaving = runner.run(entered) == ScriptRunner.Ending.EXITED && mayLeave();
      } catch (EndOfFileException controlD) {
        leaving = mayLeave();
      } catch (UserInterruptException controlC) {
        // It discards what has been typed.
      }
    }
  }

  private String prompt() throws SQLException {
    for (SessionView.ConnectionState connection : view.connections()) {
      if (connection.current()) {
        return "["
            + connection.name().replace("%", "%%")
            + (connection.inTransaction() ? "*" : "")
            + "] isql=> ";
      }
    }
    return "isql=> ";
  }

  private boolean mayLeave() {
    if (!session.hasUncommittedChanges()) {
      return true;
    }
    LineReader question = LineReaderBuilder.builder().terminal(terminal).build();
    try {
      return Console.isYes(
          question.readLine("There are uncommitted changes. Roll them back and exit? [y/N] "));
    } catch (EndOfFileException nobodyIsThere) {
      terminal.writer().println(Messages.ROLLED_BACK);
      return true;
    } catch (UserInterruptException controlC) {
      return false;
    }
  }

  private static final class HistoryWithoutPasswords extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
      if (!ShellSyntax.mayHoldPassword(line)) {
        super.add(time, line);
      }
    }
  }
}
