package io.rowhold.watching;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.postgres.Relay;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Map;
import java.util.Properties;

class LabelsTest {
  private static final String NAMES =
      "SELECT regexp_replace(application_name, ' rh:[^ ]+', '|') FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'billing%'";
  private static final String OWN = "&ApplicationName=billing";

  @OnPostgres
  void aLabelShowsForItsTransactionInEitherDialect(Environments environments) throws Exception {
    String locator = environments.locator();
    Connection watcher = environments.connect(locator);
    Jdbc.execute(watcher, "CREATE TABLE t (n INTEGER)");
    for (String dialect : List.of("portable", "native")) {
      try (Connection connection =
          environments.connect(
              locator + OWN + "-of-the-north-region", Map.of("dialect", dialect))) {
        connection.setAutoCommit(false);
        Jdbc.execute(connection, "SET TRANSACTION LABEL 'Zoë''s \\ rh:a.b:1 run'");
        Savepoint start = connection.setSavepoint();
        Jdbc.execute(connection, "INSERT INTO t VALUES (1)");
        connection.rollback(start);
        Jdbc.execute(connection, "INSERT INTO t VALUES (2)");
        assertThat(Jdbc.rows(watcher, NAMES))
            .singleElement()
            .asString()
            .matches("billing-of.*\\| Zo\\?'s \\\\ rh\\?a.b:1 run");
        if (dialect.equals("native")) {
          assertThat(connection.getClientInfo("ApplicationName"))
              .isEqualTo("billing-of-the-north-region");
        }
        assertThat(Jdbc.rows(watcher, "SHOW LOCKS")).anyMatch(row -> row.contains("(Zoë's"));
        connection.commit();
        assertThat(Jdbc.rows(watcher, NAMES)).containsExactly("billing-of-the-north-region|");
        Jdbc.execute(connection, "INSERT INTO t VALUES (3)");
        assertThat(Jdbc.rows(watcher, NAMES)).containsExactly("billing-of-the-north-region|");
        connection.rollback();
        Jdbc.execute(connection, "SET SESSION LABEL 'nightly'", "INSERT INTO t VALUES (4)");
        assertThat(Jdbc.rows(watcher, NAMES))
            .containsExactly("billing-of-the-north-region| nightly");
        connection.rollback();
        Jdbc.execute(
            watcher,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'billing%'");
      }
    }
  }

  @OnPostgres
  void aLabelCostsNoRoundTrip(Environments environments) throws Exception {
    Relay relay = environments.closeLater(new Relay(environments.locator()));
    Connection connection = environments.connect(relay.locator());
    Jdbc.execute(
        connection,
        "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)",
        "INSERT INTO t VALUES (1, 0)");
    int plain = fewestTrips(connection, relay);
    Jdbc.execute(connection, "SET SESSION LABEL 'nightly'");
    assertThat(fewestTrips(connection, relay)).isEqualTo(plain);
    assertThat(
            Jdbc.rows(connection, "SELECT current_setting('application_name') FROM t WHERE id = 1")
                .get(0))
        .endsWith(" nightly");
  }

  @OnBothEngines
  void anActivityTakesTheLabelsPlaceUntilTheTransactionEnds(Environments environments)
      throws Exception {
    String locator = environments.locator();
    boolean server = environments.engine() == TestEngine.POSTGRESQL;
    Connection watcher = environments.connect(locator);
    Jdbc.execute(watcher, "CREATE TABLE t (n INTEGER)");
    SessionRuntime session = environments.closeLater(new SessionRuntime(SessionOptions.DEFAULTS));
    session.connect(server ? locator + OWN : locator, null, new Properties(), false);
    Request insert =
        Request.of(
            SessionRuntime.parse("INSERT INTO t VALUES (1)").get(0), Arguments.NONE, warning -> {});
    for (String activity : List.of("billing 10%", "billing 20%")) {
      session.showActivity(activity);
      session.execute(insert);
      assertThat(Jdbc.rows(watcher, server ? NAMES : "SHOW LOCKS"))
          .anyMatch(row -> row.contains(activity));
    }
    session.commit(warning -> {});
    session.execute(insert);
    assertThat(Jdbc.rows(watcher, server ? NAMES : "SHOW LOCKS"))
        .isNotEmpty()
        .noneMatch(row -> row.contains("%"));
    session.rollback(warning -> {});
  }

  /** Now and then the table's definition is read again. */
  private static int fewestTrips(Connection connection, Relay relay) throws SQLException {
    String raise = "UPDATE t SET n = n + 1 WHERE id = 1";
    int fewest = Integer.MAX_VALUE;
    for (int turn = 0; turn < 5; turn++) {
      int before = relay.roundTrips();
      Jdbc.execute(
          connection, raise, "BEGIN WORK", raise, "SAVEPOINT s", raise, "ROLLBACK TO s", "COMMIT");
      try (PreparedStatement batch = connection.prepareStatement(raise)) {
        batch.addBatch();
        batch.addBatch();
        batch.executeBatch();
      }
      fewest = Math.min(fewest, relay.roundTrips() - before);
    }
    return fewest;
  }
}
