package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.SessionMode;
import org.antlr.v4.runtime.Token;

/**
 * Teradata mode's rule that a comment ends at its first closing mark. In ANSI mode comments nest.
 */
public final class Comments {
  private Comments() {}

  /** The text in a form that means the same whoever reads it later, as a stored procedure must. */
  public static String inMode(String text, SessionMode mode) {
    if (mode == SessionMode.ANSI || text.indexOf("/*") == text.lastIndexOf("/*")) {
      return text;
    }
    SourceText source = new SourceText(text, Position.START);
    Tokenizer tokenizer = new Tokenizer(source, mode);
    Token token;
    do {
      token = tokenizer.nextToken();
    } while (token.getType() != Token.EOF);
    return source.slice(0, text.length());
  }
}
