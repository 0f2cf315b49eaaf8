package io.rowhold.internal.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.Administration;
import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Caller;
import io.rowhold.internal.runtime.connection.Change;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.Transaction;
import io.rowhold.internal.runtime.connection.Work;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.runtime.waits.SessionIdentity;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One session. It runs one request at a time, and any thread may cancel that request. */
public final class SessionRuntime implements AutoCloseable {
  private static final int MOST_CACHED_CHARACTERS = 1_000_000;

  /**
   * A tree is also the key of its plans, so a statement that is sent again is neither parsed nor
   * bound again.
   */
  private static final Cache<String, List<ParsedStatement>> PARSED =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, List<ParsedStatement> trees) -> text.length())
          .build();

  private final Caller caller = new Caller();
  private final Declarations cursors = new Declarations(null);
  private final Connections connections;
  private final Dispatcher dispatcher;
  private final AutoCommit autoCommit;
  private final TeradataRules teradata;
  private final Modules modules;
  private final boolean jdbc;
  private boolean commitsAutomatically;
  private volatile boolean closed;
  private long unnamedCursors;
  private @Nullable NativeDialect nativeDialect;
  private final SessionReset reset;

  public SessionRuntime(SessionOptions options) {
    connections =
        new Connections(
            caller,
            new SessionIdentity(options.threadBound()),
            options.isolation(),
            options.timeout());
    dispatcher = new Dispatcher(connections, options);
    autoCommit = new AutoCommit(connections, dispatcher);
    teradata = new TeradataRules(connections);
    modules = new Modules(this, connections, dispatcher, cursors);
    reset = new SessionReset(options, connections, dispatcher, cursors);
    jdbc = options.jdbc();
    caller.setMode(options.mode());
    commitsAutomatically = options.autoCommit();
    caller.setImpliesBegin(jdbc && !commitsAutomatically);
  }

  /** The statements of a request. */
  public static List<ParsedStatement> parse(String sql) throws SQLException {
    List<ParsedStatement> statements = PARSED.getIfPresent(sql);
    if (statements == null) {
      statements = Parser.request(sql);
      PARSED.put(sql, statements);
    }
    return statements;
  }

  /** As {@link #parse}, but a syntax error does to the transaction what the session mode says. */
  public List<ParsedStatement> read(String sql) throws SQLException {
    try {
      return parse(sql);
    } catch (SQLException e) {
      synchronized (this) {
        throw teradata.failure(e);
      }
    }
  }

  /** Connects as CONNECT does. A null name means the environment's own. */
  public void connect(
      String locator, @Nullable String name, Properties properties, boolean createMissing)
      throws SQLException {
    request(
        SessionRuntime::unheard,
        AutoCommit.Role.BOUNDARY,
        null,
        () -> {
          String chosen = name == null ? Environment.defaultName(locator) : name;
          connections.requireRoomFor(chosen);
          connections.connect(
              createMissing
                  ? Environment.findOrCreate(locator, properties)
                  : Environment.find(locator),
              chosen,
              properties,
              Administration::options);
          reset.noteConnection(connections.current());
          return true;
        });
  }

  /** Gives the current connection the native dialect, unless its engine has none. */
  public synchronized Optional<NativeDialect> speakNatively() throws SQLException {
    Optional<DirectAccess> access = connections.current().engine().directAccess();
    if (access.isPresent()) {
      nativeDialect = new NativeDialect(this, connections, dispatcher, cursors, access.get());
    }
    return Optional.ofNullable(nativeDialect);
  }

  /**
   * Readies the session for the next user of a pool, or closes it if its first connection is gone.
   */
  public void reset() throws SQLException {
    if (!request(SessionRuntime::unheard, AutoCommit.Role.BOUNDARY, null, reset::run)) {
      close();
    }
  }

  /** Sets where bare names are looked up. It begins no transaction. */
  public void setSchema(String schema) throws SQLException {
    request(
        SessionRuntime::unheard,
        AutoCommit.Role.READ,
        null,
        () -> {
          Connection current = connections.current();
          boolean alone = !current.transaction().isOpen();
          current.change(
              Change.DEFINITION,
              () -> {
                current.engine().useSchema(schema);
                current.tables().forget();
                return true;
              });
          if (alone) {
            current.transaction().commit(true);
          }
          return true;
        });
  }

  public Outcome execute(Request request) throws SQLException {
    Statement statement = request.parsed().statement();
    return request(
        request.warnings(),
        AutoCommit.Role.of(statement),
        null,
        () -> {
          autoCommit.noteIfLoneWrite(statement);
          return dispatcher.run(statement, request.arguments(), cursors, request);
        });
  }

  /**
   * Runs a statement once for each set of arguments. A batch of searched writes is all or nothing.
   *
   * @throws BatchUpdateException with the counts of the runs that stand
   */
  public long[] executeBatch(
      ParsedStatement parsed, List<Arguments> runs, Consumer<SQLWarning> warnings)
      throws SQLException {
    LongStream.Builder counts = LongStream.builder();
    try {
      if (parsed.statement() instanceof DataStatement write
          && !(write instanceof DataStatement.Select)) {
        return request(
            warnings,
            AutoCommit.Role.WRITE,
            null,
            () -> dispatcher.current().data().writeAll(write, runs));
      }
      for (Arguments arguments : runs) {
        Outcome outcome = execute(Request.of(parsed, arguments, warnings));
        if (outcome.rows() != null) {
          outcome.results().forEach(Rows::close);
          throw Condition.NOT_SUPPORTED.error(
              "A statement in a batch can't return rows. Run it by itself.");
        }
        counts.add(outcome.count());
      }
      return counts.build().toArray();
    } catch (SQLException e) {
      throw new BatchUpdateException(
          e.getMessage(), e.getSQLState(), e.getErrorCode(), counts.build().toArray(), e);
    }
  }

  /**
   * Declares and opens a cursor on the request's query. Its later warnings go where the request's
   * do.
   */
  public CursorHandle openCursor(Request request, CursorOptions options) throws SQLException {
    Statement query = request.parsed().statement();
    if (!(query instanceof NativeStatement
        || (query instanceof DataStatement.Select select && select.into().isEmpty()))) {
      throw Condition.NOT_SUPPORTED.error(
          "A cursor needs a query, with no INTO. Execute any other statement directly.");
    }
    return request(
        request.warnings(),
        AutoCommit.Role.READ,
        null,
        () -> {
          Name name =
              Name.unquoted(
                  options.name() == null ? "SQL_CURSOR_" + ++unnamedCursors : options.name());
          Declaration declaration =
              new Declaration(
                  new CursorStatement.Declare(name, false, options.hold(), query),
                  request.arguments(),
                  options.forUpdate(),
                  options.severalStatements());
          if (options.locksAtOpen()) {
            declaration.lockAtOpen();
          }
          cursors.add(declaration);
          try {
            return new CursorHandle(
                this,
                dispatcher.current(),
                dispatcher.cursors().open(declaration),
                request.warnings(),
                () -> cursors.remove(declaration));
          } catch (SQLException | RuntimeException e) {
            cursors.remove(declaration);
            throw e;
          }
        });
  }

  /**
   * Commits the current connection, unless an error has rolled back the first part of what the
   * program did.
   */
  public void commit(Consumer<SQLWarning> warnings) throws SQLException {
    request(
        warnings,
        AutoCommit.Role.READ,
        null,
        () -> {
          Transaction transaction = connections.current().transaction();
          if (transaction.wasEndedByError()) {
            transaction.rollback();
            throw Condition.COMMIT_AFTER_ROLLBACK.error(
                "An earlier error rolled the transaction back, so what followed it was rolled back"
                    + " too, not committed. Run the whole transaction again.");
          }
          transaction.commit(false);
          return true;
        });
  }

  public void rollback(Consumer<SQLWarning> warnings) throws SQLException {
    request(
        warnings,
        AutoCommit.Role.READ,
        null,
        () -> {
          connections.current().transaction().rollback();
          return true;
        });
  }

  /**
   * Draws as NEXT VALUES does. With no statement to bind, a value from a cache costs very little.
   */
  public List<Object> draw(
      QualifiedName counter, @Nullable Object[] arguments, int count, Consumer<SQLWarning> warnings)
      throws SQLException {
    return request(
        warnings,
        AutoCommit.Role.READ,
        null,
        () -> dispatcher.current().counters().draw(counter, arguments, count));
  }

  /** What this session keeps for each file of embedded SQL. */
  public Modules modules() {
    return modules;
  }

  public synchronized boolean autoCommit() {
    return commitsAutomatically;
  }

  /** As in JDBC, a change of mode commits the current connection's open transaction. */
  public synchronized void setAutoCommit(boolean on) throws SQLException {
    if (on == commitsAutomatically) {
      return;
    }
    Connection current = connections.currentIfAny();
    if (on && current != null && current.transaction().isOpen()) {
      commit(SessionRuntime::unheard);
    } else if (!on) {
      autoCommit.commitHeldWork();
    }
    connections.all().forEach(connection -> connection.transaction().forgetError());
    commitsAutomatically = on;
    caller.setImpliesBegin(jdbc && !on);
    if (nativeDialect != null) {
      nativeDialect.handBack();
    }
  }

  public synchronized Isolation isolation() throws SQLException {
    return connections.current().settings().isolation();
  }

  public synchronized void setIsolation(Isolation level) throws SQLException {
    connections
        .current()
        .settings()
        .setForSession(List.of(new TransactionStatement.IsolationLevel(level)), Arguments.NONE);
    reset.keepIsolation(connections.current(), level);
  }

  /** Whether the current connection has a transaction open. */
  public synchronized boolean inTransaction() {
    Connection current = connections.currentIfAny();
    return current != null && current.transaction().isOpen();
  }

  /** Whether the program, and not auto-commit, is to end the current connection's transaction. */
  public synchronized boolean leavesEndToProgram() {
    Connection current = connections.currentIfAny();
    return !commitsAutomatically
        || (current != null
            && (current.transaction().isExplicit() || current.transaction().wasEndedByError()));
  }

  /** Whether closing the session would discard changes on any connection. */
  public synchronized boolean hasUncommittedChanges() {
    return connections.all().stream()
        .map(Connection::transaction)
        .anyMatch(
            transaction ->
                (!commitsAutomatically || transaction.isExplicit()) && transaction.hasChanges());
  }

  public synchronized String engineName() throws SQLException {
    return environment().engine().name();
  }

  public synchronized Environment environment() throws SQLException {
    return connections.current().environment();
  }

  /** The current connection of the engine's own driver, after the writes that were put off. */
  public synchronized java.sql.Connection driverConnection() throws SQLException {
    Connection current = connections.current();
    current.transaction().flushThen(() -> {});
    return current.engine().driverConnection();
  }

  /** Whether a rollback undoes DDL on the current connection. */
  public synchronized boolean undoesDefinitions() throws SQLException {
    return connections.current().engine().transactions().undoesDefinitions();
  }

  /** Reads through the engine's own driver. It begins no transaction, and harms no open one. */
  public <T> T inspect(Inspection<T> inspection) throws SQLException {
    return request(
        SessionRuntime::unheard,
        AutoCommit.Role.READ,
        null,
        () -> inspection.runOn(connections.current()));
  }

  /** The columns and keys of a table. It begins no transaction. */
  public Outcome describe(QualifiedName table) throws SQLException {
    return request(
        SessionRuntime::unheard,
        AutoCommit.Role.READ,
        null,
        () -> TableListing.of(table, connections.current()));
  }

  /** As {@link Procedures#signatures}. It begins no transaction. */
  public Map<QualifiedName, List<ProcedureStatement.Parameter>> procedures(
      String schemas, String names) throws SQLException {
    return request(
        SessionRuntime::unheard,
        AutoCommit.Role.READ,
        null,
        () -> dispatcher.procedures().signatures(schemas, names));
  }

  /** Ends the running request, if there is one, with CANCELLED. */
  public void cancel() {
    caller.cancellation().cancel();
  }

  public boolean isClosed() {
    return closed;
  }

  /** Ends every connection, and rolls back what auto-commit doesn't owe a commit. */
  @Override
  public void close() throws SQLException {
    cancel();
    synchronized (this) {
      try {
        if (!closed && commitsAutomatically) {
          autoCommit.commitHeldWork();
        }
      } finally {
        closed = true;
        connections.all().forEach(connections::disconnect);
      }
    }
  }

  synchronized <T> T request(
      Consumer<SQLWarning> warnings, AutoCommit.Role role, @Nullable Features own, Work<T> work)
      throws SQLException {
    if (closed) {
      throw Condition.NO_SUCH_CONNECTION.error("The session is closed. Open another.");
    }
    if (nativeDialect != null) {
      nativeDialect.takeOver();
    }
    caller.startRequest(warnings);
    try {
      return commitsAutomatically || caller.commitsEachStatement()
          ? autoCommit.around(role, own, work)
          : work.run();
    } catch (SQLException e) {
      throw teradata.failure(e);
    } catch (StackOverflowError e) {
      throw teradata.failure(
          Condition.OVER_LIMIT.error("The statement " + Limits.TOO_DEEP_FOR_STACK + "."));
    } finally {
      caller.endRequest();
      if (nativeDialect != null) {
        nativeDialect.handBack();
      }
    }
  }

  private static void unheard(SQLWarning warning) {}
}
