package io.rowhold.internal.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Connections;
import io.rowhold.internal.runtime.connection.DirectCalls;
import io.rowhold.internal.runtime.connection.DirectTransaction;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * The native dialect of a session's first connection: the program's SQL goes through the engine's
 * own driver, and only Rowhold's constructs go through the session.
 */
public final class NativeDialect {
  private static final int MOST_CACHED_CHARACTERS = 2_000_000;
  private static final Cache<String, NativeText> READ =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, NativeText read) -> text.length() + 100)
          .build();

  private final SessionRuntime session;
  private final Features features;
  private final Connection connection;
  private final DirectAccess access;
  private final DirectTransaction transaction;
  private final DirectCalls calls;
  private final Routes routes;

  NativeDialect(
      SessionRuntime session,
      Connections connections,
      Dispatcher dispatcher,
      Declarations cursors,
      DirectAccess access)
      throws SQLException {
    this.session = session;
    this.features = dispatcher.current();
    this.connection = features.connection();
    this.access = access;
    this.transaction = new DirectTransaction(connection, access);
    this.calls = new DirectCalls(connection, access, transaction);
    this.routes = new Routes(session, connections, dispatcher, cursors, access);
    access.enable();
    handBack();
  }

  public static NativeText read(String sql) {
    return READ.get(sql, NativeText::of);
  }

  public Routes routes() {
    return routes;
  }

  public java.sql.Connection driver() {
    return connection.engine().driverConnection();
  }

  public Class<?> connectionExtension() {
    return access.connectionExtension();
  }

  public Class<?> statementExtension() {
    return access.statementExtension();
  }

  public Properties clientInfo() throws SQLException {
    return access.clientInfo();
  }

  /** Makes a call to the driver that runs SQL, or steers the transaction. */
  public <T> T call(NativeText text, Consumer<SQLWarning> warnings, DirectAccess.DriverCall<T> call)
      throws SQLException {
    Effect effect = text.effect();
    synchronized (session) {
      transaction.catchUp();
      if (effect != Effect.QUERY && effect != Effect.WRITE && isHeldByCursor()) {
        // It may be a statement that can't run in a transaction.
        session.request(warnings, AutoCommit.Role.BOUNDARY, features, () -> true);
      }
      if (isHeldByCursor()
          && !effect.steersTransaction()
          && (effect != Effect.DEFINITION || connection.inTransaction())) {
        return session.request(
            warnings,
            effect == Effect.QUERY ? AutoCommit.Role.READ : AutoCommit.Role.WRITE,
            features,
            () -> calls.runBesideCursor(text, call::run));
      }
      connection.caller().startRequest(warnings);
      try {
        return calls.run(text, session.autoCommit(), call::run);
      } finally {
        connection.caller().endRequest();
        handBack();
      }
    }
  }

  /** Called before the session does any work of its own. */
  void takeOver() throws SQLException {
    transaction.catchUp();
    access.setAutoCommit(false);
  }

  void handBack() throws SQLException {
    transaction.handBack(session.autoCommit());
  }

  private boolean isHeldByCursor() {
    return session.autoCommit()
        && !connection.transaction().isExplicit()
        && (connection.inTransaction() || features.cursors().hasUpdatable());
  }
}
