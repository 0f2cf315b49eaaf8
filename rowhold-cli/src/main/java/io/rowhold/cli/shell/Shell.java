package io.rowhold.cli.shell;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Messages;
import io.rowhold.cli.output.Tools;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.frontend.script.ScriptRunner;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ShellCommand;
import io.rowhold.internal.sql.parse.ShellSyntax;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** Reads what a person types and runs it, until they leave. */
public final class Shell {
  private static final int HISTORY_ENTRIES = 5_000;

  private final Terminal terminal;
  private final SessionRuntime session;
  private final SessionView view;
  private final ScriptRunner runner;
  private final LineReader editor;
  private final Editing editing;

  /** What the next prompt starts with. */
  private String draft = "";

  private String lastStatement = "";

  public Shell(
      Terminal terminal, SessionRuntime session, ScriptRunner runner, Path history, Tools tools) {
    this.editing = new Editing(tools);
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
      String start = draft;
      draft = "";
      try {
        leaving =
            obey(editor.readLine(prompt(), null, start)) == ScriptRunner.Ending.EXITED
                && mayLeave();
      } catch (EndOfFileException controlD) {
        leaving = mayLeave();
      } catch (UserInterruptException controlC) {
        // It discards what has been typed.
      }
    }
  }

  /** As in psql, a command may interrupt a statement, which then goes on. */
  private ScriptRunner.Ending obey(String typed) throws IOException {
    ShellSyntax.Typed parts = ShellSyntax.divide(typed, session.mode());
    if (parts.command().isEmpty()) {
      lastStatement = typed.isBlank() ? lastStatement : typed;
      return runText(typed);
    }
    if (!parts.whole().isBlank()) {
      lastStatement = parts.whole();
      ScriptRunner.Ending ending = runText(parts.whole());
      if (ending != ScriptRunner.Ending.SUCCEEDED) {
        return ending;
      }
    }
    draft = parts.unfinished();
    ShellCommand.Edit edit = asEdit(parts.command());
    return edit == null ? runText(parts.command()) : edit(edit.file());
  }

  private static ShellCommand.@Nullable Edit asEdit(String command) {
    try {
      return ShellSyntax.command(command, Position.START).orElse(null)
              instanceof ShellCommand.Edit edit
          ? edit
          : null;
    } catch (SQLException reportedWhenItRuns) {
      return null;
    }
  }

  /** Only what was saved runs, so that to leave the editor never repeats a write. */
  private ScriptRunner.Ending edit(@Nullable String file) throws IOException {
    Optional<String> saved;
    try {
      saved =
          file == null
              ? editing.ofText(draft.isEmpty() ? lastStatement : draft)
              : editing.ofFile(Path.of(file));
    } catch (IOException | InvalidPathException e) {
      terminal
          .writer()
          .println(
              "The text can't be edited: "
                  + e.getMessage()
                  + ". Check the file, and that it is UTF-8.");
      return ScriptRunner.Ending.FAILED;
    }
    if (saved.isEmpty()) {
      terminal.writer().println("Nothing was saved, so nothing has run.");
      return ScriptRunner.Ending.SUCCEEDED;
    }
    boolean complete = ShellSyntax.isComplete(saved.get(), session.mode());
    draft = complete ? "" : saved.get();
    if (!complete || saved.get().isBlank()) {
      return ScriptRunner.Ending.SUCCEEDED;
    }
    editor.getHistory().add(saved.get());
    return obey(saved.get());
  }

  private ScriptRunner.Ending runText(String text) throws IOException {
    try (Script script = Script.interactive(text)) {
      return runner.run(script);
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
