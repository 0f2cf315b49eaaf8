package io.rowhold.cli.shell;

import io.rowhold.internal.sql.parse.ShellSyntax;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers connections or tables after the words that call for them, and elsewhere keywords too. */
final class Completions implements Completer {
  private static final Set<String> BEFORE_CONNECTIONS = Set.of("CONNECTION", "DISCONNECT");
  private static final Set<String> BEFORE_TABLES =
      Set.of("FROM", "JOIN", "UPDATE", "INTO", "TABLE", "INFO", "\\D");

  private final SessionView session;

  Completions(SessionView session) {
    this.session = session;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String previous =
        line.wordIndex() == 0
            ? ""
            : line.words().get(line.wordIndex() - 1).toUpperCase(Locale.ROOT);
    boolean wantsName = BEFORE_CONNECTIONS.contains(previous) || BEFORE_TABLES.contains(previous);
    names(previous).forEach(name -> candidates.add(new Candidate(name)));
    if (!line.word().isEmpty() && (!wantsName || previous.equals("DISCONNECT"))) {
      boolean lowerCase = Character.isLowerCase(line.word().charAt(0));
      ShellSyntax.keywords()
          .forEach(
              word ->
                  candidates.add(new Candidate(lowerCase ? word.toLowerCase(Locale.ROOT) : word)));
    }
  }

  private List<String> names(String previous) {
    try {
      if (BEFORE_CONNECTIONS.contains(previous)) {
        return session.connections().stream()
            .map(each -> "'" + each.name().replace("'", "''") + "'")
            .toList();
      }
      return previous.isEmpty() ? List.of() : session.tables();
    } catch (SQLException notConnected) {
      return List.of();
    }
  }
}
