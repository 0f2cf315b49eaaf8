package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.util.PSQLException;

/** A URL of pgjdbc's reaches the same database with {@code rowhold:} put into it. */
class ServerUrlsTest {
  private static final String SERVICE_FILE = "org.postgresql.pgservicefile";
  private static final String WHERE = "SELECT current_database(), current_user";

  @OnPostgres
  void optionsChooseTheHostAndTheDatabase(Environments environments) throws SQLException {
    URI url = URI.create(environments.locator());
    String host = url.getRawAuthority();
    String name = url.getPath().substring(1);
    String place = "host=" + url.getHost() + "&port=" + url.getPort() + "&";
    for (String start :
        List.of(
            "//" + host + "/postgres?dbname=" + name + "&",
            "//" + host + "/?PGDBNAME=" + name + "&",
            "//" + host + "," + host + "/?dbname=" + name + "&",
            "//?dbname=" + name + "&" + place,
            name + "?" + place)) {
      assertReaches(name, "postgresql:" + start + url.getRawQuery(), new Properties());
    }
    Properties lesser = new Properties();
    lesser.setProperty("PGDBNAME", "postgres");
    assertReaches(name, url.toString(), lesser);
  }

  @OnPostgres
  void withNoDatabaseItIsTheOneThatIsNamedLikeTheUser(Environments environments)
      throws SQLException {
    Server server = new Server(environments);
    URI url = URI.create(server.locator());
    String name = url.getPath().substring(1);
    execute(server.administrator(), "CREATE ROLE " + name + " LOGIN PASSWORD 'clerk'");
    environments.closeLater(() -> execute(server.administrator(), "DROP ROLE " + name));
    String bare = "postgresql://" + url.getRawAuthority() + "/";
    assertReaches(name, bare + "?password=clerk&user=" + name, new Properties());
    Properties login = new Properties();
    login.setProperty("user", name);
    login.setProperty("password", "clerk");
    assertReaches(name, bare, login);
  }

  @OnPostgres
  void aServiceIsLookedUp(Environments environments, @TempDir Path folder) throws Exception {
    URI url = URI.create(environments.locator());
    String name = url.getPath().substring(1);
    Path file = folder.resolve("services");
    Files.write(
        file,
        List.of(
            "[shop]",
            "host=" + url.getHost(),
            "port=" + url.getPort(),
            "dbname=" + name,
            url.getQuery().replace('&', '\n')));
    System.setProperty(SERVICE_FILE, file.toString());
    try {
      assertReaches(name, "postgresql://?service=shop", new Properties());
      SQLException error =
          assertFails(
              "08001",
              () ->
                  DriverManager.getConnection(
                      "jdbc:rowhold:postgresql://?service=no&password=secret"));
      assertThat(error.getMessage()).contains("service file").doesNotContain("secret");
    } finally {
      System.clearProperty(SERVICE_FILE);
    }
  }

  @OnPostgres
  void aRefusalIsTheDriversOnlyInTheNativeDialect(Environments environments) throws SQLException {
    String url = "jdbc:rowhold:" + environments.locator() + "&dbname=missing";
    assertThat((Throwable) assertFails("3D000", () -> DriverManager.getConnection(url)))
        .isInstanceOf(PSQLException.class);
    assertFails("08001", () -> DriverManager.getConnection(url + "&dialect=portable"));
  }

  private static void assertReaches(String database, String locator, Properties properties)
      throws SQLException {
    try (Connection plain = DriverManager.getConnection("jdbc:" + locator, properties);
        Connection rowhold = DriverManager.getConnection("jdbc:rowhold:" + locator, properties)) {
      assertThat(rows(rowhold, WHERE)).isEqualTo(rows(plain, WHERE));
      assertThat(rowhold.getCatalog()).isEqualTo(database);
      assertThat(rowhold.getMetaData().getURL()).doesNotContain("password");
      // A side connection must find the same database.
      assertThat(rows(rowhold, "SHOW LOCKS")).isEmpty();
    }
  }
}
