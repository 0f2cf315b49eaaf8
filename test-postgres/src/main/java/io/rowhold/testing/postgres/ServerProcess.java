package io.rowhold.testing.postgres;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A server on loopback with a free port, a random password and files of its own. */
final class ServerProcess {
  private static final String UNPRIVILEGED_USER = "nobody";
  private static final int MOST_ATTEMPTS = 3;

  private final Process supervisor;
  private final String url;
  private final String password;

  private ServerProcess(Process supervisor, String url, String password) {
    this.password = password;
    this.supervisor = supervisor;
    this.url = url;
  }

  /** With a primary, it is a hot standby of that. */
  static ServerProcess start(List<String> settings, @Nullable ServerProcess primary)
      throws IOException {
    Path binaries = Binaries.find();
    for (int attempt = 1; ; attempt++) {
      try {
        ServerProcess server = start(binaries, settings, primary);
        Runtime.getRuntime().addShutdownHook(new Thread(server::stop, "stop-test-postgres"));
        return server;
      } catch (IOException e) {
        // Another process may take the free port before the server does.
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private static ServerProcess start(
      Path binaries, List<String> settings, @Nullable ServerProcess primary) throws IOException {
    int port = freePort();
    String password = primary == null ? UUID.randomUUID().toString() : primary.password;
    Path home = Files.createTempDirectory("rowhold-postgres-");
    Path passwordFile = Files.writeString(home.resolve("password"), password);
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) { // PostgreSQL refuses to run as root.
      var user =
          home.getFileSystem()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(UNPRIVILEGED_USER);
      Files.setOwner(passwordFile, user);
      Files.setOwner(home, user);
      command.addAll(
          List.of("setpriv", "--reuid=" + UNPRIVILEGED_USER, "--regid=65534", "--clear-groups"));
    }
    command.addAll(List.of("sh", "-c", script(), "serve", binaries.toString(), home.toString()));
    command.add("-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c max_connections=200");
    settings.forEach(setting -> command.add("-c " + setting));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("PRIMARY", primary == null ? "" : primary.url);
    Process supervisor = builder.start();
    awaitReady(supervisor);
    return new ServerProcess(
        supervisor,
        "postgresql://127.0.0.1:" + port + "/postgres?user=postgres&password=" + password,
        password);
  }

  String url() {
    return url;
  }

  /** Returns once the server has recovered. */
  void crash() throws IOException {
    supervisor.getOutputStream().write("crash\n".getBytes(StandardCharsets.UTF_8));
    supervisor.getOutputStream().flush();
    awaitReady(supervisor);
  }

  /** Returns once the server is down and its files are gone. */
  void stop() {
    try {
      supervisor.getOutputStream().close();
      supervisor.waitFor(20, TimeUnit.SECONDS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void awaitReady(Process supervisor) throws IOException {
    BufferedReader output = supervisor.inputReader(StandardCharsets.UTF_8);
    StringBuilder said = new StringBuilder();
    for (String line = output.readLine(); !"ready".equals(line); line = output.readLine()) {
      if (line == null) {
        throw new IOException("The test PostgreSQL did not start:" + said);
      }
      said.append('\n').append(line);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static String script() throws IOException {
    try (InputStream script = requireNonNull(ServerProcess.class.getResourceAsStream("serve.sh"))) {
      return new String(script.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
