package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Unread;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a statement that goes to the engine as written, but for its variables. */
final class NativeBuilder {
  private final List<String> text = new ArrayList<>();
  private final List<Expression> inputs = new ArrayList<>();

  private NativeBuilder(Tokens tokens, int first, int textStart) {
    int copied = textStart;
    for (int i = first; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      int last = i;
      if (token.is(SqlLexer.PLACEHOLDER)) {
        inputs.add(new Expression.Placeholder(token.placeholdersBefore));
      } else if (token.is(SqlLexer.VARIABLE_MARK)) {
        List<Name> path = variablePath(tokens, i + 1);
        inputs.add(new Expression.HostVariable(path));
        last = i + 2 * path.size() - 1;
      } else {
        continue;
      }
      text.add(tokens.slice(copied, token.getStartIndex()));
      copied = tokens.get(last).end();
    }
    text.add(tokens.slice(copied, tokens.textEnd()));
    text.set(0, text.get(0).stripLeading());
  }

  static NativeStatement unread(Tokens tokens, int first, Refusal refusal, Unread unread) {
    return new NativeBuilder(
            tokens, first, first == 0 ? tokens.textStart() : tokens.get(first).getStartIndex())
        .statement(
            NativeStatements.QUERY.standsAt(tokens, first),
            refusal.problem(),
            refusal.position(),
            unread);
  }

  /** A comment after the word NATIVE is kept, as it may be a hint. */
  static NativeStatement onPurpose(Tokens tokens, int word) {
    Position position = SqlToken.position(tokens.get(word));
    return new NativeBuilder(tokens, word + 1, tokens.get(word).end())
        .statement(
            NativeStatements.QUERY.standsAt(tokens, word + 1),
            "The engine can't read the NATIVE statement at " + position + ".",
            position,
            null);
  }

  private NativeStatement statement(
      boolean query, String problem, Position position, @Nullable Unread unread) {
    return new NativeStatement(
        List.copyOf(text), List.copyOf(inputs), query, problem, position, unread);
  }

  private static List<Name> variablePath(Tokens tokens, int first) {
    List<Name> path = new ArrayList<>(List.of(Names.name(tokens.get(first))));
    for (int i = first + 1; tokens.get(i).is(SqlLexer.DOT) && tokens.get(i + 1).isName(); i += 2) {
      path.add(Names.name(tokens.get(i + 1)));
    }
    return List.copyOf(path);
  }
}
