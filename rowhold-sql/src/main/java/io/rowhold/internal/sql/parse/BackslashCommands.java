package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads psql's commands. Each starts with a backslash, and ends with its line. */
final class BackslashCommands {
  private BackslashCommands() {}

  static boolean startsAt(SqlToken token) {
    return token.is(SqlLexer.OTHER_CHARACTER) && token.getText().equals("\\");
  }

  static ShellCommand read(String line, Position origin) throws SQLException {
    String text = line.strip();
    text = (text.endsWith(";") ? text.substring(0, text.length() - 1) : text).strip();
    int end = 1;
    while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    ShellCommand command = command(text.substring(1, end), text.substring(end).strip(), origin);
    if (command == null) {
      throw origin.mark(
          Condition.SYNTAX_ERROR.error(
              "Rowhold has no such command. It takes \\d [table], \\dt, \\dv and \\df [pattern], \\x [on | off | auto],"
                  + " \\pset pager on | off, \\e [file], \\i file, \\h [topic], \\? and \\q."));
    }
    return command;
  }

  private static @Nullable ShellCommand command(String name, String rest, Position origin)
      throws SQLException {
    return switch (name) {
      case "q", "quit" -> rest.isEmpty() ? new ShellCommand.Exit() : null;
      case "?", "h", "help" -> new ShellCommand.Help(rest.toUpperCase(Locale.ROOT));
      case "i", "ir", "include" -> rest.isEmpty() ? null : new ShellCommand.Start(unquoted(rest));
      case "e", "edit" -> new ShellCommand.Edit(rest.isEmpty() ? null : unquoted(rest));
      case "d", "d+" ->
          rest.isEmpty() || rest.contains("*") || rest.contains("?")
              ? new ShellCommand.Listing(ShellCommand.Kind.TABLE_OR_VIEW, rest)
              : ShellSyntax.command("INFO " + rest, origin).orElse(null);
      case "dt", "dt+" -> new ShellCommand.Listing(ShellCommand.Kind.TABLE, rest);
      case "dv", "dv+" -> new ShellCommand.Listing(ShellCommand.Kind.VIEW, rest);
      case "df", "df+" -> new ShellCommand.Listing(ShellCommand.Kind.PROCEDURE, rest);
      case "x" -> expanded(rest.toLowerCase(Locale.ROOT));
      case "pset" -> pager(rest.toLowerCase(Locale.ROOT));
      default -> null;
    };
  }

  private static @Nullable ShellCommand expanded(String word) {
    return switch (word) {
      case "" -> new ShellCommand.Expand(null);
      case "on" -> new ShellCommand.Expand(ShellCommand.Expansion.ON);
      case "off" -> new ShellCommand.Expand(ShellCommand.Expansion.OFF);
      case "auto" -> new ShellCommand.Expand(ShellCommand.Expansion.AUTO);
      default -> null;
    };
  }

  private static @Nullable ShellCommand pager(String words) {
    String value = words.startsWith("pager ") ? words.substring("pager ".length()).strip() : "";
    return value.equals("on") || value.equals("off")
        ? new ShellCommand.Page(value.equals("on"))
        : null;
  }

  private static String unquoted(String file) {
    return file.length() > 1 && file.startsWith("'") && file.endsWith("'")
        ? file.substring(1, file.length() - 1).replace("''", "'")
        : file;
  }
}
