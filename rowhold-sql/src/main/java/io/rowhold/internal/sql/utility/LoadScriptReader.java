package io.rowhold.internal.sql.utility;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.StatementEnds;
import java.io.IOException;
import java.io.Reader;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a script of FastLoad, MultiLoad or FastExport into commands and statements. */
final class LoadScriptReader extends StepReader {
  /** FastLoad's commands that need no dot, and no semicolon if they fill their line. */
  private static final String[] SHORT_COMMANDS = {
    "AXSMOD",
    "CLEAR",
    "DATEFORM",
    "ERRLIMIT",
    "LOGDATA",
    "LOGMECH",
    "LOGOFF",
    "NOTIFY",
    "QUIT",
    "EXIT",
    "RECORD",
    "RUN",
    "SESSIONS",
    "SHOW",
    "SLEEP",
    "TENACITY"
  };

  private final Utility utility;
  private final ScriptVariables variables;

  LoadScriptReader(Utility utility, Reader script, ScriptVariables variables) {
    super(script);
    this.utility = utility;
    this.variables = variables;
  }

  @Override
  public @Nullable Step next() throws IOException {
    try {
      if (!text.skipToWord(utility != Utility.FASTLOAD)) {
        return null;
      }
    } catch (SQLException e) {
      return mistake(e);
    }
    Position start = text.position();
    Words first = new Words(text.rest());
    boolean dotted = first.take('.');
    if (first.take("LOGON")) {
      text.takeLine();
      return logon(start.line(), withValues(first.takeRest()));
    } else if (first.take("OS")) {
      text.takeLine();
      return new Step.Order(start.line(), ".OS", new Command.Shell(first.takeRest()));
    }
    boolean oneLine =
        utility == Utility.FASTLOAD
            && (first.isAt(SHORT_COMMANDS) || (dotted && !first.isAt("BEGIN", "DEFINE", "DEF")));
    Quoting quoting = new Quoting();
    String written = withValues(piece(quoting, dotted, oneLine));
    return quoting.isOpen() ? neverClosed(start.line(), quoting) : step(start, written);
  }

  private String withValues(String written) {
    return utility == Utility.FASTLOAD ? written : variables.replaceIn(written);
  }

  /** Takes text up to its semicolon. A command that lacks one ends before the next. */
  private String piece(Quoting quoting, boolean dotted, boolean oneLine) throws IOException {
    StringBuilder piece = new StringBuilder();
    StatementEnds ends = new StatementEnds();
    int followed = 0;
    while (!text.isAtEnd()) {
      String rest = text.rest();
      if (dotted && !piece.isEmpty() && !quoting.isOpen() && startsStep(rest)) {
        break;
      }
      int end = quoting.followToSemicolon(rest, 0);
      if (end < 0) {
        piece.append(text.takeLine()).append('\n');
        if (oneLine && !quoting.isInComment()) {
          break;
        }
      } else {
        piece.append(rest, 0, end);
        text.skip(end);
        if (dotted
            || isFastLoadCommand(new Words(piece.toString()))
            || ends.follow(piece.substring(followed))) {
          break;
        }
        followed = piece.length();
      }
    }
    return piece.toString().stripTrailing();
  }

  private static boolean startsStep(String line) {
    String start = line.stripLeading();
    return start.length() > 1 && start.charAt(0) == '.' && Character.isLetter(start.charAt(1));
  }

  private boolean isFastLoadCommand(Words words) {
    if (utility != Utility.FASTLOAD) {
      return false;
    } else if (words.take("SET")) {
      return words.isAt("RECORD") || (words.take("SESSION") && words.isAt("CHARSET"));
    }
    return words.isAt(SHORT_COMMANDS) || words.isAt("BEGIN", "END", "DEFINE", "DEF", "HELP");
  }

  private Step step(Position start, String written) {
    Words words = new Words(written);
    try {
      if (words.take('.')
          || words.isAt("RELEASE", "LOGOFF")
          || isFastLoadCommand(new Words(written))) {
        String shown = words.isAt("LOGDATA") ? ".LOGDATA" : written;
        return new Step.Order(start.line(), shown, LoadCommands.read(utility, words));
      } else if (words.take("INSERT", "INS")) {
        words.take("INTO");
        String table = words.table();
        if (words.take('.') && words.take('*')) {
          return new Step.Order(
              start.line(), written, new Command.OfLoad(new LoadCommand.InsertAll(table)));
        }
      }
      return new Step.Sql(start, written, List.of());
    } catch (SQLException e) {
      return new Step.Mistake(start.line(), e, true);
    }
  }
}
