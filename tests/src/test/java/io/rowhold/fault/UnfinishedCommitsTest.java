package io.rowhold.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.NeedsCitus;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A commit is decided, and the worker that holds the row 2 has lost it after preparing its part.
 */
@NeedsCitus
class UnfinishedCommitsTest {
  private static final String COUNT = "SELECT COUNT(*) FROM entry";
  private static final String PART = "citus_0_1_999999999_0";

  @ParameterizedTest
  @CsvSource({"portable, RC, true", "portable, RR, false", "native, RC, true", "native, RC, false"})
  void noQueryMissesItsRows(String dialect, String isolation, boolean autoCommit)
      throws SQLException {
    try (Environments environments = Environments.onCitus()) {
      String locator = withTable(environments);
      Connection reader =
          environments.connect(locator, Map.of("dialect", dialect, "isolation", isolation));
      reader.setAutoCommit(autoCommit);
      breakCommit(locator);

      assertSeesBothRows(reader);
    }
  }

  @ParameterizedTest
  @CsvSource({"RR, 0", "RC, 1100"})
  void norDoesATransactionThatWasOpenOnThatWorker(String isolation, long millisUntilReturn)
      throws Exception {
    try (Environments environments = Environments.onCitus()) {
      String locator = withTable(environments);
      Connection reader = environments.connect(locator, Map.of("isolation", isolation));
      reader.setAutoCommit(false);
      Jdbc.rows(reader, "LOCKING entry FOR ACCESS " + COUNT);
      breakCommit(locator);
      Thread.sleep(millisUntilReturn);

      assertSeesBothRows(reader);
    }
  }

  private static String withTable(Environments environments) throws SQLException {
    String locator = environments.locator();
    Jdbc.execute(
        environments.connect(locator),
        "CREATE TABLE entry (id INTEGER PRIMARY KEY)",
        "NATIVE SELECT create_distributed_table('entry', 'id')",
        "INSERT INTO entry VALUES (1)");
    return locator;
  }

  /** Citus's own recovery may come at any moment, so the first try need not fail. */
  private static void assertSeesBothRows(Connection reader) throws SQLException {
    try {
      assertThat(Jdbc.rows(reader, COUNT)).containsExactly("2");
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("40T06");
      if (!reader.getAutoCommit()) {
        reader.rollback();
      }
      assertThat(Jdbc.rows(reader, COUNT)).containsExactly("2");
    }
  }

  /** The record goes in under the lock of the recovery, which would else roll the part back. */
  private static void breakCommit(String locator) throws SQLException {
    try (Connection coordinator = DriverManager.getConnection("jdbc:" + locator)) {
      coordinator.setAutoCommit(false);
      Jdbc.execute(coordinator, "SELECT recover_prepared_transactions()");
      List<String> place =
          List.of(
              Jdbc.rows(
                      coordinator,
                      """
                  SELECT nodename || ':' || nodeport, shardid, groupid FROM pg_dist_placement JOIN pg_dist_node USING (groupid)
                  WHERE shardid = get_shard_id_for_distribution_column('entry', 2)""")
                  .get(0)
                  .split("\\|", -1));
      String worker = locator.replace(URI.create(locator).getAuthority(), place.get(0));
      try (Connection lost = DriverManager.getConnection("jdbc:" + worker)) {
        Jdbc.execute(
            lost,
            "BEGIN",
            "INSERT INTO entry_" + place.get(1) + " VALUES (2)",
            "PREPARE TRANSACTION '" + PART + "'",
            "SELECT 1");
      }
      Jdbc.execute(
          coordinator,
          "INSERT INTO pg_dist_transaction (groupid, gid) VALUES ("
              + place.get(2)
              + ", '"
              + PART
              + "')");
      coordinator.commit();
    }
  }
}
