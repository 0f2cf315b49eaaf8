package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.feature.passthrough.NativeDialect;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/**
 * A connection in the native dialect. It is the engine's own, but for the calls that Rowhold must
 * hear of. While another connection of the session is current, it is the portable one.
 */
final class NativeConnection implements InvocationHandler {
  private static final NativeText COMMIT = NativeText.engines(Effect.COMMIT);
  private static final NativeText ROLLBACK = NativeText.engines(Effect.ROLLBACK);
  private static final NativeText DEFINITION = NativeText.engines(Effect.DEFINITION);

  final JdbcConnection portable;
  final NativeDialect dialect;
  final Connection driver;
  final Connection self;
  final NativeCursorChoice cursors;
  private final NativeSavepoints savepoints;
  private final String url;

  /** The URL is the one that the engine's driver would have been given. */
  NativeConnection(JdbcConnection portable, NativeDialect dialect, String url) {
    this.url = url;
    this.portable = portable;
    this.dialect = dialect;
    this.driver = dialect.driver();
    this.cursors = new NativeCursorChoice(this);
    this.savepoints = new NativeSavepoints(this);
    this.self = Invocation.proxy(Connection.class, dialect.connectionExtension(), this);
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws SQLException {
    Invocation call = new Invocation(method, arguments);
    return switch (call.name()) {
      case "createStatement", "prepareStatement", "prepareCall" ->
          NativeStatementProxy.of(this, call);
      case "getAutoCommit" -> portable.isClosed() ? call.on(driver) : portable.getAutoCommit();
      case "close", "abort", "beginRequest", "endRequest", "unwrap", "isWrapperFor" ->
          forward(call, proxy, portable);
      case "isClosed" -> portable.isClosed() || (dialect.routes().apply() && driver.isClosed());
      default ->
          dialect.routes().apply()
                  || portable.isClosed()
                  || !method.getDeclaringClass().isInstance(portable)
              ? onEngine(call)
              : forward(call, proxy, portable);
    };
  }

  /** Makes a call to the engine's driver that Rowhold must hear of. */
  Object run(NativeText text, Invocation call, Object target) throws SQLException {
    return run(text, () -> call.resultOn(target));
  }

  <T> T run(NativeText text, DirectAccess.DriverCall<T> call) throws SQLException {
    if (portable.isClosed()) {
      return call.run();
    }
    cursors.makeWayFor(text);
    return dialect.call(text, portable.warnings, call);
  }

  /** What the program gets in place of a value, which may be a result set of the driver's. */
  @Nullable Object handOut(@Nullable Object value) throws SQLException {
    // Under auto-commit a large object must not find a transaction that a cursor holds open.
    if ((value instanceof Blob || value instanceof Clob)
        && !dialect.resultSets().isInTransaction()) {
      dialect.expose();
    }
    if (value instanceof Array array) {
      dialect.adopt(array, self);
    }
    return value instanceof ResultSet rows ? new NativeResultSet(this, rows, null) : value;
  }

  /**
   * Answers the methods of Object and Wrapper for a proxy, and leaves all others to a target. What
   * lets the program go round Rowhold exposes the connection.
   */
  @SuppressWarnings("ReferenceEquality") // A proxy's equals would come back here.
  @Nullable Object forward(Invocation call, Object proxy, Wrapper target) throws SQLException {
    return switch (call.name()) {
      case "equals" -> proxy == call.argument(0);
      case "hashCode" -> System.identityHashCode(proxy);
      case "isWrapperFor" ->
          call.required(0, Class.class).isInstance(proxy)
              || target.isWrapperFor(call.required(0, Class.class));
      case "unwrap" -> unwrap(call.required(0, Class.class), proxy, target);
      default -> {
        if (!Invocation.isJdbc(call.method().getDeclaringClass())) {
          dialect.beforeExtension(call.method());
        }
        yield call.on(target);
      }
    };
  }

  private Object unwrap(Class<?> type, Object proxy, Wrapper target) throws SQLException {
    if (type.isInstance(proxy) && (Invocation.isJdbc(type) || dialect.routes().apply())) {
      return proxy;
    }
    if (target instanceof JdbcConnection && !portable.isWrapperFor(type)) {
      return driver.unwrap(type); // For its error.
    }
    Object unwrapped = target.unwrap(type);
    if (!(target instanceof JdbcConnection || target instanceof JdbcStatement)) {
      dialect.expose();
    }
    return unwrapped;
  }

  private @Nullable Object onEngine(Invocation call) throws SQLException {
    return switch (call.name()) {
      case "commit" -> run(COMMIT, call, driver);
      case "rollback" ->
          call.count() == 0 ? run(ROLLBACK, call, driver) : savepoints.rollBackTo(call);
      case "releaseSavepoint" -> savepoints.release(call);
      case "setSavepoint" -> savepoints.set(call);
      case "setAutoCommit" -> setAutoCommit(call.required(0, Boolean.class));
      case "setSchema" -> run(DEFINITION, call, driver);
      case "setHoldability" -> {
        call.on(driver);
        yield call.on(portable);
      }
      case "getClientInfo" ->
          call.count() == 0
              ? dialect.clientInfo()
              : dialect.clientInfo().getProperty(call.required(0, String.class));
      case "getWarnings" -> {
        Object engines = call.on(driver);
        yield engines != null ? engines : portable.getWarnings();
      }
      case "clearWarnings" -> {
        portable.clearWarnings();
        yield call.on(driver);
      }
      case "createArrayOf" -> handOut(call.on(driver));
      case "getMetaData" -> metadata(driver.getMetaData());
      default -> dialect.asProgramSetIt(call.method(), forward(call, self, driver));
    };
  }

  private boolean setAutoCommit(boolean on) throws SQLException {
    driver.getAutoCommit(); // It fails if the connection is closed.
    if (on && !portable.getAutoCommit()) {
      dialect.call(
          COMMIT,
          portable.warnings,
          () -> {
            driver.commit();
            return true;
          });
    }
    portable.setAutoCommit(on);
    return on;
  }

  private DatabaseMetaData metadata(DatabaseMetaData engines) {
    return Invocation.proxy(
        DatabaseMetaData.class,
        Wrapper.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "getConnection" -> self;
              case "getURL" -> url;
              default -> handOut(forward(new Invocation(method, arguments), proxy, engines));
            });
  }
}
