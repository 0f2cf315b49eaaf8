package io.rowhold.internal.session;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.RemoteSession;
import io.rowhold.internal.feature.counter.UnifaceCounters;
import io.rowhold.internal.feature.cursor.CursorStatements;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.feature.data.Forwarding;
import io.rowhold.internal.feature.inspection.HelpStatements;
import io.rowhold.internal.feature.inspection.ObjectListings;
import io.rowhold.internal.feature.job.store.JobStatements;
import io.rowhold.internal.feature.procedure.Procedures;
import io.rowhold.internal.feature.procedure.interpret.Services;
import io.rowhold.internal.feature.procedure.interpret.StatementRunner;
import io.rowhold.internal.feature.procedure.server.ServerLoops;
import io.rowhold.internal.feature.queue.QueueTables;
import io.rowhold.internal.feature.queue.Queues;
import io.rowhold.internal.feature.transfer.Loader;
import io.rowhold.internal.feature.transfer.Unloader;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.ConnectionStatements;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.TransactionStatements;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.CodeStatement;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.CounterReport;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.DropJob;
import io.rowhold.internal.sql.tree.ExplainStatement;
import io.rowhold.internal.sql.tree.Help;
import io.rowhold.internal.sql.tree.Load;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.SessionSetting;
import io.rowhold.internal.sql.tree.Show;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.sql.tree.Unload;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.ModeWords;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands each statement to the feature that owns it, on the current connection. */
final class Dispatcher {
  /** What a feature's own statements know of their request: nothing. */
  private static final Request OF_A_FEATURE =
      Request.of(
          new ParsedStatement(new ControlStatement.Block(null, false, List.of()), "", 0),
          Arguments.NONE,
          warning -> {});

  private final SessionOptions options;
  private final Connections connections;
  private final ConnectionStatements connectionStatements;
  private final CursorStatements cursorStatements;

  private final Procedures procedures;
  private final Calculator calculator;

  private final Map<Connection, Features> features = new HashMap<>();

  Dispatcher(Connections connections, SessionOptions options) {
    this.options = options;
    this.connections = connections;
    this.connectionStatements = new ConnectionStatements(connections);
    this.cursorStatements = new CursorStatements(() -> current().opener(), options.cursorRules());
    this.calculator = new Calculator(connections.caller(), () -> current().data());

    this.procedures =
        new Procedures(
            new Services(
                connections,
                cursorStatements,
                calculator,
                new ServerLoops(options.loops(), connections, () -> current().loops())));
    UnifaceCounters.procedures(connections::current).forEach(procedures::register);
    // Features observe the transaction, so they must be there for its first savepoint.
    connections.whenConnected(this::addFeatures);
  }

  Features current() throws SQLException {
    return requireNonNull(features.get(connections.current()));
  }

  private void addFeatures(Connection connection) {
    features.keySet().retainAll(connections.all());
    NestedCalls calls = new NestedCalls(connection, connections, procedures, within(OF_A_FEATURE));
    features.put(connection, Features.of(connection, options, calls));
  }

  Procedures procedures() {
    return procedures;
  }

  CursorStatements cursors() {
    return cursorStatements;
  }

  Outcome run(Statement written, Variables variables, Declarations cursors, Request request)
      throws SQLException {
    Statement statement = ModeWords.inMode(written, connections.caller().mode());
    if (statement instanceof CursorStatement cursor) {
      return cursorStatements.execute(cursor, variables, cursors);
    }
    Forwarding forwarding = forwardingOf(statement);
    if (forwarding != null) {
      return forwarding.run(statement, variables);
    }
    if (statement instanceof DataStatement data) {
      boolean isWholeRequest = request.parsed().statement() instanceof DataStatement;
      return runData(
          data,
          variables,
          isWholeRequest ? request.generatedKeys() : null,
          mostRows(data, request));
    }
    if (statement instanceof Definition.CreateTable create && QueueTables.isQueue(create)) {
      return current().queues().create(create, variables);
    }
    if (statement instanceof Definition definition) {
      return current().definitions().execute(definition, variables);
    }
    if (statement instanceof CounterReport report) {
      return current().counters().report(report);
    }
    if (statement instanceof CounterStatement counter) {
      return current().counters().execute(counter, variables);
    }
    if (statement instanceof NativeStatement nativeSql) {
      return current().engine().passThrough(nativeSql, variables, mostRows(nativeSql, request));
    }
    if (statement instanceof SessionSetting.TimeZone zone) {
      return current().engine().setTimeZone(zone);
    }
    if (statement instanceof Load load) {
      return load(load, variables, request);
    }
    if (statement instanceof Unload unload) {
      return unload(unload, variables, request);
    }
    if (statement instanceof ProcedureStatement procedure) {
      refuseIfReadOnly(procedure);
      return procedures.execute(procedure, variables, cursors, within(request));
    }
    if (statement instanceof CodeStatement code) {
      return current()
          .code()
          .execute(code, variables, (inner, values) -> run(inner, values, cursors, request));
    }
    if (statement instanceof ControlStatement.Block block) {
      return procedures.run(block, variables, cursors, within(request));
    }
    if (statement instanceof ControlStatement.Explain explain) {
      return procedures.explain(explain, variables, cursors, within(request));
    }
    if (statement instanceof ExplainStatement explain) {
      return current().explainer().explain(explain, variables, cursorStatements.rules());
    }
    return attend(statement, variables, cursors);
  }

  /** Runs a statement about the session, its jobs or the dictionary. */
  private Outcome attend(Statement statement, Variables variables, Declarations cursors)
      throws SQLException {
    if (statement instanceof DropJob drop) {
      return jobs().drop(drop, variables);
    }
    if (statement instanceof Help help) {
      return new HelpStatements(connections.current(), current().data()).execute(help);
    }
    if (statement instanceof Show show) {
      return show(show, cursors);
    }
    steer(statement, variables);
    return Outcome.NONE;
  }

  /**
   * Null unless the statement is to go to a server as it is. A block runs here, since it may use
   * other connections.
   */
  private @Nullable Forwarding forwardingOf(Statement statement) throws SQLException {
    Connection connection = connections.currentIfAny();
    if (connection == null || connection.remote() == null) {
      return null;
    } else if (statement instanceof Load || statement instanceof Unload) {
      throw RemoteSession.refusal("LOAD and UNLOAD");
    }
    boolean staysHere =
        statement instanceof ControlStatement.Block
            || statement instanceof DataStatement
            || statement instanceof TransactionStatement
            || statement instanceof ConnectionStatement
            || (statement instanceof SessionSetting
                && !(statement instanceof SessionSetting.TimeZone))
            || statement == Show.CONNECTIONS
            || statement == Show.CURSORS
            || (statement instanceof ProcedureStatement.Call call && call.dynamicText() != null);
    return staysHere ? null : current().data().forwarding();
  }

  /** Runs a statement on the session or its transactions. */
  private void steer(Statement statement, Variables variables) throws SQLException {
    if (statement instanceof TransactionStatement control) {
      if (applies(control, variables)) {
        TransactionStatements.execute(control, connections, variables);
      }
    } else if (statement instanceof SessionSetting setting) {
      if (setting instanceof SessionSetting.Database database) {
        connections.caller().setDatabase(database.schema());
      }
    } else if (statement instanceof ConnectionStatement.SetCursorRules set) {
      cursorStatements.setRules(set.rules());
    } else if (statement instanceof ConnectionStatement control) {
      connectionStatements.execute(control, variables);

    } else {
      throw Condition.NOT_SUPPORTED.error("This statement is not supported here.");
    }
  }

  private Outcome unload(Unload unload, Variables variables, Request request) throws SQLException {
    Features current = current();
    return new Unloader(current.connection(), current.data())
        .unload(unload, variables, request.directory());
  }

  private Outcome load(Load load, Variables variables, Request request) throws SQLException {
    Features current = current();
    current.connection().requireWritable("LOAD a file");
    return new Loader(current.connection(), current.data(), request.progress(), request.warnings())
        .load(load, variables, request.directory());
  }

  /** The limit is on the program's own query, and on none inside a block or a procedure. */
  private static long mostRows(Statement statement, Request request) {
    boolean isQuery = !(statement instanceof NativeStatement nativeSql) || nativeSql.query();
    return isQuery && statement.getClass().isInstance(request.parsed().statement())
        ? request.mostRows()
        : Long.MAX_VALUE;
  }

  private void refuseIfReadOnly(ProcedureStatement statement) throws SQLException {
    if (statement instanceof ProcedureStatement.Create
        || statement instanceof ProcedureStatement.Drop) {
      connections.current().requireWritable("change the procedure " + statement.procedure());
    }
  }

  private Outcome runData(
      DataStatement statement,
      Variables variables,
      @Nullable List<Name> generatedKeys,
      long mostRows)
      throws SQLException {
    if (current().data().forwarding() != null) {
      return current().data().execute(statement, variables, generatedKeys, mostRows);
    } else if (statement instanceof DataStatement.Select select && select.forUpdate() != null) {
      return current().opener().selectForUpdate(select, variables);
    }
    return Queues.consumes(statement)
        ? current().queues().consume(statement, variables, generatedKeys)
        : current().data().execute(statement, variables, generatedKeys, mostRows);
  }

  private boolean applies(TransactionStatement control, Variables variables) throws SQLException {
    return !(control instanceof TransactionStatement.Abort abort)
        || abort.condition() == null
        || calculator.formula(abort.condition(), null, variables).holds();
  }

  private JobStatements jobs() throws SQLException {
    return new JobStatements(connections.current(), forFeatures());
  }

  /** Runs the statements that a feature makes, which know nothing of the program's request. */
  StatementRunner forFeatures() {
    return (statement, variables, cursors) -> run(statement, variables, cursors, OF_A_FEATURE);
  }

  private StatementRunner within(Request request) {
    return (statement, variables, cursors) ->
        connections.commitPolicy().step(() -> run(statement, variables, cursors, request));
  }

  private Outcome show(Show what, Declarations cursors) throws SQLException {
    return switch (what) {
      case TABLES -> ObjectListings.tables(connections.current(), current().data());
      case PROCEDURES -> ObjectListings.procedures(procedures.signatures("%", "%"));
      case CONNECTIONS -> connectionStatements.show();
      case CURSORS -> CursorStatements.show(cursors);
      case LOCKS -> connections.current().waiter().showLocks();
      case COUNTERS -> current().counters().show();
      case JOBS -> jobs().show();
    };
  }
}
