package io.rowhold.internal.frontend.script;

import io.rowhold.internal.feature.transfer.LoadProgress;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ShellCommand;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.support.observe.RunWatch;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A front end's side of running scripts: where input comes from, and where outcomes go. */
public interface ScriptListener {
  /** Hears how far one statement has come, and is closed when the statement has run. */
  interface Progress extends Consumer<LoadProgress>, RunWatch.LoopListener, AutoCloseable {
    @Override
    void close();
  }

  /** What the file name {@code -} stands for. */
  InputStream standardInput();

  /** Called before each statement. */
  Progress progress();

  /** One result of a statement. The runner closes it. */
  void result(Rows rows) throws IOException, SQLException;

  /** Called after a statement's results. The time doesn't include theirs. */
  void done(Script script, Statement statement, Outcome outcome, Duration taken);

  /** The place is the start of the statement. */
  void warning(Script script, SQLWarning warning, Position statement);

  /** The place is the start of the statement, or null if the script itself can't be read. */
  void error(Script script, SQLException error, @Nullable Position statement) throws IOException;

  /** HELP. The topic is a word in upper case, or empty. */
  void help(String topic) throws IOException;

  /** As {@link ShellCommand.Expand}. */
  void expand(Script script, ShellCommand.@Nullable Expansion expansion);

  /** Whether what doesn't fit on the screen goes to a pager. */
  void page(boolean on);
}
