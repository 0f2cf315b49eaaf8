package io.rowhold.engine;

import static io.rowhold.engine.Client.assertFails;
import static io.rowhold.engine.Client.failure;
import static io.rowhold.engine.Client.firstValues;
import static io.rowhold.engine.Client.read;
import static io.rowhold.engine.Client.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.internal.engine.Administration;
import io.rowhold.internal.engine.EnvironmentOptions;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

class PostgresConnectionTest extends TwoClients {
  private final TestPostgres server = TestPostgres.shared();

  @OnPostgres
  void createMakesADatabaseAndNeverTouchesOne() throws SQLException {
    String name = server.unusedName() + " /?é";
    String fresh = server.locator(URLEncoder.encode(name, StandardCharsets.UTF_8));
    assertThat(
            failure(Condition.CANNOT_CONNECT, () -> Client.connect(fresh, Map.of())).getMessage())
        .contains("START DBE");

    Environment.create(fresh, new Properties());
    try (Client client = Client.connect(fresh, Map.of())) {
      assertThat(client.values("SELECT current_database()")).containsExactly(name);
      assertFails(Condition.ENVIRONMENT_EXISTS, () -> Environment.create(fresh, new Properties()));
    } finally {
      server.dropDatabase('"' + name + '"');
    }
  }

  @OnPostgres
  void noPartOfAConnectErrorHoldsThePassword() {
    String unknownUser =
        "postgresql://" + URI.create(locator).getAuthority() + "/db?user=nobody&password=hunter2";
    for (String bad :
        List.of(
            unknownUser, unknownUser + "&sslmode=odd", "postgres://me:hunter2@127.0.0.1:port/db")) {
      StringWriter trace = new StringWriter();
      failure(Condition.CANNOT_CONNECT, () -> Client.connect(bad, Map.of()))
          .printStackTrace(new PrintWriter(trace));

      assertThat(trace.toString()).doesNotContain("hunter2");
    }
  }

  @OnPostgres
  void aServerThatSaysNothingDoesNotHangTheClient() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address =
          "postgresql://127.0.0.1:"
              + silent.getLocalPort()
              + "/db?connectTimeout=1&sslmode=disable";

      assertFails(Condition.CANNOT_CONNECT, () -> Client.connect(address, Map.of()));
    }
  }

  @OnPostgres
  void aLineThatBreaksLosesTheConnection() throws Exception {
    try (Relay relay = new Relay(locator);
        Client client = Client.connect(relay.locator(), Map.of())) {
      relay.dropNextAnswer();

      assertFails(Condition.CONNECTION_LOST, () -> client.run("DELETE FROM shop.part"));
      assertFails(Condition.CONNECTION_LOST, client::commit);
    }
    assertThat(second.quantities()).hasSize(3);
  }

  @OnPostgres
  void aLineThatBreaksDuringTheCommitLeavesItsOutcomeUnknown() throws Exception {
    try (Relay relay = new Relay(locator);
        Client client = Client.connect(relay.locator(), Map.of())) {
      client.run("DELETE FROM shop.part");
      relay.dropNextAnswer();

      assertFails(Condition.COMMIT_OUTCOME_UNKNOWN, client::commit);
    }
    assertThat(second.quantities()).isEmpty();
  }

  @OnPostgres
  void aConnectionThatTheServerEndsIsLost() throws SQLException {
    second.run(
        "SELECT pg_terminate_backend("
            + first.values("SELECT pg_backend_pid()").get(0)
            + ", 5000)");

    assertFails(Condition.CONNECTION_LOST, first::quantities);
  }

  @OnPostgres
  void readsSeeLaterCommitsWhateverTheServersDefaultLevel() throws SQLException {
    try (Client client =
        Client.connect(
            locator, Map.of("options", "-c default_transaction_isolation=serializable"))) {
      assertThat(client.quantities()).hasSize(3);
      first.commit("DELETE FROM shop.part");

      assertThat(client.quantities()).isEmpty();
    }
  }

  @OnPostgres
  void aRoleThatMayCreateNothingHasCursorsAndIsToldWhatItLacks() throws SQLException {
    String role = server.unusedName();
    first.script(
        "CREATE ROLE " + role + " LOGIN PASSWORD 'secret'",
        "CREATE TABLE shop.memo AS SELECT 1 AS n",
        "GRANT USAGE ON SCHEMA shop TO " + role,
        "GRANT SELECT ON shop.part TO " + role,
        "GRANT SELECT, UPDATE ON shop.memo TO " + role);
    try (Client clerk = Client.connect(locator, Map.of("user", role, "password", "secret"))) {
      Administration administration = clerk.engine().administration();
      administration.checkpoint();
      assertThatThrownBy(() -> administration.store(EnvironmentOptions.DEFAULTS))
          .hasMessageContaining("schema rowhold can't be made");
      first.engine().administration().store(new EnvironmentOptions(null, null, 5L));
      assertThat(administration.options().maximumRowLocks()).isEqualTo(5);

      TableRows rows = clerk.rows("memo");
      List<RowId> ids = clerk.ids(rows, "memo", "n");
      update(rows, ids.get(0), "n", 2);
      assertThat(firstValues(read(rows, "n", ids, RowLocking.WAIT))).containsExactly(2);

      clerk.locks().lockTable(part, Locks.TableLock.READ, false);
      assertThatThrownBy(clerk::quantities).hasMessageContainingAll("part", "RC");
    } finally {
      first.script("DROP OWNED BY " + role, "DROP ROLE " + role);
    }
  }

  @OnPostgres
  void manyConnectionsMayInstallTheSchemaAtOnce(Environments environments) throws Exception {
    EnvironmentOptions options = new EnvironmentOptions(null, null, 5L);
    List<Callable<Object>> installers = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Client client = Client.connect(environments, locator);
      installers.add(
          () -> {
            client.engine().administration().store(options);
            return client.engine().administration().options();
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    environments.closeLater(threads::shutdown);

    for (Future<Object> installed : threads.invokeAll(installers)) {
      assertThat(installed.get()).isEqualTo(options);
    }
    assertThat(first.values("SELECT format_version FROM rowhold.environment")).containsExactly(2);
  }

  @OnPostgres
  void aLaterFormatIsRefused() throws SQLException {
    first.engine().administration().store(EnvironmentOptions.DEFAULTS);
    first.script("UPDATE rowhold.environment SET format_version = format_version + 1");

    assertThat(
            failure(Condition.CANNOT_CONNECT, () -> Client.connect(locator, Map.of())).getMessage())
        .contains("later Rowhold");
  }
}
