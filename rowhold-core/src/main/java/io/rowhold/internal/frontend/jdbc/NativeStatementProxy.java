package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.feature.passthrough.ResultSetWork;
import io.rowhold.internal.feature.passthrough.Routes;
import io.rowhold.internal.feature.passthrough.Routes.Route;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.NativeText.Claim;
import io.rowhold.internal.sql.parse.NativeText.Effect;
import io.rowhold.internal.sql.tree.DataStatement;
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
  private final NativeResults results;

  /** Null unless the statement is prepared. */
  private final @Nullable Prepared prepared;

  /** Whether its result sets could be cursors. One that scrolls can't. */
  private final boolean forwardOnly;

  private final boolean updatable;
  private @Nullable TextBatch texts;
  private @Nullable String cursorName;
  private boolean hasBatch;

  /** A text, whose route is null if it may differ from run to run. */
  private record Prepared(String sql, NativeText text, @Nullable Route route) {}

  private NativeStatementProxy(
      NativeConnection connection, Invocation creation, @Nullable Statement made)
      throws SQLException {
    this.connection = connection;
    this.routes = connection.dialect.routes();
    int kindAt = creation.method().getReturnType() == Statement.class ? 0 : 1;
    boolean hasKind = creation.count() >= kindAt + 2;
    forwardOnly =
        !hasKind || creation.required(kindAt, Integer.class) == ResultSet.TYPE_FORWARD_ONLY;
    updatable =
        hasKind && creation.required(kindAt + 1, Integer.class) == ResultSet.CONCUR_UPDATABLE;
    prepared = kindAt == 0 ? null : prepare(creation.required(0, String.class));
    boolean own =
        (prepared != null && prepared.route() == Route.ROWHOLD)
            || (!routes.apply() && !connection.portable.isClosed());
    sides =
        new SwitchingStatement(
            connection,
            creation,
            made != null ? made : SwitchingStatement.create(connection, creation, own),
            prepared != null && prepared.route() == null);
    results = new NativeResults(connection, sides);
  }

  static Statement of(NativeConnection connection, Invocation creation) throws SQLException {
    return proxy(connection, creation, null);
  }

  /** For a statement that the engine's driver has made for itself. */
  static Statement around(NativeConnection connection, Statement engines) throws SQLException {
    return proxy(connection, Invocation.CREATE_STATEMENT, engines);
  }

  private static Statement proxy(
      NativeConnection connection, Invocation creation, @Nullable Statement made)
      throws SQLException {
    return Invocation.proxy(
        creation.method().getReturnType().asSubclass(Statement.class),
        connection.dialect.statementExtension(),
        new NativeStatementProxy(connection, creation, made));
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws SQLException {
    Invocation call = new Invocation(method, arguments);
    switch (call.name()) {
      case "executeUpdate", "executeLargeUpdate" -> {
        return execute(call, proxy);
      }
      case "execute", "executeQuery" -> {
        return results.handOut(execute(call, proxy), (Statement) proxy);
      }
      case "executeBatch", "executeLargeBatch" -> {
        results.end();
        return prepared == null ? texts().execute(call) : executeBatch(prepared, call);
      }
      case "close" -> {
        try {
          results.end();
        } finally {
          sides.target().close();
        }
      }
      case "addBatch" -> addBatch(call);
      case "clearBatch" -> {
        texts = null;
        hasBatch = false;
        call.on(sides.target());
      }
      case "clearParameters" -> sides.clearParameters(call);
      case "setCursorName" -> {
        sides.set(call);
        cursorName = (String) call.argument(0);
      }
      case "closeOnCompletion" -> sides.set(call);
      default -> {
        Class<?> owner = method.getDeclaringClass();
        boolean ofJdbc = owner == PreparedStatement.class || Invocation.isJdbc(owner);
        if (!ofJdbc || !call.name().startsWith("set")) {
          return answer(call, (Statement) proxy);
        } else if (owner == Statement.class) {
          sides.set(call);
        } else {
          sides.bind(call);
        }
      }
    }
    return null;
  }

  private @Nullable Object answer(Invocation call, Statement self) throws SQLException {
    if (!call.method().getDeclaringClass().isInstance(sides.target())) {
      throw Misuse.refusal(call.name() + " on a statement that Rowhold runs");
    }
    Object answer = connection.forward(call, self, sides.target());
    switch (call.name()) {
      case "getConnection" -> answer = connection.self;
      case "getWarnings" -> answer = answer == null ? results.warnings() : answer;
      case "clearWarnings" -> results.clearWarnings();
      case "getMoreResults" -> results.endIfClosed();
      case "cancel" -> results.cancel();
      default -> answer = results.handOut(answer, self);
    }
    return answer;
  }

  private Prepared prepare(String sql) throws SQLException {
    NativeText text = connection.dialect.read(sql);
    boolean lasts =
        text.claim() == Claim.ENGINE
            || text.claim() == Claim.ROWHOLD
            || text.claim() == Claim.PROCEDURE;
    return new Prepared(sql, text, lasts && routes.apply() ? routes.of(text, sql) : null);
  }

  private Route route(Prepared statement) throws SQLException {
    return statement.route() == null || !routes.apply()
        ? routes.of(statement.text(), statement.sql())
        : statement.route();
  }

  private @Nullable Object execute(Invocation call, Object proxy) throws SQLException {
    if (sides.target().isClosed() || (prepared != null && call.count() > 0)) {
      return call.on(sides.target());
    }
    results.end();
    String sql = prepared != null ? prepared.sql() : call.required(0, String.class);
    NativeText text = prepared != null ? prepared.text() : connection.dialect.read(sql);
    Route route = prepared != null ? route(prepared) : routes.of(text, sql);
    if (route == Route.ROWHOLD) {
      return call.on(sides.side(true));
    } else if (route == Route.BOTH) {
      call.on(sides.side(true));
    } else if ((updatable || cursorName != null) && forwardOnly && text.claim() == Claim.ENGINE) {
      Object result = asCursor(call, (Statement) proxy, sql);
      if (result != null) {
        return result;
      }
    }
    return results.run(text, call, sides.side(false));
  }

  /** The result of the call, or null if the engine's driver is to make it. */
  private @Nullable Object asCursor(Invocation call, Statement self, String sql)
      throws SQLException {
    DataStatement.Select query = call.name().endsWith("Update") ? null : Routes.ownQuery(sql);
    if (query == null || connection.portable.isClosed()) {
      return null;
    }
    NativeCursorChoice.Outcome outcome =
        results.openCursor(self, query, prepared == null ? sql : null, cursorName);
    if (outcome instanceof NativeCursorChoice.Opened opened) {
      return call.name().equals("execute") ? true : opened.rows().rows;
    }
    try {
      return outcome == NativeCursorChoice.Runner.ROWHOLD ? call.on(sides.side(true)) : null;
    } catch (SQLException e) {
      if (ResultSetWork.isFinal(e)) {
        throw e;
      }
      return null;
    }
  }

  private TextBatch texts() {
    if (texts == null) {
      texts = new TextBatch(connection, sides, results);
    }
    return texts;
  }

  private void addBatch(Invocation call) throws SQLException {
    if (sides.target().isClosed() || (prepared != null && call.count() > 0)) {
      call.on(sides.target());
    } else if (prepared == null) {
      texts().add(call.required(0, String.class));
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
        : results.run(
            NativeText.engines(effect.and(effect)).withSql(statement.sql()), call, sides.target());
  }
}
