package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.feature.passthrough.NativeDialect;
import io.rowhold.internal.feature.passthrough.Routes;
import io.rowhold.internal.feature.passthrough.Routes.Route;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Claim;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement of the native dialect. Each run goes to the engine's driver or to Rowhold's. */
final class NativeStatementProxy implements InvocationHandler {
  private final NativeConnection connection;
  private final Routes routes;
  private final SwitchingStatement sides;
  private final TextBatch texts;

  /** Null unless the statement is prepared. */
  private final @Nullable Prepared prepared;

  private final boolean updatable;
  private boolean named;
  private boolean hasBatch;

  /** A text, whose route is null if it may differ from run to run. */
  private record Prepared(String sql, NativeText text, @Nullable Route route) {}

  private NativeStatementProxy(NativeConnection connection, Invocation creation)
      throws SQLException {
    this.connection = connection;
    this.routes = connection.dialect.routes();
    int kindAt = creation.name().equals("createStatement") ? 0 : 1;
    // One that also scrolls is the engine's, since Rowhold's can't.
    updatable =
        creation.count() >= kindAt + 2
            && creation.required(kindAt, Integer.class) == ResultSet.TYPE_FORWARD_ONLY
            && creation.required(kindAt + 1, Integer.class) == ResultSet.CONCUR_UPDATABLE;
    prepared = kindAt == 0 ? null : prepare(creation.required(0, String.class));
    boolean own =
        (prepared != null && prepared.route() == Route.ROWHOLD)
            || (!routes.apply() && !connection.portable.isClosed());
    sides =
        new SwitchingStatement(
            connection, creation, own, prepared != null && prepared.route() == null);
    texts = new TextBatch(connection, sides);
  }

  static Statement of(NativeConnection connection, Invocation creation) throws SQLException {
    return Invocation.proxy(
        creation.method().getReturnType().asSubclass(Statement.class),
        connection.dialect.statementExtension(),
        new NativeStatementProxy(connection, creation));
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws SQLException {
    Invocation call = new Invocation(method, arguments);
    boolean ofPrepared = PreparedStatement.class.isAssignableFrom(method.getDeclaringClass());
    switch (call.name()) {
      case "execute", "executeQuery", "executeUpdate", "executeLargeUpdate" -> {
        return prepared != null && !ofPrepared ? call.on(sides.target()) : execute(call);
      }
      case "executeBatch", "executeLargeBatch" -> {
        return prepared == null ? texts.execute(call) : executeBatch(prepared, call);
      }
      case "addBatch" -> addBatch(call);
      case "clearBatch" -> {
        texts.clear();
        hasBatch = false;
        call.on(sides.target());
      }
      case "clearParameters" -> sides.clearParameters(call);
      case "setCursorName" -> {
        sides.set(call);
        named = call.argument(0) != null;
      }
      case "closeOnCompletion" -> sides.set(call);
      case "getConnection" -> {
        call.on(sides.target());
        return connection.self;
      }
      default -> {
        if (!method.getDeclaringClass().isInstance(sides.target())) {
          throw Misuse.refusal(call.name() + " on a statement that Rowhold runs");
        } else if (!call.name().startsWith("set")
            || method.getDeclaringClass() == connection.dialect.statementExtension()) {
          return call.forward(proxy, sides.target());
        } else if (ofPrepared) {
          sides.bind(call);
        } else {
          sides.set(call);
        }
      }
    }
    return null;
  }

  private Prepared prepare(String sql) throws SQLException {
    NativeText text = NativeDialect.read(sql);
    boolean lasts =
        text.claim() == Claim.ENGINE
            || text.claim() == Claim.ROWHOLD
            || text.claim() == Claim.PROCEDURE;
    return new Prepared(sql, text, lasts && routes.apply() ? route(text, sql) : null);
  }

  private Route route(NativeText text, String sql) throws SQLException {
    return wantsCursor(text, sql) ? Route.ROWHOLD : routes.of(text, sql);
  }

  private Route route(Prepared statement) throws SQLException {
    return statement.route() == null || named || !routes.apply()
        ? route(statement.text(), statement.sql())
        : statement.route();
  }

  private boolean wantsCursor(NativeText text, String sql) {
    return (updatable || named) && text.claim() == Claim.ENGINE && Routes.isOwnQuery(sql);
  }

  private @Nullable Object execute(Invocation call) throws SQLException {
    if (sides.target().isClosed()) {
      return call.on(sides.target());
    }
    String sql = prepared != null ? prepared.sql() : call.required(0, String.class);
    NativeText text = prepared != null ? prepared.text() : NativeDialect.read(sql);
    Route route = prepared != null ? route(prepared) : route(text, sql);
    if (route == Route.ROWHOLD) {
      return call.on(sides.side(true));
    } else if (route == Route.BOTH) {
      call.on(sides.side(true));
    }
    Statement engines = sides.side(false);
    int fetchSize = engines.getFetchSize();
    if (fetchSize == 0 || !connection.portable.getAutoCommit()) {
      return connection.run(text, call, engines);
    }
    // Under auto-commit all rows come at once, also while a cursor holds the transaction open.
    engines.setFetchSize(0);
    try {
      return connection.run(text, call, engines);
    } finally {
      engines.setFetchSize(fetchSize);
    }
  }

  private void addBatch(Invocation call) throws SQLException {
    if (sides.target().isClosed() || (prepared != null && call.count() > 0)) {
      call.on(sides.target());
    } else if (prepared == null) {
      texts.add(call.required(0, String.class));
    } else {
      call.on(sides.side(hasBatch ? sides.isOwn() : route(prepared) == Route.ROWHOLD));
      hasBatch = true;
    }
  }

  private @Nullable Object executeBatch(Prepared statement, Invocation call) throws SQLException {
    boolean empty = !hasBatch;
    hasBatch = false;
    Effect effect = statement.text().effect();
    return empty || sides.isOwn()
        ? call.on(sides.target())
        : connection.run(
            NativeText.engines(effect.and(effect)).withSql(statement.sql()), call, sides.target());
  }
}
