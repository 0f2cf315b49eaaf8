package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.DriverRows;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.feature.procedure.translate.State;
import io.rowhold.internal.postgres.results.FilledResultSet;
import io.rowhold.internal.postgres.results.QueryParameters;
import io.rowhold.internal.postgres.results.ResultSetPrivates;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.Name;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.Encoding;
import org.postgresql.core.Field;
import org.postgresql.core.Oid;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.TypeInfo;
import org.postgresql.jdbc.PSQLSavepoint;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.jdbc.PreferQueryMode;
import org.postgresql.jdbc.TimestampUtils;
import org.postgresql.util.PSQLException;

/** Keeps the ledger true while a program uses pgjdbc beside Rowhold. */
public final class PostgresDirectAccess implements DirectAccess {
  private static final String APPLICATION_NAME = "ApplicationName";

  /** What pgjdbc's extensions give that can run no SQL of the program's. */
  private static final Set<Class<?>> HARMLESS =
      Set.of(Encoding.class, TypeInfo.class, TimestampUtils.class);

  /**
   * Above READ COMMITTED a lock fails on a row that has changed, and the server itself keeps an
   * update from being lost. A row policy hides from a lock the rows that the role can't update.
   */
  private static final String CAN_LOCK =
      """
      SELECT pg_catalog.current_setting('transaction_read_only') = 'off'
        AND pg_catalog.current_setting('transaction_isolation') IN ('read committed', 'read uncommitted')
        AND NOT pg_catalog.row_security_active(source.oid) AND NOT source.relhasrules
        AND (? OR pg_catalog.current_setting('bytea_output') = 'hex')
        AND pg_catalog.has_table_privilege(source.oid, 'SELECT')
        AND pg_catalog.has_any_column_privilege(source.oid, 'UPDATE')
      FROM pg_catalog.pg_class source
      WHERE source.oid = CAST(? AS oid) AND source.relkind IN ('r', 'p')
      """;

  private static final Set<Effect> LET_RELEASES_WAIT =
      EnumSet.of(Effect.QUERY, Effect.WRITE, Effect.COMMIT, Effect.SAVEPOINT, Effect.RELEASE);

  private final Pipeline pipeline;
  private final Link link;
  private final Ledger ledger;
  private final BaseConnection driver;
  private final int usualIsolation;

  /** Of the call that has been prepared. */
  private boolean needsCheck;

  /** The isolation level is the one that the connection had at first. */
  public PostgresDirectAccess(Pipeline pipeline, int usualIsolation) {
    this.pipeline = pipeline;
    this.link = pipeline.link();
    this.ledger = pipeline.ledger();
    this.driver = link.driver();
    this.usualIsolation = usualIsolation;
  }

  @Override
  public void enable() throws SQLException {
    pipeline.share();
    if (usualIsolation != Connection.TRANSACTION_READ_COMMITTED) {
      driver.setTransactionIsolation(usualIsolation);
    }
  }

  @Override
  public Class<?> connectionExtension() {
    return BaseConnection.class;
  }

  @Override
  public Class<?> statementExtension() {
    return BaseStatement.class;
  }

  @Override
  public boolean exposesDriver(Method method) {
    Class<?> type = method.getReturnType();
    boolean ofDriver = type.getName().startsWith("org.postgresql.") && !type.isEnum();
    return method.getName().startsWith("exec")
        || type == ResultSet.class
        || (ofDriver && !HARMLESS.contains(type));
  }

  @Override
  public boolean redirect(Array array, Connection programs) {
    return ResultSetPrivates.redirect(array, (BaseConnection) programs);
  }

  @Override
  public boolean fetchesNext(ResultSet rows) {
    return ResultSetPrivates.fetchesNext(rows);
  }

  @Override
  public Optional<DriverRows> describe(Statement statement, @Nullable String sql)
      throws SQLException {
    PreferQueryMode mode = driver.getPreferQueryMode();
    // The simple protocol can't describe a query without running it.
    if (!ResultSetPrivates.areAvailable()
        || mode == PreferQueryMode.SIMPLE
        || (mode == PreferQueryMode.EXTENDED_FOR_PREPARED && sql != null)) {
      return Optional.empty();
    }
    BaseStatement own = (BaseStatement) statement;
    int flags =
        QueryExecutor.QUERY_DESCRIBE_ONLY
            | QueryExecutor.QUERY_ONESHOT
            | QueryExecutor.QUERY_NO_BINARY_TRANSFER;
    pipeline.flush();
    link.perform(
        Call.of(""),
        Preamble.NONE,
        () -> sql == null ? own.executeWithFlags(flags) : own.executeWithFlags(sql, flags));
    return statement.getResultSet() instanceof PgResultSet result
        ? Optional.of(new FilledResultSet(result, driver, pipeline.values()))
        : Optional.empty();
  }

  @Override
  public boolean canLock(DriverRows rows) throws SQLException {
    List<Field> fields = ((FilledResultSet) rows).fields();
    int table = fields.isEmpty() ? 0 : fields.get(0).getTableOid();
    if (table == 0
        || fields.stream()
            .anyMatch(field -> field.getTableOid() != table || field.getPositionInTable() < 1)) {
      return false;
    }
    boolean hasNoBytes = fields.stream().noneMatch(field -> field.getOID() == Oid.BYTEA);
    return pipeline.test(
        Call.of(CAN_LOCK, hasNoBytes, Integer.toUnsignedLong(table))
            .with(Call.Trait.READS_CATALOG));
  }

  @Override
  public boolean bindsAlike(Statement statement, List<@Nullable Object> parameters)
      throws SQLException {
    return link.perform(
        Call.of(""), Preamble.NONE, () -> QueryParameters.areAlike(statement, parameters, driver));
  }

  @Override
  public Optional<SQLException> driversError(SQLException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof PSQLException own) {
        return Optional.of(own);
      }
    }
    return Optional.empty();
  }

  @Override
  public void failStatement() throws SQLException {
    try (Statement statement = driver.createStatement()) {
      statement.execute("SELECT CAST('Rowhold repeats that the last statement failed' AS integer)");
    }
  }

  @Override
  public State state() {
    return switch (link.state()) {
      case IDLE -> State.IDLE;
      case OPEN -> State.OPEN;
      case FAILED -> State.FAILED;
    };
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    if (!driver.isClosed() && (!on || link.isIdle())) {
      driver.setAutoCommit(on);
    }
  }

  @Override
  public boolean keepsSettings() {
    String reported = driver.getParameterStatus(UntaggedStatuses.NAME);
    return ledger.applicationName().wantsDefault()
        || (reported != null && reported.contains(NameTag.MARK));
  }

  @Override
  public void prepare(Effect effect, @Nullable String sql) throws SQLException {
    Relay relay = link.relay();
    if (relay != null && sql != null) {
      relay.admit(sql);
    }
    sendQueued(effect);
    needsCheck = relay != null && RelayedCalls.needsCheck(effect, sql);
  }

  private void sendQueued(Effect effect) throws SQLException {
    if (link.isIdle()) {
      // A query of Rowhold's own may have carried them, and have committed by itself.
      ledger.lockTimeout().endTransaction();
      ledger.applicationName().endTransaction();
      ledger.nameTag().endTransaction();
    }
    if ((effect == Effect.QUERY || effect == Effect.WRITE || effect == Effect.DEFINITION)
        && !ledger.nameTag().showsActivity()
        && !isAutomatic()) {
      // The program's statement can't carry it, and the statement that gave it has cost no round
      // trip.
      pipeline.execute(Call.of("").with(Call.Trait.READS_CATALOG));
    }
    // Data may be written under a savepoint that is about to be released, at no round trip.
    // But the release would make a read-only transaction writable again.
    boolean canWait = LET_RELEASES_WAIT.contains(effect);
    if (canWait && ledger.hasQueuedOnlyReleases()) {
      return;
    }
    if (link.isIdle()) {
      applySettingsToSession();
    }
    if (!isAutomatic() && !(canWait && ledger.hasQueuedOnlyReleases())) {
      pipeline.flush();
    }
  }

  @Override
  public <T extends @Nullable Object> T run(Effect effect, DirectAccess.DriverCall<T> call)
      throws SQLException {
    try {
      return perform(effect, call);
    } catch (SQLException e) {
      throw link.interpret(e, !ledger.lockTimeout().wantsDefault());
    } finally {
      if (effect == Effect.WRITE || effect == Effect.CHARACTERISTICS) {
        ledger.noteChange();
      } else if (effect == Effect.DEFINITION || effect == Effect.MIXED) {
        ledger.noteNativeStatement();
        if (!ledger.lockTimeout().wantsDefault()) {
          ledger.lockTimeout().noteSessionValue(null);
        }
      }
    }
  }

  @Override
  public Transactions.Savepoint noteSavepoint(Name name) {
    return ledger.noteSavepoint(PostgresDialect.quote(name));
  }

  @Override
  public void noteRollbackTo(Transactions.Savepoint savepoint) {
    ledger.undoTo((Ledger.Level) savepoint);
  }

  @Override
  public void noteRelease(Transactions.Savepoint savepoint, boolean ofEarlier) {
    ledger.noteRelease((Ledger.Level) savepoint, ofEarlier);
  }

  @Override
  public java.sql.Savepoint retire(java.sql.Savepoint unnamed) throws SQLException {
    PSQLSavepoint standIn = new PSQLSavepoint(unnamed.getSavepointId());
    ((PSQLSavepoint) unnamed).invalidate();
    return standIn;
  }

  @Override
  public void noteEnd() {
    ledger.endTransaction();
    pipeline.tidyIfIdle();
  }

  @Override
  public void closeCursor(Name name) throws SQLException {
    if (pipeline.test(Call.of("SELECT true FROM pg_cursors WHERE name = ?", name.folded()))) {
      pipeline.execute(Call.of("CLOSE " + PostgresDialect.quote(name)));
    }
  }

  @Override
  public Properties clientInfo() throws SQLException {
    Properties info = new Properties();
    info.putAll(driver.getClientInfo());
    info.setProperty(
        APPLICATION_NAME, ledger.nameTag().without(info.getProperty(APPLICATION_NAME, "")));
    return info;
  }

  @Override
  public @Nullable Object asProgramSetIt(Method method, @Nullable Object answer) {
    if (!method.getName().startsWith("getParameterStatus")) {
      return answer;
    }
    String tagged =
        Objects.requireNonNullElse(driver.getParameterStatus(UntaggedStatuses.NAME), "");
    if (answer instanceof Map) {
      return new UntaggedStatuses(driver.getParameterStatuses(), ledger.nameTag());
    }
    return tagged.equals(answer) ? ledger.nameTag().without(tagged) : answer;
  }

  private <T extends @Nullable Object> T perform(Effect effect, DirectAccess.DriverCall<T> call)
      throws SQLException {
    boolean touchesData = effect.compareTo(Effect.DEFINITION) < 0;
    boolean checks = needsCheck;
    needsCheck = false;
    Relay relay = link.relay();
    if (relay != null) {
      RelayedCalls relayed = new RelayedCalls(pipeline, relay);
      if (effect == Effect.COMMIT && state() == State.OPEN) {
        return relayed.commit(call);
      } else if (checks && touchesData && isAutomatic()) {
        return relayed.alone(effect, call);
      } else if (checks && !isAutomatic()) {
        relayed.checkIfDue();
      }
    }
    return touchesData && !ledger.lockTimeout().isApplied() && isAutomatic()
        ? inTransactionOfItsOwn(call)
        : link.performForProgram(call);
  }

  private boolean isAutomatic() throws SQLException {
    return link.commitsByItself();
  }

  /** A program's statement can't carry a SET LOCAL, which would cost a round trip each time. */
  private void applySettingsToSession() throws SQLException {
    LocalSetting name = ledger.applicationName();
    if (!name.isApplied()) {
      applyToSession(name);
    }
    if (!ledger.lockTimeout().isApplied() && !link.isPooled()) {
      applyToSession(ledger.lockTimeout());
    }
  }

  private void applyToSession(LocalSetting setting) throws SQLException {
    link.command("SET " + setting.assignment());
    setting.noteWantedForSession();
  }

  private <T extends @Nullable Object> T inTransactionOfItsOwn(DirectAccess.DriverCall<T> call)
      throws SQLException {
    link.command("BEGIN; SET LOCAL " + ledger.lockTimeout().assignment());
    return link.performForProgram(
        () -> {
          try {
            return call.run();
          } finally {
            // After an error the server rolls back instead.
            if (!driver.isClosed()) {
              driver.execSQLUpdate("COMMIT");
            }
          }
        });
  }
}
