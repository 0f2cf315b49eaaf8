package io.rowhold.internal.feature.cursor.handle;

import io.rowhold.internal.feature.cursor.CursorStatements;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.function.Consumer;

/** Opens a session's cursors for front ends that hold them as objects. */
public final class CursorHandles {
  private final Requests requests;
  private final CursorStatements statements;
  private final Declarations cursors;
  private final Work<DataStatements> currentData;
  private long unnamedCursors;

  public CursorHandles(
      Requests requests,
      CursorStatements statements,
      Declarations cursors,
      Work<DataStatements> currentData) {
    this.requests = requests;
    this.statements = statements;
    this.cursors = cursors;
    this.currentData = currentData;
  }

  /** Declares and opens a cursor. Its later warnings go to the same receiver. */
  public CursorHandle open(
      Statement query, Variables arguments, CursorOptions options, Consumer<SQLWarning> warnings)
      throws SQLException {
    if (!(query instanceof NativeStatement
        || (query instanceof DataStatement && query.givesRows()))) {
      throw Condition.NOT_SUPPORTED.error(
          "A cursor needs a query, with no INTO. Execute any other statement directly.");
    }
    return requests.run(
        RequestKind.READ, warnings, () -> open(declare(query, arguments, options), warnings));
  }

  private Declaration declare(Statement query, Variables arguments, CursorOptions options)
      throws SQLException {
    Name name =
        Name.unquoted(options.name() == null ? "SQL_CURSOR_" + ++unnamedCursors : options.name());
    Declaration declaration =
        new Declaration(
            new CursorStatement.Declare(name, false, options.hold(), query),
            arguments,
            options.forUpdate(),
            options.severalStatements());
    if (options.locksAtOpen()) {
      declaration.lockAtOpen();
    }
    declaration.limitTo(options.mostRows());
    if (options.use() != CursorOptions.Use.ROWHOLD) {
      declaration.serveDriver(options.use() == CursorOptions.Use.DRIVER_ACROSS_TRANSACTIONS);
    }
    cursors.add(declaration);
    return declaration;
  }

  private CursorHandle open(Declaration declaration, Consumer<SQLWarning> warnings)
      throws SQLException {
    try {
      return new CursorHandle(
          requests,
          requests.connections().current(),
          currentData.run(),
          statements.open(declaration),
          warnings,
          () -> cursors.remove(declaration));
    } catch (SQLException | RuntimeException e) {
      cursors.remove(declaration);
      throw e;
    }
  }
}
