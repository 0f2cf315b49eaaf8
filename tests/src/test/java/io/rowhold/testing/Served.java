package io.rowhold.testing;

import io.rowhold.internal.server.Server;
import io.rowhold.internal.server.ServerOptions;
import io.rowhold.internal.server.login.UsersFile;
import io.rowhold.internal.server.wire.ClientLimits;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A server in this process, on a free port of loopback. On PostgreSQL its user is an ordinary role
 * that owns the databases.
 */
public final class Served implements AutoCloseable {
  public static final String PASSWORD = "s3cret, with a blank";

  private static final String PASSWORD_FILE = "org.postgresql.pgpassfile";

  private final Environments environments;
  private final List<String> locators;
  private final Path folder = Files.createTempDirectory("rowhold-served");
  private final String user = "clerk_" + Long.toHexString(System.nanoTime());
  private final List<String> roles = new ArrayList<>();
  private @Nullable Server server;

  /** With its user, but not yet started. */
  public Served(Environments environments, List<String> locators) throws IOException, SQLException {
    this.environments = environments;
    this.locators = locators;
    environments.closeLater(this);
    System.setProperty(
        PASSWORD_FILE, Files.writeString(passwordFile(), "*:*:*:*:clerk\n").toString());
    addUser(user, false);
    onEachDatabase(name -> "ALTER DATABASE " + name + " OWNER TO " + user);
  }

  /** A running server of one new environment. */
  public static Served of(Environments environments) throws IOException, SQLException {
    return new Served(environments, List.of(environments.locator())).start();
  }

  public Served start() throws SQLException {
    return start(null, SessionMode.ANSI, ClientLimits.USUAL_CONNECTIONS);
  }

  public Served start(ServerOptions.@Nullable Tls tls, SessionMode mode, int mostConnections)
      throws SQLException {
    return start(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), tls, mode, mostConnections);
  }

  public Served start(
      InetSocketAddress address,
      ServerOptions.@Nullable Tls tls,
      SessionMode mode,
      int mostConnections)
      throws SQLException {
    server =
        Server.start(
            new ServerOptions(
                locators, users(), address, tls, mode, Isolation.RC, mostConnections));
    return this;
  }

  /** On PostgreSQL also a role, with no rights yet. */
  public void addUser(String name, boolean readOnly) throws SQLException {
    new UsersFile(users()).put(name, PASSWORD.toCharArray(), readOnly);
    if (locators.stream().anyMatch(Served::isOnPostgres)) {
      TestPostgres.shared().execute("CREATE ROLE " + name + " LOGIN PASSWORD 'clerk'");
      roles.add(name);
    }
  }

  public Server server() {
    return Objects.requireNonNull(server);
  }

  public int port() {
    return server().address().getPort();
  }

  public String user() {
    return user;
  }

  public Path users() {
    return folder.resolve("users");
  }

  /** The server's own, for its roles on PostgreSQL. */
  public Path passwordFile() {
    return folder.resolve("pgpass");
  }

  /** A folder that ends with the test. */
  public Path folder() {
    return folder;
  }

  public String locator() {
    return locators.get(0);
  }

  /** The first environment's. */
  public String name() {
    return server().names().get(0);
  }

  /** Through plain pgjdbc. It is closed after the test. */
  public Connection connect() throws SQLException {
    return connect(Map.of());
  }

  public Connection connect(Map<String, String> options) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(Map.of("user", user, "password", PASSWORD, "PGDBNAME", name()));
    properties.putAll(options);
    return environments.closeLater(
        DriverManager.getConnection(
            "jdbc:postgresql://127.0.0.1:" + port() + "/" + properties.remove("PGDBNAME"),
            properties));
  }

  /** By which Rowhold itself reaches the first environment. */
  public String remoteLocator() {
    return remoteLocator(port(), name());
  }

  public String remoteLocator(int port, String name) {
    return "rowhold://127.0.0.1:"
        + port
        + "/"
        + name
        + "?user="
        + user
        + "&password="
        + URLEncoder.encode(PASSWORD, StandardCharsets.UTF_8);
  }

  /** What tells a client of libpq's kind where the server is, and who it is. */
  public Map<String, String> variables() {
    return Map.of(
        "PGHOST",
        "127.0.0.1",
        "PGPORT",
        Integer.toString(port()),
        "PGUSER",
        user,
        "PGPASSWORD",
        PASSWORD,
        "PGDATABASE",
        name());
  }

  @Override
  public void close() throws IOException, SQLException {
    if (server != null) {
      server.close();
    }
    System.clearProperty(PASSWORD_FILE);
    onEachDatabase(
        name ->
            "ALTER DATABASE "
                + name
                + " OWNER TO CURRENT_USER; DROP OWNED BY "
                + String.join(", ", roles)
                + " CASCADE");
    for (String role : roles) {
      TestPostgres.shared().execute("DROP ROLE " + role);
    }
    PathUtils.deleteDirectory(folder);
  }

  private void onEachDatabase(UnaryOperator<String> statement) throws SQLException {
    for (String locator : locators) {
      if (isOnPostgres(locator)) {
        try (Connection administrator =
            TestPostgres.shared().connect(URI.create(locator).getPath().substring(1))) {
          Jdbc.execute(administrator, statement.apply(administrator.getCatalog()));
        }
      }
    }
  }

  private static boolean isOnPostgres(String locator) {
    return locator.startsWith("postgresql:");
  }
}
