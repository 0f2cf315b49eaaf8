package io.rowhold.testing;

import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A database on the test server, as its administrator, other roles and PostgreSQL's own tools reach
 * it.
 */
public final class Server {
  /** A role with no rights but those that a test grants. */
  public record Role(String name, String locator) {
    @Override
    public String toString() {
      return name;
    }
  }

  private final Environments environments;
  private final String locator;
  private final Connection administrator;

  public Server(Environments environments) throws SQLException {
    this.environments = environments;
    this.locator = environments.locator();
    this.administrator = plain(locator);
  }

  public String locator() {
    return locator;
  }

  /** Through the server's own driver. */
  public Connection administrator() {
    return administrator;
  }

  public Connection plain(String as) throws SQLException {
    return environments.closeLater(DriverManager.getConnection("jdbc:" + as));
  }

  public Role role() throws SQLException {
    String name = TestPostgres.shared().unusedName();
    execute(administrator, "CREATE ROLE " + name + " LOGIN PASSWORD 'clerk'");
    environments.closeLater(
        () -> execute(administrator, "DROP OWNED BY " + name + " CASCADE", "DROP ROLE " + name));
    return new Role(
        name, locator + (locator.contains("?") ? "&" : "?") + "user=" + name + "&password=clerk");
  }

  /** Runs one of PostgreSQL's programs, which must succeed, and gives what it prints. */
  public static String run(String program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(TestPostgres.program(program).toString()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
