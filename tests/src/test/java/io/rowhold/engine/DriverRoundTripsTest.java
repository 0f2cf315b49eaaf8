package io.rowhold.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.sql.Connection;
import java.util.Map;

/** What a JDBC program's statements cost in round trips. */
class DriverRoundTripsTest {
  @OnPostgres
  void eachStatementAndEachCommitIsOneRoundTrip(Environments environments) throws Exception {
    Relay relay = environments.closeLater(new Relay(environments.locator()));
    Connection connection =
        environments.connect(relay.locator(), Map.of("dialect", "native", "timeout", "5"));
    connection.setClientInfo("ApplicationName", "billing");
    Jdbc.execute(connection, "CREATE TABLE t (n int)", "TABLE t");

    int before = relay.roundTrips();
    Jdbc.execute(connection, "INSERT INTO t VALUES (1)", "TABLE t");
    connection.setAutoCommit(false);
    Jdbc.execute(connection, "INSERT INTO t VALUES (2)", "TABLE t");
    connection.commit();
    connection.setAutoCommit(true);
    assertThat(relay.roundTrips() - before).isEqualTo(5);
  }

  @OnPostgres
  void aPortableWriteCarriesItsCommitAndSaysSoIfTheLineBreaks(Environments environments)
      throws Exception {
    String locator = environments.locator();
    Relay relay = environments.closeLater(new Relay(locator));
    Connection connection = environments.connect(relay.locator());
    String raise = "UPDATE t SET n = n + 1 WHERE id = 1";
    Jdbc.execute(
        connection,
        "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)",
        "INSERT INTO t VALUES (1, 0)");
    int fewest = Integer.MAX_VALUE;
    // Now and then the table's definition is read again.
    for (int turn = 0; turn < 5; turn++) {
      int before = relay.roundTrips();
      Jdbc.execute(connection, raise, "SELECT n FROM t WHERE id = 1");
      fewest = Math.min(fewest, relay.roundTrips() - before);
    }
    assertThat(fewest).isEqualTo(2);
    assertThat(Jdbc.rows(environments.connect(locator), "SELECT n FROM t")).containsExactly("5");

    Jdbc.execute(connection, "CREATE INDEX by_n ON t (n)", raise);
    relay.dropNextAnswer();
    Jdbc.assertFails("08007", () -> Jdbc.execute(connection, raise));
  }
}
