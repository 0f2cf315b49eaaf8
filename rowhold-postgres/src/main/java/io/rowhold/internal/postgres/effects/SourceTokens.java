package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The tokens of a function's source, in PL/pgSQL or SQL. */
final class SourceTokens {
  private static final Set<String> BEFORE_STATEMENTS =
      Set.of("", ";", "BEGIN", "DECLARE", "THEN", "ELSE", "LOOP", ">>");

  private final List<EngineToken> tokens;

  SourceTokens(List<EngineToken> tokens) {
    this.tokens = tokens;
  }

  int size() {
    return tokens.size();
  }

  /** Empty outside the source. */
  String text(int index) {
    return index < 0 || index >= size() ? "" : tokens.get(index).text();
  }

  boolean has(String word) {
    return tokens.stream().anyMatch(token -> token.text().equals(word));
  }

  /** Also true after THEN and ELSE in an expression. */
  boolean mayStartStatement(int index) {
    return BEFORE_STATEMENTS.contains(text(index - 1));
  }

  /** The names that are joined by dots from here on. None if this is no name. */
  List<Name> path(int index) {
    List<Name> path = new ArrayList<>();
    for (int at = index; at < size() && (at == index || text(at - 1).equals(".")); at += 2) {
      Name name = tokens.get(at).name();
      if (name == null) {
        break;
      }
      path.add(name);
    }
    return path;
  }

  /** The index after the path, or the other token, that starts here. */
  int after(int index) {
    return index + Math.max(1, 2 * path(index).size() - 1);
  }
}
