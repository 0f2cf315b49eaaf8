package io.rowhold.server;

import static io.rowhold.server.WireClient.message;
import static io.rowhold.testing.CommandRun.rowhold;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.server.ServerOptions;
import io.rowhold.internal.server.login.UsersFile;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnEmbedded;
import io.rowhold.testing.Served;
import io.rowhold.testing.postgres.TestPostgres;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.List;
import java.util.Map;

/** Who gets in, and how. */
class LoginTest {
  @OnEmbedded
  void aLoginNeedsThePasswordOfAUserThatIsInTheFileNow(Environments environments) throws Exception {
    Served served = Served.of(environments);
    String wrong =
        assertFails("28P01", () -> served.connect(Map.of("password", "guess"))).getMessage();
    assertThat(assertFails("28P01", () -> served.connect(Map.of("user", "nobody"))).getMessage())
        .isEqualTo(wrong.replace(served.user(), "nobody"));
    assertFails("28P01", () -> served.connect(Map.of("password", "guess", "PGDBNAME", "missing")));
    assertFails("3D000", () -> served.connect(Map.of("PGDBNAME", "missing")));
    assertFails("22023", () -> served.connect(Map.of("options", "-c rowhold.mode=oracle")));
    new UsersFile(served.users()).put("zoë", "Ⅸ pässword".toCharArray(), false);
    served.connect(Map.of("user", "zoë", "password", "Ⅸ pässword"));
    assertThat(served.users())
        .content(StandardCharsets.UTF_8)
        .doesNotContain("ssword")
        .doesNotContain(Served.PASSWORD);
    assertThat(rowhold("users", served.users(), "remove", served.user()).succeeded()).isEmpty();
    assertThat(rowhold("users", served.users(), "list").succeeded()).isEqualTo("zoë\tread-write\n");
    assertFails("28P01", served::connect);
  }

  @OnEmbedded
  void anUnsafeStartIsRefused(Environments environments) throws Exception {
    Served served = new Served(environments, List.of(environments.locator()));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(served.users())))
        .isEqualTo("rw-------");
    assertThat(
            rowhold(
                    "serve",
                    served.locator(),
                    "--users",
                    served.users(),
                    "--port",
                    0,
                    "--listen",
                    "0.0.0.0")
                .err())
        .contains("needs TLS");
    assertThat(
            rowhold(
                    "serve",
                    served.locator(),
                    served.locator(),
                    "--users",
                    served.users(),
                    "--port",
                    0)
                .err())
        .contains("Two environments are named");
    assertThat(rowhold("users", served.users(), "add", "ann", "--password-stdin").err())
        .contains("The password is empty");
    Files.setPosixFilePermissions(served.users(), PosixFilePermissions.fromString("rw-r-----"));
    assertThat(rowhold("serve", served.locator(), "--users", served.users(), "--port", 0).err())
        .contains("chmod 600");
  }

  @OnEmbedded
  void offLoopbackALoginNeedsTlsAndIsBoundToItsChannel(Environments environments) throws Exception {
    Served served = new Served(environments, List.of(environments.locator()));
    ClientProgram.run(
        served.folder(),
        Map.of(),
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:prime256v1",
        "-nodes",
        "-days",
        "2",
        "-subj",
        "/CN=localhost",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-keyout",
        "key.pem",
        "-out",
        "cert.pem");
    Path certificate = served.folder().resolve("cert.pem");
    served.start(
        new InetSocketAddress(0),
        new ServerOptions.Tls(certificate, served.folder().resolve("key.pem")),
        SessionMode.ANSI,
        9);
    assertFails("28000", () -> served.connect(Map.of("sslmode", "disable")));
    Connection client =
        served.connect(
            Map.of(
                "sslmode",
                "verify-full",
                "sslrootcert",
                certificate.toString(),
                "channelBinding",
                "require"));
    assertThat(rows(client, "SELECT CHAR_LENGTH(REPEAT('x', 9)), REPEAT('y', 300000)").get(0))
        .hasSize(300_002);
    assertThat(
            ClientProgram.run(
                served,
                TestPostgres.program("psql").toString(),
                "-XAtc",
                "SELECT 7",
                "sslmode=require channel_binding=require"))
        .isEqualTo("7\n");
    try (WireClient early = new WireClient(served)) {
      assertThat(
              early
                  .send(
                      message('\0', 80877103), message('\0', WireClient.PROTOCOL, "user", "x", ""))
                  .replies())
          .isEqualTo("E08P01 end");
    }
  }

  @OnEmbedded
  void aNewerProtocolIsTalkedDown(Environments environments) throws Exception {
    try (WireClient client = new WireClient(Served.of(environments))) {
      client.send(message('\0', WireClient.PROTOCOL + 2, "user", "x", "_pq_.novel", "1", ""));
      assertThat(List.of(client.read(), client.read())).containsExactly("v", "R");
      assertThat(client.query("SELECT 1")).isEqualTo("E08P01 end");
    }
  }
}
