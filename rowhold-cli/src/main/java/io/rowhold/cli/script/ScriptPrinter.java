package io.rowhold.cli.script;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Format;
import io.rowhold.cli.output.Messages;
import io.rowhold.cli.output.ProgressBar;
import io.rowhold.cli.output.RowPrinter;
import io.rowhold.cli.output.Screen;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.frontend.script.ScriptListener;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ShellCommand;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints the results of scripts on standard output, and all else on standard error. */
public final class ScriptPrinter implements ScriptListener {
  private final RowPrinter format;
  private final Console console;
  private final Screen screen;
  private final ProgressBar progress;
  private ShellCommand.Expansion expansion = ShellCommand.Expansion.OFF;

  public ScriptPrinter(RowPrinter format, Console console, Screen screen) {
    this.format = format;
    this.console = console;
    this.screen = screen;
    this.progress = new ProgressBar(console);
  }

  @Override
  public InputStream standardInput() {
    return console.in();
  }

  @Override
  public Progress progress() {
    return progress;
  }

  @Override
  public void result(Rows rows) throws IOException, SQLException {
    RowPrinter printer =
        switch (expansion) {
          case OFF -> format;
          case ON -> Format.expandedBeyond(0);
          case AUTO -> Format.expandedBeyond(screen.width());
        };
    screen.show(out -> printer.print(rows, out));
  }

  @Override
  public void done(Script script, Statement statement, Outcome outcome, Duration taken) {
    if (script.isInteractive()) {
      console.err().println(Messages.done(statement, outcome, taken));
    }
  }

  @Override
  public void warning(Script script, SQLWarning warning, Position statement) {
    progress.close();
    console.err().println(describe(script, warning, statement));
  }

  @Override
  public void error(Script script, SQLException error, @Nullable Position statement)
      throws IOException {
    console.out().flush();
    console
        .err()
        .println(statement == null ? Messages.of(error) : describe(script, error, statement));
  }

  @Override
  public void help(String topic) throws IOException {
    console.println(Help.on(topic));
  }

  @Override
  public void expand(Script script, ShellCommand.@Nullable Expansion wanted) {
    boolean off = expansion == ShellCommand.Expansion.OFF;
    expansion =
        requireNonNullElse(wanted, off ? ShellCommand.Expansion.ON : ShellCommand.Expansion.OFF);
    if (script.isInteractive()) {
      console
          .err()
          .println("Expanded display is " + expansion.name().toLowerCase(Locale.ROOT) + ".");
    }
  }

  @Override
  public void page(boolean on) {
    screen.page(on);
  }

  /** A message about the latest statement: its place, the condition and, for an error, its line. */
  public static String describe(Script script, SQLException condition, Position statement) {
    Optional<Position> exact = Position.of(condition);
    Position place = exact.orElse(statement);
    boolean interactive = script.isInteractive();
    String message =
        interactive ? Messages.of(condition) : Messages.at(script.name(), place, condition);
    if (condition instanceof SQLWarning || (interactive && exact.isEmpty())) {
      return message;
    }
    return script
        .excerpt(place)
        .map(excerpt -> message + "\n" + Messages.excerpt(excerpt.line(), excerpt.index()))
        .orElse(message);
  }
}
