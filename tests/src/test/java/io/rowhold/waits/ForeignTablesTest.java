package io.rowhold.waits;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import io.rowhold.testing.postgres.TestPostgres;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;

/** The waits for a partition that postgres_fdw keeps on a second server. */
class ForeignTablesTest {
  private static final String TAKE = "UPDATE account SET balance = balance + 1 WHERE id = 11";

  private static final TestPostgres FAR = TestPostgres.startThrowaway("fsync=off");

  @AfterAll
  static void stop() {
    FAR.close();
  }

  @OnPostgres
  void aWaitForAConnectionOfTheSameSessionIsFound(Environments environments) throws Exception {
    String locator = partitioned(environments).locator();
    Connection session = open(environments, locator);
    Jdbc.execute(
        session,
        TAKE,
        "SET MULTITRANSACTION ON",
        "CONNECT TO '" + locator + "' AS 'other'",
        "BEGIN WORK RC");

    assertThat(Jdbc.assertFails("40T02", () -> Jdbc.execute(session, TAKE)).getMessage())
        .contains("on far", "'other'");
  }

  @OnPostgres
  void aDeadlockOverBothServersHasOneVictim(Environments environments) throws Exception {
    String locator = partitioned(environments).locator();
    String takeNear = "UPDATE account SET balance = 0 WHERE id = 1";
    Connection winner = open(environments, locator);
    Connection loser = open(environments, locator);
    Jdbc.execute(loser, "BEGIN WORK 200 RC", takeNear);
    Jdbc.execute(winner, TAKE);

    Future<String> waiting = Background.run(winner, takeNear);

    assertThat(Background.stateOf(loser, TAKE)).isEqualTo("40001");
    assertThat(waiting.get()).isEqualTo("00000");
  }

  @OnPostgres
  void aWaitTimesOutAlsoForARoleThatCannotSeeIt(Environments environments) throws Exception {
    Server server = partitioned(environments);
    Server.Role clerk = server.role();
    Jdbc.execute(server.administrator(), "GRANT SELECT, UPDATE ON account TO " + clerk);
    Connection blind = open(environments, clerk.locator());
    Connection seeing = open(environments, server.locator());
    Jdbc.execute(open(environments, server.locator()), "BEGIN WORK RC LABEL 'month end'", TAKE);

    assertThat(
            Jdbc.assertFails("40T01", () -> Jdbc.execute(seeing, "SET USER TIMEOUT 0.3", TAKE))
                .getMessage())
        .contains("month end");
    assertThat(
            Jdbc.assertFails("40T01", () -> Jdbc.execute(blind, "SET USER TIMEOUT 0.3", TAKE))
                .getMessage())
        .contains("the foreign server far");
  }

  @OnPostgres
  void aStatementThatIsOnlySlowOverThereDoesNotTimeOut(Environments environments) throws Exception {
    Server server = partitioned(environments);
    Jdbc.execute(server.administrator(), "CREATE FOREIGN TABLE slow (n integer) SERVER far");
    Connection session = open(environments, server.locator());
    Jdbc.execute(session, "SET USER TIMEOUT 0.3");

    assertThat(Jdbc.rows(session, "SELECT n FROM slow")).containsExactly("1");
  }

  @OnPostgres
  void aCancelEndsTheWaitOverThere(Environments environments) throws Exception {
    String locator = partitioned(environments).locator();
    Jdbc.execute(open(environments, locator), TAKE);

    try (Statement waiting = open(environments, locator).createStatement()) {
      waiting.setQueryTimeout(1);
      Jdbc.assertFails("57014", () -> waiting.execute(TAKE));
    }
    try (Connection far = FAR.connect()) {
      assertThat(Jdbc.rows(far, "SELECT pid FROM pg_locks WHERE NOT granted")).isEmpty();
    }
  }

  @OnPostgres
  void aCursorWritesNoRowThatItCannotFollow(Environments environments) throws Exception {
    Connection session = open(environments, partitioned(environments).locator());
    String loop =
        "BEGIN FOR a AS c CURSOR FOR SELECT balance FROM account DO UPDATE account SET balance = a.balance + 1 WHERE CURRENT OF c; END FOR; END";

    Jdbc.execute(session, loop);
    assertThat(Jdbc.rows(session, "SELECT id, balance FROM account ORDER BY id"))
        .containsExactly("1|101", "11|201", "12|301");
  }

  @OnPostgres
  void aLockThatWouldNotReachTheOtherServerIsRefused(Environments environments) throws Exception {
    Connection session = open(environments, partitioned(environments).locator());

    for (String locking : List.of("account_far FOR READ", "account FOR WRITE", "ROW FOR WRITE")) {
      SQLException refusal =
          Jdbc.assertFails(
              "42T09",
              () -> Jdbc.rows(session, "LOCKING " + locking + " SELECT id FROM account_far"));
      assertThat(refusal.getMessage()).contains("foreign table");
    }
    assertThat(Jdbc.rows(session, "LOCKING account_far FOR ACCESS SELECT id FROM account_far"))
        .hasSize(2);
  }

  @OnPostgres
  void forUpdateLocksTheRowsOverThere(Environments environments) throws Exception {
    String locator = partitioned(environments).locator();
    Jdbc.rows(open(environments, locator), "SELECT id FROM account_far WHERE id = 11 FOR UPDATE");

    Jdbc.assertFails(
        "40T01", () -> Jdbc.execute(open(environments, locator), "SET USER TIMEOUT 0.2", TAKE));
  }

  private static Connection open(Environments environments, String locator) throws SQLException {
    Connection connection = environments.connect(locator, Map.of("isolation", "RC"));
    connection.setAutoCommit(false);
    return connection;
  }

  private static Server partitioned(Environments environments) throws SQLException {
    String database = FAR.createDatabase();
    try (Connection far = FAR.connect(database)) {
      Jdbc.execute(
          far,
          "CREATE TABLE account_far (id integer PRIMARY KEY, balance integer)",
          "CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(1)");
    }
    URI address = URI.create(FAR.locator(database));
    Server server = new Server(environments);
    Jdbc.execute(
        server.administrator(),
        "CREATE EXTENSION postgres_fdw",
        "CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '%s', port '%d', dbname '%s')"
            .formatted(address.getHost(), address.getPort(), database),
        "CREATE USER MAPPING FOR PUBLIC SERVER far OPTIONS (%s, password_required 'false')"
            .formatted(
                Arrays.stream(address.getQuery().split("&"))
                    .map(option -> option.replace("=", " '") + "'")
                    .collect(Collectors.joining(", "))),
        "CREATE TABLE account (id integer, balance integer) PARTITION BY RANGE (id)",
        "CREATE TABLE account_near PARTITION OF account FOR VALUES FROM (0) TO (10)",
        "CREATE FOREIGN TABLE account_far PARTITION OF account FOR VALUES FROM (10) TO (20) SERVER far",
        "INSERT INTO account VALUES (1, 100), (11, 200), (12, 300)");
    return server;
  }
}
