package io.rowhold.internal.feature.module;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.feature.cursor.CursorStatements;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.cursor.OpenCursor;
import io.rowhold.internal.feature.data.ArrayInsertion;
import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.ModeWords;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.dynamic.PreparedTexts;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cursors and prepared statements of one file of EXEC SQL. Their names are its own. */
public final class ModuleScope {
  private final Requests requests;
  private final CursorStatements cursorStatements;
  private final Work<DataStatements> currentData;
  private final Declarations cursors;
  private final PreparedTexts prepared = new PreparedTexts();

  /**
   * The DECLARE behind each cursor name, which tells whether an OPEN is of the cursor that is
   * there.
   */
  private final Map<Name, Opened> opened = new HashMap<>();

  /** Where each cursor whose DECLARE has AT was last opened. */
  private final Map<Name, String> connections = new HashMap<>();

  private record Opened(
      CursorStatement.Declare declare, boolean positioned, LatestVariables variables) {}

  ModuleScope(
      Requests requests,
      CursorStatements cursorStatements,
      Work<DataStatements> currentData,
      Declarations cursors) {
    this.requests = requests;
    this.cursorStatements = cursorStatements;
    this.currentData = currentData;
    this.cursors = cursors;
  }

  public Declarations cursors() {
    return cursors;
  }

  /**
   * Declares a cursor and opens it, with the values that the variables have now.
   *
   * @param positioned whether it is meant for writes even without FOR UPDATE
   * @param dynamic whether its query was given to PREPARE
   */
  public void open(
      CursorStatement.Declare written,
      CursorStatement.Open opening,
      Variables variables,
      boolean positioned,
      boolean dynamic,
      Consumer<SQLWarning> warnings)
      throws SQLException {
    requests.run(
        RequestKind.CURSOR_WORK,
        warnings,
        () -> {
          CursorStatement.Declare declare = inMode(written);
          Opened earlier = opened.get(declare.cursor());
          // One declaration may be open on several connections, so it is kept for as long as its
          // query is the same.
          if (earlier == null
              || !earlier.declare().equals(declare)
              || earlier.positioned() != positioned) {
            LatestVariables latest = new LatestVariables(variables);
            Declaration declaration = new Declaration(declare, latest, positioned, false);
            if (dynamic) {
              declaration.markDynamic();
            }
            cursors.add(declaration);
            opened.put(declare.cursor(), new Opened(declare, positioned, latest));
          } else {
            earlier.variables().current = variables;
          }
          return cursorStatements.execute(inMode(opening), variables, cursors);
        });
  }

  /** Fetches rows into the sink until it has the most that it wants, or there are no more. */
  public void fetch(
      CursorStatement.Fetch fetch,
      Variables variables,
      int most,
      RowSink sink,
      Consumer<SQLWarning> warnings)
      throws SQLException {
    requests.run(
        RequestKind.CURSOR_WORK,
        warnings,
        () -> {
          OpenCursor cursor =
              cursors.get(inMode(fetch).cursor()).openOn(requests.connections().current());
          int fetched = 0;
          while (fetched < most
              && (fetched == 0 ? cursor.fetch(fetch, variables, sink) : cursor.next(sink))
                  != null) {
            fetched++;
          }
          return fetched;
        });
  }

  /** Runs an INSERT for each of one or more sets of variables, all or nothing. */
  public long insertAll(
      DataStatement.Insert insert, List<? extends Variables> rows, Consumer<SQLWarning> warnings)
      throws SQLException {
    return requests.run(
        RequestKind.WRITE,
        warnings,
        () ->
            ArrayInsertion.run(requests.connections().current(), currentData.run(), insert, rows));
  }

  /** Null says that the cursor follows the current connection. */
  public void noteConnection(Name cursor, @Nullable String connection) {
    synchronized (requests) {
      connections.compute(cursor, (unused, earlier) -> connection);
    }
  }

  @Nullable String connectionOf(Name cursor) {
    return connections.get(cursor);
  }

  public PreparedTexts prepared() {
    return prepared;
  }

  /** The variables of a cursor's latest OPEN. */
  private static final class LatestVariables implements Variables {
    private Variables current;

    LatestVariables(Variables first) {
      current = first;
    }

    @Override
    public @Nullable Variable find(Expression name) {
      return current.find(name);
    }
  }

  @SuppressWarnings("unchecked") // Only its names change.
  private <T extends Statement> T inMode(T statement) {
    return (T) ModeWords.inMode(statement, requests.connections().mode());
  }
}
