package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.feature.passthrough.NativeDialect;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.Name;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Wrapper;
import java.util.Map;
import java.util.WeakHashMap;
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
  private final Map<Savepoint, Name> savepointNames = new WeakHashMap<>();
  private long unnamedSavepoints;

  NativeConnection(JdbcConnection portable, NativeDialect dialect) {
    this.portable = portable;
    this.dialect = dialect;
    this.driver = dialect.driver();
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
          call.forward(proxy, portable);
      case "isClosed" -> portable.isClosed() || (dialect.routes().apply() && driver.isClosed());
      default ->
          dialect.routes().apply()
                  || portable.isClosed()
                  || !method.getDeclaringClass().isInstance(portable)
              ? onEngine(call)
              : call.forward(proxy, portable);
    };
  }

  /** Makes a call to the engine's driver that Rowhold must hear of. */
  Object run(NativeText text, Invocation call, Object target) throws SQLException {
    return portable.isClosed()
        ? call.resultOn(target)
        : dialect.call(text, portable.warnings, () -> call.resultOn(target));
  }

  private @Nullable Object onEngine(Invocation call) throws SQLException {
    return switch (call.name()) {
      case "commit" -> run(COMMIT, call, driver);
      case "rollback" ->
          run(call.count() == 0 ? ROLLBACK : about(Effect.ROLLBACK_TO, call), call, driver);
      case "releaseSavepoint" -> run(about(Effect.RELEASE, call), call, driver);
      case "setSavepoint" -> setSavepoint(call);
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
      case "getMetaData" -> metadata(driver.getMetaData());
      default -> call.forward(self, driver);
    };
  }

  private boolean setAutoCommit(boolean on) throws SQLException {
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

  private Savepoint setSavepoint(Invocation call) throws SQLException {
    Name name =
        Name.exact(
            call.count() == 0
                ? "savepoint#" + ++unnamedSavepoints
                : call.required(0, String.class));
    Savepoint savepoint = (Savepoint) run(NativeText.engines(Effect.SAVEPOINT, name), call, driver);
    savepointNames.put(savepoint, name);
    return savepoint;
  }

  private NativeText about(Effect effect, Invocation call) throws SQLException {
    Name name = savepointNames.get(call.required(0, Savepoint.class));
    if (name == null) {
      throw Misuse.wrongArgument(
          "The savepoint is not one of this connection's. Give it to the connection that set it.");
    }
    return NativeText.engines(effect, name);
  }

  private DatabaseMetaData metadata(DatabaseMetaData engines) {
    return Invocation.proxy(
        DatabaseMetaData.class,
        Wrapper.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "getConnection" -> self;
              case "supportsPositionedUpdate", "supportsPositionedDelete" -> true;
              default -> new Invocation(method, arguments).forward(proxy, engines);
            });
  }
}
