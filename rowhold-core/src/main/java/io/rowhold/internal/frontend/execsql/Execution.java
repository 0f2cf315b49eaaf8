package io.rowhold.internal.frontend.execsql;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.module.ModuleScope;
import io.rowhold.internal.feature.module.Modules;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DynamicStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.LockRequest;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NoData;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.dynamic.DynamicText;
import io.rowhold.internal.statement.dynamic.PreparedTexts;
import io.rowhold.internal.support.observe.Observe;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of an EXEC SQL statement. */
public final class Execution {
  private final SessionRuntime session;
  private final SessionMode mode;
  private final HostValues values;
  private final List<SQLWarning> warnings = new ArrayList<>();
  private @Nullable BulkArrays array;

  /** Where an OPEN runs, if its cursor's DECLARE has AT. */
  private @Nullable String cursorsConnection;

  private long rows;
  private boolean noData;

  /** The mode is the one that the statement's file was precompiled for. */
  public Execution(SessionRuntime session, SessionMode mode, HostValues values) {
    this.session = session;
    this.mode = mode;
    this.values = values;
  }

  /** Runs a statement of a file. The cursor is that of an OPEN. */
  public Completion run(String file, String text, @Nullable CursorText cursor) {
    Modules modules = session.modules();
    try {
      Compiled compiled = Compiled.of(text);
      values.read(compiled.bulkVariables());
      String connection = connectionOf(compiled, cursor, file);
      return connection == null
          ? attempt(modules, file, compiled, cursor)
          : modules.at(connection, () -> attempt(modules, file, compiled, cursor));
    } catch (SQLException e) {
      return failed(modules, e, modules.isRolledBack());
    }
  }

  /** Its own AT, or else that of its cursor's DECLARE. Null for the current connection. */
  private @Nullable String connectionOf(Compiled compiled, @Nullable CursorText cursor, String file)
      throws SQLException {
    Expression declared = cursor == null ? null : Compiled.of(cursor.declaration()).connection();
    Expression given = compiled.connection() == null ? declared : compiled.connection();
    if (given != null) {
      String name = (String) values.valueOf(given, DataType.TEXT, "connection name");
      cursorsConnection = declared == null ? null : name;
      return name;
    }
    Name used = compiled.cursor();
    return used == null || cursor != null ? null : session.modules().connectionOf(file, used);
  }

  private Completion attempt(
      Modules modules, String file, Compiled compiled, @Nullable CursorText cursor) {
    boolean rolledBackBefore = modules.isRolledBack();
    try {
      dispatch(modules.enter(file, mode), compiled, cursor);
      values.deliver();
      return new Completion(rows, noData, null, false, warnings);
    } catch (SQLException e) {
      return failed(modules, e, rolledBackBefore);
    }
  }

  private Completion failed(Modules modules, SQLException cause, boolean rolledBackBefore) {
    SQLException error = modules.failure(cause);
    boolean rolledBack =
        modules.isRolledBack() && (!rolledBackBefore || Condition.of(error).rollsBackTransaction());
    return new Completion(array == null ? 0 : array.filled(), false, error, rolledBack, warnings);
  }

  private void dispatch(ModuleScope scope, Compiled compiled, @Nullable CursorText cursor)
      throws SQLException {
    if (compiled.statement() instanceof ExecSqlStatement.Bulk bulk) {
      bulk(scope, compiled, bulk);
    } else if (compiled.statement() instanceof ExecSqlStatement.ExecuteInto query) {
      selectInto(scope, query);
    } else if (compiled.runnable().statement() instanceof DynamicStatement dynamic) {
      dynamic(scope, dynamic);
    } else if (cursor != null
        && compiled.runnable().statement() instanceof CursorStatement.Open open) {
      observed(compiled, () -> open(scope, open, cursor));
    } else {
      execute(scope, compiled.runnable(), values);
    }
  }

  /** For a statement that the session doesn't see as one. */
  private void observed(Compiled compiled, Step step) throws SQLException {
    Observe.statement(
        compiled.runnable().text(),
        () -> {
          step.run();
          return rows;
        },
        count -> count);
  }

  private interface Step {
    void run() throws SQLException;
  }

  private void execute(ModuleScope scope, ParsedStatement parsed, Variables variables)
      throws SQLException {
    Outcome outcome = session.execute(scope, parsed, variables, warnings::add);
    outcome.results().forEach(Rows::close);
    rows = outcome.count();
    noData = rows == 0 && NoData.inExecSql(parsed.statement());
  }

  private void execute(ModuleScope scope, DynamicText text, List<Expression> using)
      throws SQLException {
    text.requireExecutable(using.size());
    execute(scope, text.only(), arguments(text, using));
  }

  private void open(ModuleScope scope, CursorStatement.Open open, CursorText cursor)
      throws SQLException {
    ParsedStatement declared = Compiled.of(cursor.declaration()).runnable();
    CursorStatement.Declare declare = (CursorStatement.Declare) declared.statement();
    boolean dynamic = false;
    if (declare.query() instanceof DynamicStatement source) {
      DynamicText text =
          source instanceof DynamicStatement.Execute named
              ? scope.prepared().get(named.name())
              : parse(((DynamicStatement.ExecuteImmediate) source).text());
      Statement query =
          source instanceof DynamicStatement.Execute named
              ? text.query(named.name())
              : text.queryOf(declare.cursor());
      text.requireValues(open.using().size());
      if (mode == SessionMode.ANSI
          && query instanceof DataStatement.Select select
          && select.locks().contains(LockRequest.CONSUME)) {
        throw Condition.CONSUME_MISUSED.error(
            "Under TRANSACT(ANSI) the cursor "
                + declare.cursor()
                + " is positioned, so it can't consume. Use SELECT AND CONSUME ... INTO.");
      }
      declare =
          new CursorStatement.Declare(declare.cursor(), declare.scroll(), declare.hold(), query);
      dynamic = true;
    }
    scope.open(
        declare,
        open,
        values,
        mode == SessionMode.ANSI && cursor.written(),
        dynamic,
        warnings::add);
    scope.noteConnection(declare.cursor(), cursorsConnection);
  }

  private void dynamic(ModuleScope scope, DynamicStatement statement) throws SQLException {
    PreparedTexts prepared = scope.prepared();
    if (statement instanceof DynamicStatement.Prepare prepare) {
      prepared.prepare(prepare.name(), () -> parse(prepare.text()));
    } else if (statement instanceof DynamicStatement.Deallocate deallocate) {
      prepared.deallocate(deallocate.name());
    } else if (statement instanceof DynamicStatement.Execute execute) {
      execute(scope, prepared.get(execute.name()), execute.using());
    } else {
      execute(scope, parse(((DynamicStatement.ExecuteImmediate) statement).text()), List.of());
    }
  }

  /** EXEC SQL takes one statement at a time. */
  private DynamicText parse(Expression text) throws SQLException {
    Object value = values.valueOf(text, DataType.TEXT, "text of the dynamic statement");
    return new DynamicText(List.of(DynamicText.parse(value, session.mode()).only()));
  }

  private Variables arguments(DynamicText text, List<Expression> using) throws SQLException {
    List<Variable> given = new ArrayList<>();
    for (Expression value : using) {
      given.add(
          value instanceof Expression.Literal literal
              ? Variable.untyped(literal.value())
              : values.require(value));
    }
    return text.arguments(0, given);
  }

  private void selectInto(ModuleScope scope, ExecSqlStatement.ExecuteInto statement)
      throws SQLException {
    DynamicStatement.Execute execute = statement.execute();
    DynamicText text = scope.prepared().get(execute.name());
    text.query(execute.name());
    text.requireValues(execute.using().size());
    try (Rows result =
        session
            .execute(scope, text.only(), arguments(text, execute.using()), warnings::add)
            .rows()) {
      @Nullable Object[] row = result == null ? null : result.next();
      if (row != null && requireNonNull(result).next() != null) {
        throw Condition.SEVERAL_ROWS.error(
            execute.name()
                + " found several rows, and INTO can store one. Narrow its WHERE, or use a cursor.");
      }
      if (row != null) {
        values.assign(statement.into(), row);
      }
      rows = row == null ? 0 : 1;
      noData = row == null;
    }
  }

  private void bulk(ModuleScope scope, Compiled compiled, ExecSqlStatement.Bulk bulk)
      throws SQLException {
    BulkArrays part = new BulkArrays(bulk, values);
    array = part;
    if (bulk.statement() instanceof DataStatement.Insert insert) {
      observed(
          compiled,
          () ->
              rows =
                  part.count() == 0
                      ? 0
                      : scope.insertAll(
                          compiled.insert(insert, part.width()), part.rows(), warnings::add));
    } else if (bulk.statement() instanceof CursorStatement.Fetch fetch) {
      observed(
          compiled,
          () -> {
            scope.fetch(fetch, values, part.count(), part, warnings::add);
            rows = part.filled();
          });
    } else {
      Variables variables =
          name -> name.equals(Compiled.ROOM) ? Variable.untyped(part.count()) : values.find(name);
      try (Rows result =
          requireNonNull(
              session.execute(scope, compiled.runnable(), variables, warnings::add).rows())) {
        for (var row = result.next();
            row != null && part.filled() < part.count();
            row = result.next()) {
          part.accept(row);
        }
      }
      rows = part.filled();
    }
    noData = rows == 0;
  }
}
