package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.Scripts;
import io.rowhold.internal.postgres.pipeline.Errors;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** PostgreSQL 15 or later, through pgjdbc. */
public final class PostgresEngine implements Engine {
  private static final Set<String> SCHEMES = Set.of("postgresql", "postgres");

  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public boolean serves(Address address) {
    return address instanceof Address.Server server && SCHEMES.contains(server.scheme());
  }

  @Override
  public Address resolve(Address address, Properties properties) throws SQLException {
    return Urls.resolve((Address.Server) address, properties);
  }

  @Override
  public void create(Address address, Properties properties) throws SQLException {
    Address.Server server = (Address.Server) address;
    try (Connection connection = new Connector(server, properties).openMaintenanceDatabase()) {
      createDatabase(connection, server);
    }
  }

  @Override
  public EngineConnection connect(Address address, Properties properties) throws SQLException {
    return PostgresConnection.open(new Connector((Address.Server) address, properties));
  }

  @Override
  public EngineConnection connectSide(Address address, Properties properties) throws SQLException {
    return PostgresConnection.open(new Connector((Address.Server) address, properties).side());
  }

  /** A server goes on without Rowhold. */
  @Override
  public void stop(Address address) {}

  private static void createDatabase(Connection connection, Address.Server server)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + PostgresDialect.quote(Name.exact(server.database())));
    } catch (SQLException e) {
      throw !connection.isClosed() && exists(connection, server.database())
          ? Condition.ENVIRONMENT_EXISTS.error(
              "The environment "
                  + server
                  + " exists already. Connect to it instead, or choose another name.",
              e)
          : Condition.CANNOT_CONNECT.error(
              "The environment " + server + " can't be made. " + Errors.words(e), e);
    }
  }

  private static boolean exists(Connection connection, String database) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("SELECT FROM pg_database WHERE datname = CAST(? AS name)")) {
      query.setString(1, database);
      try (ResultSet rows = query.executeQuery()) {
        return rows.next();
      }
    }
  }

  @Override
  public Optional<Scripts> scripts() {
    return Optional.of(new PostgresScripts());
  }
}
