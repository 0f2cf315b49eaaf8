package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.feature.passthrough.NativeDialect;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.frontend.jdbc.forward.ConnectionForwards;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.JdbcEscapes;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Arguments;
import java.sql.CallableStatement;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session as a JDBC connection. Its calls apply to the session's current connection. */
public final class JdbcConnection implements ConnectionForwards {
  private static final System.Logger LOG = System.getLogger(JdbcConnection.class.getName());

  final Warnings warnings = new Warnings();
  private final SessionRuntime session;
  private final Object javaApi;

  /** Weak, since programs leave statements to the garbage collector. */
  private final Set<StatementState> statements =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Kept apart from the session, which a statement on a dead link never lets go of. */
  private final java.sql.Connection firstLink;

  private final boolean namesEngine;
  private volatile boolean aborted;
  private boolean hold;
  private @Nullable Lending lending;
  private int savepoints;

  /** What a pool had set when it lent the connection, beyond the settings of the session. */
  private record Lending(boolean autoCommit, boolean hold, int networkTimeoutMillis) {}

  private JdbcConnection(DriverOptions options, Function<SessionRuntime, Object> javaApi)
      throws SQLException {
    this.namesEngine = options.namesEmbeddedEngine();
    this.session = options.connect(warnings);
    this.javaApi = javaApi.apply(session);
    this.firstLink = session.driverConnection();
  }

  /** Connects. The function makes the Java API's view of the session, for {@link #unwrap}. */
  public static java.sql.Connection open(
      DriverOptions options, Function<SessionRuntime, Object> javaApi) throws SQLException {
    JdbcConnection portable = new JdbcConnection(options, javaApi);
    try {
      Optional<NativeDialect> dialect = options.nativeDialect(portable.session);
      return dialect.isPresent()
          ? new NativeConnection(portable, dialect.get(), options.enginesUrl(portable.session)).self
          : portable;
    } catch (SQLException | RuntimeException e) {
      portable.close();
      throw e;
    }
  }

  @Override
  public void beginRequest() throws SQLException {
    session().lend();
    if (lending == null && !session.speaksNatively()) {
      lending = new Lending(session.autoCommit(), hold, firstLink.getNetworkTimeout());
    }
  }

  /** Statements stay open, since a pool may keep them for the next borrower. */
  @Override
  public void endRequest() throws SQLException {
    session().reset();
    warnings.clear();
    if (isClosed() || session.speaksNatively()) {
      return;
    }
    for (StatementState statement : statements.toArray(new StatementState[0])) {
      statement.handOver();
    }
    Lending lent = lending;
    lending = null;
    if (lent != null) {
      session.setAutoCommit(lent.autoCommit());
      hold = lent.hold();
      firstLink.setNetworkTimeout(Runnable::run, lent.networkTimeoutMillis());
    }
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    session().setSchema(schema);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return remember(
        new JdbcStatement(this, ResultKind.of(type, concurrency, holdability, warnings)));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return remember(
        new JdbcPreparedStatement(
            this, ResultKind.of(type, concurrency, holdability, warnings), sql, null));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return remember(
        new JdbcCallableStatement(
            this, ResultKind.of(type, concurrency, holdability, warnings), sql));
  }

  @Override
  public PreparedStatement prepareWithKeys(String sql, @Nullable List<Name> keys)
      throws SQLException {
    return remember(new JdbcPreparedStatement(this, new ResultKind(false, false, hold), sql, keys));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return session().autoCommit();
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    session().setAutoCommit(on);
  }

  @Override
  public void commit() throws SQLException {
    requireOwnTransaction("commit");
    session.commit(warnings);
  }

  @Override
  public void rollback() throws SQLException {
    requireOwnTransaction("rollback");
    session.rollback(warnings);
  }

  @Override
  public Savepoint setSavepoint(@Nullable String label) throws SQLException {
    requireOwnTransaction("setSavepoint");
    JdbcSavepoint savepoint = new JdbcSavepoint(this, ++savepoints, label);
    execute(new TransactionStatement.Savepoint(savepoint.name()));
    return savepoint;
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    execute(new TransactionStatement.RollbackTo(nameOf(savepoint)));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    execute(new TransactionStatement.ReleaseSavepoint(nameOf(savepoint)));
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    return switch (session().isolation()) {
      case SERIALIZABLE -> TRANSACTION_SERIALIZABLE;
      case RR -> TRANSACTION_REPEATABLE_READ;
      case CS, RC -> TRANSACTION_READ_COMMITTED;
      case RU -> TRANSACTION_READ_UNCOMMITTED;
    };
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    session()
        .setIsolation(
            switch (level) {
              case TRANSACTION_SERIALIZABLE -> Isolation.SERIALIZABLE;
              case TRANSACTION_REPEATABLE_READ -> Isolation.RR;
              case TRANSACTION_READ_COMMITTED -> Isolation.RC;
              case TRANSACTION_READ_UNCOMMITTED -> Isolation.RU;
              default ->
                  throw Misuse.refusal(
                      "Isolation level " + level,
                      "Use one from TRANSACTION_READ_UNCOMMITTED to TRANSACTION_SERIALIZABLE.");
            });
  }

  @Override
  public int getHoldability() throws SQLException {
    requireOpen();
    return hold ? ResultSet.HOLD_CURSORS_OVER_COMMIT : ResultSet.CLOSE_CURSORS_AT_COMMIT;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    requireOpen();
    hold = ResultKind.holds(holdability);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return session().isReadOnly();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    if (session().leavesEndToProgram()
        && readOnly != session.isReadOnly()
        && session.inTransaction()) {
      throw Misuse.wrongCall(
          "setReadOnly can't change a transaction that has begun. Commit or roll back first.");
    }
    session.setReadOnly(readOnly);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    requireOpen();
    return JdbcEscapes.replace(Misuse.given(sql, "SQL"));
  }

  /** JDBC asks for a warning, and no error, about a name that the driver doesn't know. */
  @Override
  public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
    setClientInfo(Collections.singleton(name));
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    setClientInfo(properties.stringPropertyNames());
  }

  private void setClientInfo(Set<String> names) throws SQLClientInfoException {
    try {
      requireOpen();
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), e.getErrorCode(), Map.of());
    }
    for (String name : names) {
      warnings.accept(
          Condition.BEHAVES_DIFFERENTLY.warning(
              "The client information "
                  + name
                  + " is ignored. Give it as an option of the connection."));
    }
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    requireOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    requireOpen();
    warnings.clear();
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    requireOpen();
    return Metadata.of(this, namesEngine);
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    return session().inspect(driver -> Optional.ofNullable(driver.getCatalog())).orElse(null);
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return session().inspect(driver -> Optional.ofNullable(driver.getSchema())).orElse(null);
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    return session().driverConnection().getNetworkTimeout();
  }

  @Override
  public void setNetworkTimeout(Executor executor, int millis) throws SQLException {
    Misuse.requireNotNegative(millis, "network timeout");
    session().driverConnection().setNetworkTimeout(executor, millis);
  }

  @Override
  public boolean isValid(int timeoutSeconds) throws SQLException {
    Misuse.requireNotNegative(timeoutSeconds, "timeout");
    try {
      return session().driverConnection().isValid(timeoutSeconds);
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this)
        || type.isInstance(javaApi)
        || session().driverConnection().isWrapperFor(type);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this) || type.isInstance(javaApi)) {
      return type.cast(type.isInstance(this) ? this : javaApi);
    }
    if (!isWrapperFor(type)) {
      throw Misuse.wrongArgument(
          "The connection wraps no "
              + type.getName()
              + ". It wraps a Session and the connection of its engine's driver.");
    }
    return session.sharedDriverConnection().unwrap(type);
  }

  @Override
  public boolean isClosed() {
    return aborted || session.isClosed();
  }

  /** The session goes first, since that ends a statement that another thread is running. */
  @Override
  public void close() throws SQLException {
    Failures failures = new Failures();
    failures.attempt(session::close);
    for (StatementState statement : statements.toArray(new StatementState[0])) {
      failures.attempt(statement::close);
    }
    failures.throwFirst();
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    if (!isClosed()) {
      Misuse.given(executor, "executor");
      aborted = true;
      executor.execute(this::cutAndClose);
    }
  }

  private void cutAndClose() {
    session.cut();
    try {
      close();
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.WARNING, "An aborted connection did not close cleanly.", e);
    }
  }

  SessionRuntime session() throws SQLException {
    requireOpen();
    return session;
  }

  @Override
  public void requireOpen() throws SQLException {
    if (isClosed()) {
      throw Condition.NO_SUCH_CONNECTION.errorWithState(
          "08003", "The connection is closed. Get another.", null);
    }
  }

  void forget(StatementState statement) {
    statements.remove(statement);
  }

  private <T extends StatementState> T remember(T statement) {
    statements.add(statement);
    return statement;
  }

  /**
   * A rollback that did nothing in silence would let the program believe that its work was undone.
   */
  private void requireOwnTransaction(String call) throws SQLException {
    if (!session().leavesEndToProgram()) {
      throw Misuse.wrongCall(
          "Auto-commit is on, so "
              + call
              + " has no transaction to act on. Turn it off first, or run BEGIN WORK.");
    }
  }

  private Name nameOf(Savepoint savepoint) throws SQLException {
    if (savepoint instanceof JdbcSavepoint own && own.owner().equals(this)) {
      return own.name();
    }
    throw Misuse.wrongArgument(
        "The savepoint is not one of this connection's. Give it to the connection that set it.");
  }

  private void execute(TransactionStatement statement) throws SQLException {
    session().execute(Request.of(new ParsedStatement(statement, "", 0), Arguments.NONE, warnings));
  }
}
