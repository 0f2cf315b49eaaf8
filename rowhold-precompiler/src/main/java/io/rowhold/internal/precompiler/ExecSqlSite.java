package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ParsedExecSql;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.HostName;
import io.rowhold.internal.sql.tree.Statement;
import org.jspecify.annotations.Nullable;

/**
 * One EXEC SQL in its file.
 *
 * @param start the offset of EXEC
 * @param sqlStart the offset of the statement's first word
 * @param end the offset after its semicolon
 * @param parsed null if it has a syntax error
 */
record ExecSqlSite(
    int start,
    int sqlStart,
    int end,
    Position position,
    String sql,
    @Nullable ParsedExecSql parsed) {
  ParsedExecSql syntax() {
    return requireNonNull(parsed);
  }

  @Nullable ExecSqlStatement statement() {
    return parsed == null ? null : parsed.statement();
  }

  /** The statement as other front ends know it, if they do. */
  @Nullable Statement sqlStatement() {
    if (statement() instanceof ExecSqlStatement.Bulk bulk) {
      return bulk.statement();
    }
    return statement() instanceof ExecSqlStatement.Plain plain ? plain.statement() : null;
  }

  /**
   * Whether it does something when the program reaches it. A cursor is declared when it is opened.
   */
  boolean runs() {
    return parsed != null
        && !(statement() instanceof ExecSqlStatement.Directive)
        && !(sqlStatement() instanceof CursorStatement.Declare);
  }

  Position placeOf(HostName name) {
    return syntax().places().getOrDefault(name, position);
  }
}
