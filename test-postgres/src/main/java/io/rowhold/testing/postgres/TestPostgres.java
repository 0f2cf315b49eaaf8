package io.rowhold.testing.postgres;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL server to make scratch databases on, as a superuser. It is the one that
 * ROWHOLD_TEST_POSTGRES_URL names, or else a throwaway one that ends with this JVM.
 */
public final class TestPostgres implements AutoCloseable {
  private static @Nullable TestPostgres shared;

  private final URI url;
  private final @Nullable ServerProcess process;
  private final String namePrefix =
      "rowhold_test_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + "_";
  private final AtomicInteger namesGiven = new AtomicInteger();

  private TestPostgres(String url, @Nullable ServerProcess process) {
    this.url = URI.create(url);
    this.process = process;
  }

  /** The one server of this JVM's tests. It doesn't sync its files. Don't close it. */
  public static synchronized TestPostgres shared() {
    if (shared == null) {
      shared = start("fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0");
    }
    return shared;
  }

  /**
   * A server with PostgreSQL's default settings, which are durable.
   *
   * @param settings changes to them, each {@code name=value}; they don't apply to a named server
   */
  public static TestPostgres start(String... settings) {
    String named = System.getenv("ROWHOLD_TEST_POSTGRES_URL");
    if (named != null && !named.isEmpty()) {
      return new TestPostgres(named, null);
    }
    return startThrowaway(settings);
  }

  /** As {@link #start}, but never a named server, so that a test may {@link #crash} it. */
  public static TestPostgres startThrowaway(String... settings) {
    return throwaway(List.of(settings), null);
  }

  /** A hot standby of this throwaway server. */
  public TestPostgres startStandby() {
    return throwaway(
        List.of("fsync=off"), requireNonNull(process, "A named server must not be copied."));
  }

  private static TestPostgres throwaway(List<String> settings, @Nullable ServerProcess primary) {
    try {
      ServerProcess process = ServerProcess.start(settings, primary);
      return new TestPostgres(process.url(), process);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One of PostgreSQL's programs, such as pg_dump. */
  public static Path program(String name) throws IOException {
    return Binaries.find().resolve(name);
  }

  /** A name that no database or role has. */
  public String unusedName() {
    return namePrefix + namesGiven.incrementAndGet();
  }

  /** Makes an empty database and returns its name. */
  public String createDatabase() throws SQLException {
    String name = unusedName();
    execute("CREATE DATABASE " + name);
    return name;
  }

  /** Drops a database that has a name from {@link #unusedName}, even if it is in use. */
  public void dropDatabase(String name) throws SQLException {
    execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
  }

  /** The Rowhold locator of a database. With {@code jdbc:} before it, it is pgjdbc's URL. */
  public String locator(String database) {
    String options = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
    return "postgresql://" + url.getRawAuthority() + "/" + database + options;
  }

  /** A plain pgjdbc connection. */
  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection("jdbc:" + locator(database));
  }

  /** A plain pgjdbc connection to the server's own database, for commands about other ones. */
  public Connection connect() throws SQLException {
    return connect(url.getPath().length() > 1 ? url.getRawPath().substring(1) : "postgres");
  }

  /** Runs a command on the server's own database. */
  public void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Stops a throwaway server abruptly, and returns once it has recovered. */
  public void crash() throws IOException {
    requireNonNull(process, "A named server must not be stopped.").crash();
  }

  @Override
  public void close() {
    if (process != null) {
      process.stop();
    }
  }
}
