package io.rowhold.cli.script;

import io.rowhold.cli.output.Console;
import io.rowhold.cli.output.Messages;
import io.rowhold.cli.output.ProgressBar;
import io.rowhold.cli.output.RowPrinter;
import io.rowhold.internal.frontend.script.Script;
import io.rowhold.internal.frontend.script.ScriptListener;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints the results of scripts on standard output, and all else on standard error. */
public record ScriptPrinter(RowPrinter format, Console console) implements ScriptListener {
  @Override
  public InputStream standardInput() {
    return console.in();
  }

  @Override
  public Progress progress() {
    return new ProgressBar(console);
  }

  @Override
  public void result(Rows rows) throws IOException, SQLException {
    format.print(rows, console.out());
  }

  @Override
  public void done(Script script, Statement statement, Outcome outcome, Duration taken) {
    if (script.isInteractive()) {
      console.err().println(Messages.done(statement, outcome, taken));
    }
  }

  @Override
  public void warning(Script script, SQLWarning warning, Position statement) {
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
