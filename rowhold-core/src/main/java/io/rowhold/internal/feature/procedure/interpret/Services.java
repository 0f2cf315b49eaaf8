package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.CursorStatements;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.sql.parse.ParsedStatement;
import java.sql.SQLException;
import java.util.List;

/** What blocks and procedures need of their session. */
public record Services(
    Connections connections,
    CursorStatements cursors,
    Calculator calculator,
    Texts parser,
    Shortcut.Finder shortcuts) {
  /** Gives the same trees for the same text, so that their plans are found again. */
  public interface Texts {
    List<ParsedStatement> parse(String sql) throws SQLException;
  }
}
