package io.rowhold.benchmark;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.server.Server;
import io.rowhold.internal.server.ServerOptions;
import io.rowhold.internal.server.login.UsersFile;
import io.rowhold.internal.server.wire.ClientLimits;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.testing.postgres.PgBouncer;
import io.rowhold.testing.postgres.TestPostgres;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * What a client pays for going through {@code rowhold serve}, and what a connection costs the
 * server.
 */
final class ServerSpeed implements Suite {
  private static final int CLIENTS = 8;
  private static final int ROUNDS = 5;
  private static final int CONNECTIONS = 500;
  private static final int ROWS = 10_000;
  private static final String PASSWORD_FILE = "org.postgresql.pgpassfile";

  /** A users' file with one user, whose password is also that of its role. */
  record Users(Path file, String name, String password) {
    ServerOptions serving(List<String> locators) {
      return new ServerOptions(
          locators,
          file,
          new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
          null,
          SessionMode.ANSI,
          Isolation.RC,
          ClientLimits.USUAL_CONNECTIONS);
    }

    Connection connect(int port, String environment) throws SQLException {
      return DriverManager.getConnection(
          "jdbc:postgresql://127.0.0.1:" + port + "/" + environment, name, password);
    }
  }

  /**
   * A server in a JVM of its own, with the command's collector. For an h it prints its heap's use,
   * and for a c how long it has compiled.
   */
  private static final class Child implements AutoCloseable {
    private final Process process;
    private final BufferedReader lines;
    private final int port;

    Child(Users users, String locator) throws IOException {
      process =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx256m",
                  "-D" + PASSWORD_FILE + "=" + System.getProperty(PASSWORD_FILE),
                  "-XX:+UseSerialGC",
                  "-cp",
                  System.getProperty("java.class.path"),
                  ServerSpeed.class.getName(),
                  users.file().toString(),
                  locator)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      lines = process.inputReader(StandardCharsets.UTF_8);
      port = Integer.parseInt(requireNonNull(lines.readLine()));
    }

    double heapMegabytes() throws IOException {
      return ask('h') / 1048576.0;
    }

    long compilingMillis() throws IOException {
      return ask('c');
    }

    private long ask(char question) throws IOException {
      process.getOutputStream().write(question);
      process.getOutputStream().flush();
      return Long.parseLong(requireNonNull(lines.readLine()));
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  public static void main(String[] arguments) throws Exception {
    try (Server server =
        Server.start(new Users(Path.of(arguments[0]), "", "").serving(List.of(arguments[1])))) {
      System.out.println(server.address().getPort());
      for (int question = System.in.read(); question >= 0; question = System.in.read()) {
        System.out.println(question == 'c' ? WarmUp.compilingMillis() : heapBytes());
      }
    }
  }

  private static long heapBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** It needs more connections than the other suites' server takes, and so starts its own. */
  @Override
  public void run(TestPostgres shared, Report report) throws Exception {
    Path folder = Files.createTempDirectory("rowhold-benchmark");
    try (TestPostgres postgres =
        TestPostgres.startThrowaway("max_connections=" + (CONNECTIONS + 20))) {
      String login = URI.create(postgres.locator("postgres")).getQuery();
      Users users =
          new Users(folder.resolve("users"), option("user", login), option("password", login));
      new UsersFile(users.file()).put(users.name(), users.password().toCharArray(), false);
      System.setProperty(
          PASSWORD_FILE,
          Files.writeString(folder.resolve("pgpass"), "*:*:*:*:" + users.password()).toString());
      String database = postgres.createDatabase();
      try (Child server = new Child(users, postgres.locator(database))) {
        selectOnly(postgres, database, server, users, report);
        connections("PostgreSQL", server, database, users, report);
      }
      try (Child server = new Child(users, "mem:bank")) {
        connections("the embedded engine", server, "bank", users, report);
      }
      monthEnd(postgres, users, report);
    } finally {
      System.clearProperty(PASSWORD_FILE);
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void selectOnly(
      TestPostgres postgres, String database, Child server, Users users, Report report)
      throws Exception {
    int own = URI.create(postgres.locator(database)).getPort();
    pgbench(own, database, users, "-i", "-q", "-s", "5");
    try (PgBouncer bouncer =
        new PgBouncer(
            postgres.locator(database), users.file().resolveSibling(""), "session", CLIENTS)) {
      report.figure(
          "pgbench through a server that has just started",
          rate(server.port, database, users, 5),
          "a second");
      WarmUp.untilQuiet(() -> rate(server.port, database, users, 5), server::compilingMillis);
      List<Double> served = new ArrayList<>();
      List<Double> pooled = new ArrayList<>();
      List<Double> direct = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        served.add(rate(server.port, database, users, 3));
        pooled.add(rate(bouncer.port(), "pooled", users, 3));
        direct.add(rate(own, database, users, 2));
      }
      report.figure(
          "pgbench -S -M prepared, " + CLIENTS + " clients, on PostgreSQL itself",
          median(direct),
          "a second");
      report.figure("the same through PgBouncer", median(pooled), "a second");
      report.figure("the same through rowhold serve", median(served), "a second");
      report.atLeast(
          "rowhold serve against PgBouncer", median(served) / median(pooled), "of the rate", 0.5);
    }
  }

  /** Each connection has read and written, and is in a transaction. */
  private static void connections(
      String engine, Child server, String environment, Users users, Report report)
      throws Exception {
    List<Connection> open = new ArrayList<>();
    try {
      for (int i = 0; i < CONNECTIONS; i++) {
        Connection connection = users.connect(server.port, environment);
        open.add(connection);
        if (i == 0) {
          Accounts.execute(
              connection, "CREATE TABLE visit (id INTEGER PRIMARY KEY, note VARCHAR(20))");
        }
        Accounts.execute(
            connection,
            "BEGIN",
            "INSERT INTO visit VALUES (" + i + ", 'new')",
            "SELECT note FROM visit WHERE id = " + i);
      }
      report.atMost(
          CONNECTIONS + " connections on " + engine + ", the server's heap",
          server.heapMegabytes(),
          "MB",
          256);
      for (Connection connection : open) {
        Accounts.execute(connection, "COMMIT");
      }
    } finally {
      for (Connection connection : open) {
        connection.close();
      }
    }
  }

  private static void monthEnd(TestPostgres postgres, Users users, Report report) throws Exception {
    Workload job = new Workload("month-end", postgres.locator("postgres"));
    Workload.Way way =
        new Workload.Way(List.of("rowhold"), "dialect=portable", Workload.Program.CALL);
    List<Workload.Run> runs = new ArrayList<>();
    Race race = new Race();
    String java =
        race.enter("CALL of month-end, from Java", 7, () -> noted(job.run(way, ROWS), runs));
    String client =
        race.enter(
            "the same from a client of rowhold serve",
            7,
            () -> noted(job.runServed(way, ROWS, users), runs));
    race.warmUp(3);
    race.run(report);
    Workload.Run.requireSameData(runs);
    report.atMost(
        "the client's CALL against Java's", race.ratio(client, java), "times the time", 1.1);
  }

  private static double noted(Workload.Run run, List<Workload.Run> runs) {
    runs.add(run);
    return run.millis();
  }

  private static double rate(int port, String database, Users users, int seconds) throws Exception {
    String printed =
        pgbench(
            port,
            database,
            users,
            "-n",
            "-S",
            "-M",
            "prepared",
            "-c",
            Integer.toString(CLIENTS),
            "-T",
            Integer.toString(seconds));
    return Double.parseDouble(
        printed
            .lines()
            .filter(line -> line.startsWith("tps"))
            .findFirst()
            .orElseThrow()
            .split(" ", -1)[2]);
  }

  private static String pgbench(int port, String database, Users users, String... options)
      throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                TestPostgres.program("pgbench").toString(),
                "-h",
                "127.0.0.1",
                "-p",
                Integer.toString(port),
                "-U",
                users.name()));
    command.addAll(List.of(options));
    command.add(database);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("PGPASSWORD", users.password());
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(printed);
    }
    return printed;
  }

  private static String option(String name, String query) {
    return Stream.of(query.split("&", -1))
        .filter(each -> each.startsWith(name + "="))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 1);
  }

  private static double median(List<Double> rates) {
    return rates.stream().sorted().toList().get(rates.size() / 2);
  }
}
