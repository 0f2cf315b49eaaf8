package io.rowhold.cli.shell;

import io.rowhold.internal.sql.parse.ShellSyntax;
import io.rowhold.internal.sql.tree.SessionMode;
import java.util.function.Supplier;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Keeps the editor open until a statement is complete, and splits it into words for completion. */
final class StatementLines extends DefaultParser {
  private final Supplier<SessionMode> mode;

  StatementLines(Supplier<SessionMode> mode) {
    this.mode = mode;
    setEscapeChars(null);
    setQuoteChars(new char[0]);
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !ShellSyntax.isComplete(line, mode.get())) {
      throw new EOFError(-1, -1, "The statement has no end yet.");
    }
    return super.parse(line, cursor, context);
  }

  @Override
  public boolean isDelimiterChar(CharSequence line, int index) {
    return super.isDelimiterChar(line, index) || "(),;=".indexOf(line.charAt(index)) >= 0;
  }
}
