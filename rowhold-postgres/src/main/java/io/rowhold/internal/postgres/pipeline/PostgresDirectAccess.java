package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.feature.procedure.translate.State;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.Name;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;
import org.postgresql.core.BaseConnection;

/** Keeps the ledger true while a program uses pgjdbc beside Rowhold. */
public final class PostgresDirectAccess implements DirectAccess {
  private static final String APPLICATION_NAME = "ApplicationName";

  private final Pipeline pipeline;
  private final Link link;
  private final Ledger ledger;
  private final BaseConnection driver;
  private final int usualIsolation;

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
    return PGStatement.class;
  }

  @Override
  public State state() {
    return switch (driver.getTransactionState()) {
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
  public void prepare(Effect effect) throws SQLException {
    if (link.isIdle()) {
      applySettingsToSession();
    }
    // Data may be written under a savepoint that is about to be released, at no round trip.
    boolean canWait = !effect.steersTransaction() || effect == Effect.COMMIT;
    if (!isAutomatic() && !(canWait && ledger.hasQueuedOnlyReleases())) {
      pipeline.flush();
    }
  }

  @Override
  public <T extends @Nullable Object> T run(Effect effect, DirectAccess.DriverCall<T> call)
      throws SQLException {
    boolean touchesData = effect == Effect.QUERY || effect == Effect.WRITE;
    try {
      return touchesData && !ledger.lockTimeout().isApplied() && isAutomatic()
          ? inTransactionOfItsOwn(call)
          : link.performForProgram(call);
    } catch (SQLException e) {
      throw link.interpret(e, !ledger.lockTimeout().wantsDefault());
    } finally {
      if (effect == Effect.WRITE) {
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
  public void noteRelease(Transactions.Savepoint savepoint) {
    ledger.merge((Ledger.Level) savepoint);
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
    info.setProperty(APPLICATION_NAME, NameTag.without(info.getProperty(APPLICATION_NAME, "")));
    return info;
  }

  private boolean isAutomatic() throws SQLException {
    return link.isIdle() && !driver.isClosed() && driver.getAutoCommit();
  }

  /** A program's statement can't carry a SET LOCAL, which would cost a round trip each time. */
  private void applySettingsToSession() throws SQLException {
    LocalSetting name = ledger.applicationName();
    String reported = driver.getParameterStatus("application_name");
    if (!name.isApplied() || reported == null || !reported.contains(NameTag.MARK)) {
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
