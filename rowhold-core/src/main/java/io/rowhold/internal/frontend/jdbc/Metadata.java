package io.rowhold.internal.frontend.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.JdbcValues;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.jdbc.forward.SelfWrapper;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@link DatabaseMetaData}. What Rowhold decides is in {@link Capabilities}; the catalogue, and
 * whatever else is the engine's affair, is asked of the engine's driver.
 */
final class Metadata implements InvocationHandler {
  private static final List<ResultColumn> CLIENT_INFO =
      List.of(
          new ResultColumn("NAME", DataType.TEXT, false),
              new ResultColumn("MAX_LEN", DataType.INTEGER, false),
          new ResultColumn("DEFAULT_VALUE", DataType.TEXT, true),
              new ResultColumn("DESCRIPTION", DataType.TEXT, true));

  private static final Set<String> PRODUCT =
      Set.of(
          "getDatabaseProductName",
          "getDatabaseProductVersion",
          "getDatabaseMajorVersion",
          "getDatabaseMinorVersion");

  private final JdbcConnection connection;

  /** Whether the URL names the engine, which then is the product, as in the native dialect. */
  private final boolean namesEngine;

  private Metadata(JdbcConnection connection, boolean namesEngine) {
    this.namesEngine = namesEngine;
    this.connection = connection;
  }

  static DatabaseMetaData of(JdbcConnection connection, boolean namesEngine) {
    return (DatabaseMetaData)
        Proxy.newProxyInstance(
            Metadata.class.getClassLoader(),
            new Class<?>[] {DatabaseMetaData.class},
            new Metadata(connection, namesEngine));
  }

  @Override
  public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] given)
      throws SQLException {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    return switch (method.getName()) {
      case "equals" ->
          arguments[0] != null
              && Proxy.isProxyClass(arguments[0].getClass())
              && equals(Proxy.getInvocationHandler(arguments[0]));
      case "hashCode" -> hashCode();
      case "toString" -> "Rowhold metadata";
      case "isWrapperFor" -> ((Class<?>) requireNonNull(arguments[0])).isInstance(self);
      case "unwrap" -> SelfWrapper.unwrap(self, (Class<?>) requireNonNull(arguments[0]));
      case "getConnection" -> connection;
      case "getProcedures" -> procedures(arguments).procedures();
      case "getProcedureColumns" -> procedures(arguments).parameters((String) arguments[3]);
      case "getClientInfoProperties" ->
          new ScrollingResultSet(Rows.of(CLIENT_INFO, List.of()), Long.MAX_VALUE, null);
      case "getURL" -> url();
      case "supportsDataDefinitionAndDataManipulationTransactions" ->
          connection.session().undoesDefinitions();
      case "supportsDataManipulationTransactionsOnly" -> !connection.session().undoesDefinitions();
      default -> {
        Object own =
            namesEngine && PRODUCT.contains(method.getName())
                ? null
                : Capabilities.answer(method.getName(), arguments);
        yield own != null
            ? own
            : connection
                .session()
                .inspect(driver -> askEngine(driver, method, arguments))
                .orElse(null);
      }
    };
  }

  /** It always names the engine, since jOOQ chooses its dialect by that. */
  private String url() throws SQLException {
    Address address = connection.session().environment().address();
    return DriverOptions.URL_PREFIX
        + (address instanceof Address.Server ? "" : Address.EMBEDDED)
        + address;
  }

  private ProcedureCatalog procedures(@Nullable Object[] arguments) {
    return new ProcedureCatalog(
        connection, (String) arguments[0], (String) arguments[1], (String) arguments[2]);
  }

  private static Optional<Object> askEngine(
      Connection driver, Method method, @Nullable Object[] arguments) throws SQLException {
    try {
      Object answer = method.invoke(driver.getMetaData(), arguments);
      return Optional.ofNullable(answer instanceof ResultSet rows ? detached(rows) : answer);
    } catch (ReflectiveOperationException e) {
      Throwable cause =
          e instanceof InvocationTargetException ? requireNonNullElse(e.getCause(), e) : e;
      if (cause instanceof SQLFeatureNotSupportedException) {
        throw Misuse.refusal(method.getName() + " on this engine");
      }
      String state = cause instanceof SQLException error ? error.getSQLState() : null;
      throw Condition.ENGINE_ERROR.errorWithState(
          requireNonNullElse(state, Condition.ENGINE_ERROR.sqlState()),
          method.getName() + " failed: " + cause.getMessage(),
          cause);
    }
  }

  /** A copy, so that it neither depends on the engine's transaction nor leads to its connection. */
  private static ResultSet detached(ResultSet source) throws SQLException {
    try (source) {
      JdbcValues values = new JdbcValues();
      List<ResultColumn> columns = values.columns(source);
      List<@Nullable Object[]> rows = new ArrayList<>();
      while (source.next()) {
        rows.add(values.readRow(source, columns));
      }
      return new ScrollingResultSet(Rows.of(columns, rows), Long.MAX_VALUE, null);
    }
  }
}
