package io.rowhold.cursor;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rarer ways in which a cursor's rows go, before other rows get their keys. */
class RemovedRowsTest {
  private static final String TABLE =
      "CREATE TABLE t (id INTEGER NOT NULL PRIMARY KEY, v VARCHAR(3))";
  private static final String FILL =
      "INSERT INTO t VALUES (1, 'old'), (2, 'old'), (3, 'old'), (4, 'old'), (5, 'old')";
  private static final String DECLARE =
      "DECLARE c SCROLL CURSOR FOR SELECT id, v FROM t ORDER BY id FOR UPDATE";

  @OnBothEngines
  void aScrollableCursorDoesNotComeBackToANewRow(Environments environments) throws SQLException {
    Connection connection = open(environments, "portable", TABLE);
    for (int id = 1; id <= 4; id++) {
      execute(connection, "FETCH c", "DELETE FROM t WHERE CURRENT OF c", merge(id));
    }
    assertThat(rows(connection, "FETCH FIRST c")).containsExactly("5|old");
  }

  @OnBothEngines
  void aPositionedDeleteCascadesToARowStillToCome(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(
        connection,
        "CREATE TABLE t (id INTEGER NOT NULL PRIMARY KEY, v VARCHAR(3), parent INTEGER REFERENCES t (id) ON DELETE CASCADE)",
        "INSERT INTO t VALUES (1, 'old', NULL), (2, 'old', 1), (3, 'old', NULL)");
    connection.setAutoCommit(false);
    execute(
        connection, "DECLARE c CURSOR FOR SELECT id, v FROM t ORDER BY id FOR UPDATE", "OPEN c");
    execute(connection, "FETCH c", "DELETE FROM t WHERE CURRENT OF c", merge(2));
    assertThat(rest(connection)).containsExactly("3|old");
  }

  @OnBothEngines
  void theTableIsTruncatedBetweenTransactions(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(connection, TABLE, FILL, DECLARE, "OPEN c", merge(6), merge(7));
    execute(connection, "TRUNCATE TABLE t", merge(1), merge(3));
    assertThat(rest(connection)).isEmpty();
  }

  @OnPostgres
  void theTableCanBeRewrittenAfterKeysWereReused(Environments environments) throws SQLException {
    Connection connection = open(environments, "native", TABLE);
    replace(connection, 2, 3, 4);
    execute(connection, "CREATE INDEX by_v ON t (v)", "CLUSTER t USING by_v");
    assertThat(rest(connection)).containsExactly("1|old", "5|old");
  }

  @OnPostgres
  void theCursorClosesIfARollbackTakesAwayWhatItKnew(Environments environments)
      throws SQLException {
    Connection connection = open(environments, "native", TABLE);
    replace(connection, 2, 3, 4);
    execute(connection, "SAVEPOINT s", "CREATE INDEX ON t (v)", "ROLLBACK TO SAVEPOINT s");
    assertThat(assertFails("24501", () -> rest(connection)).getMessage())
        .contains("DDL was rolled back");
  }

  @OnPostgres
  void theTableHasPartitions(Environments environments) throws SQLException {
    Connection connection =
        open(
            environments,
            "native",
            TABLE + " PARTITION BY RANGE (id)",
            "CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (4)",
            "CREATE TABLE high PARTITION OF t FOR VALUES FROM (4) TO (99)");
    replace(connection, 2, 3);
    execute(connection, "DELETE FROM high WHERE id = 4", "INSERT INTO high VALUES (4, 'new')");
    execute(connection, "FETCH c", "UPDATE t SET id = 50 WHERE CURRENT OF c", merge(1));
    execute(connection, "UPDATE t SET v = 'set' WHERE CURRENT OF c");
    assertThat(rest(connection)).containsExactly("5|old");
    assertThat(rows(connection, "SELECT id FROM t WHERE v = 'set'")).containsExactly("50");
  }

  @OnPostgres
  void theServerCountsNoWrites(Environments environments) throws SQLException {
    Connection connection = open(environments, "native", TABLE, "SET track_counts = off");
    replace(connection, 2, 3, 4);
    assertThat(rest(connection)).containsExactly("1|old", "5|old");
  }

  @OnPostgres
  void aProcedureCommitsADeleteAndThenFails(Environments environments) throws SQLException {
    Connection connection =
        environments.connect(environments.locator(), Map.of("dialect", "native"));
    execute(connection, TABLE, FILL, DECLARE, "OPEN c", merge(6), merge(7));
    assertFails(
        "P0001",
        () ->
            execute(
                connection, "DO $$ BEGIN DELETE FROM t WHERE id < 5; COMMIT; RAISE 'no'; END $$"));
    execute(connection, merge(2));
    assertThat(rest(connection)).containsExactly("5|old");
  }

  private static Connection open(Environments environments, String dialect, String... definitions)
      throws SQLException {
    Connection connection =
        environments.connect(environments.locator(), Map.of("dialect", dialect));
    execute(connection, definitions);
    execute(connection, FILL);
    connection.setAutoCommit(false);
    execute(connection, DECLARE, "OPEN c");
    return connection;
  }

  private static void replace(Connection connection, int... ids) throws SQLException {
    for (int id : ids) {
      execute(connection, "DELETE FROM t WHERE id = " + id, merge(id));
    }
  }

  private static String merge(int id) {
    return "MERGE INTO t USING (SELECT "
        + id
        + " AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, v) VALUES (s.id, 'new')";
  }

  private static List<String> rest(Connection connection) throws SQLException {
    List<String> all = new ArrayList<>();
    for (var row = rows(connection, "FETCH c"); !row.isEmpty(); row = rows(connection, "FETCH c")) {
      all.addAll(row);
    }
    return all;
  }
}
