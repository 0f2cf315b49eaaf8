package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * The {@code AT connection} before an EXEC SQL statement.
 *
 * @param connection a literal or a host variable
 * @param next the statement's first token
 */
record AtClause(@Nullable Expression connection, Position place, SqlToken next) {
  /** Reads up to the statement's first token, whether or not there is such a clause. */
  static AtClause read(Tokenizer tokenizer) {
    SqlToken first = significant(tokenizer);
    if (!first.is(SqlLexer.AT)) {
      return new AtClause(null, SqlToken.position(first), first);
    }
    SqlToken name = significant(tokenizer);
    Position place = SqlToken.position(name);
    if (name.is(SqlLexer.STRING) || name.isName()) {
      String text = name.isName() ? Names.name(name).text() : Quotes.content(name);
      return new AtClause(
          new Expression.Literal(text, DataType.TEXT), place, significant(tokenizer));
    }
    List<Name> path = new ArrayList<>();
    SqlToken next = name;
    while (path.isEmpty() ? next.getText().equals(":") : next.is(SqlLexer.DOT)) {
      next = significant(tokenizer);
      if (!next.isName()) {
        throw Refusal.syntax(next, "expected the name of a host variable");
      }
      path.add(Name.unquoted(Names.name(next).text()));
      next = significant(tokenizer);
    }
    if (path.isEmpty()) {
      throw Refusal.syntax(name, "expected the name of a connection, or a host variable");
    }
    return new AtClause(new Expression.HostVariable(List.copyOf(path)), place, next);
  }

  /** The text with blanks for the clause, so that all else keeps its place. */
  String blankedIn(String text) {
    if (connection == null) {
      return text;
    }
    char[] blanked = text.toCharArray();
    for (int i = 0; i < next.getStartIndex(); i++) {
      blanked[i] = blanked[i] == '\n' ? '\n' : ' ';
    }
    return new String(blanked);
  }

  private static SqlToken significant(Tokenizer tokenizer) {
    SqlToken token = tokenizer.nextToken();
    while (token.getChannel() != Token.DEFAULT_CHANNEL) {
      token = tokenizer.nextToken();
    }
    return token;
  }
}
