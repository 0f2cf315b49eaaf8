package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.feature.cursor.handle.CursorHandle;
import io.rowhold.internal.feature.cursor.handle.CursorOptions;
import io.rowhold.internal.frontend.host.CursorPosition;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Statement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Decides which queries JDBC runs as cursors: those whose rows the program may go on to write. */
final class CursorChoice {
  private CursorChoice() {}

  /** Opens the request as a cursor, or returns null if it needs none. */
  static @Nullable CursorResultSet open(
      StatementState statement, Request request, boolean oneOfSeveral) throws SQLException {
    Statement tree = request.parsed().statement();
    DataStatement.Select select =
        tree instanceof DataStatement.Select query && query.into().isEmpty() ? query : null;
    if (select == null && !(tree instanceof NativeStatement nativeSql && nativeSql.query())) {
      return null;
    }
    String name = statement.results.hasCursor() ? null : statement.cursorName();
    boolean askedFor = name != null || statement.kind.updatable();
    boolean saysForUpdate =
        select != null && select.forUpdate() != null && !statement.kind.scrolls() && !oneOfSeveral;
    if (!askedFor && !saysForUpdate) {
      return null;
    }
    // FOR UPDATE alone may be a prelude to getCursorName, or just a way to lock rows.
    CursorOptions options =
        new CursorOptions(
            name,
            statement.kind.updatable(),
            statement.kind.hold(),
            oneOfSeveral,
            /* locksAtOpen= */ saysForUpdate && !askedFor,
            statement.mostRows(),
            CursorOptions.Use.ROWHOLD);
    Warnings warnings = new Warnings();
    try {
      CursorHandle cursor =
          statement
              .connection
              .session()
              .openCursor(Request.of(request.parsed(), request.arguments(), warnings), options);
      return new CursorResultSet(new CursorPosition(cursor), statement, warnings);
    } finally {
      warnings.moveTo(statement.warnings);
    }
  }
}
