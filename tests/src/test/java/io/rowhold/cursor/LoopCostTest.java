package io.rowhold.cursor;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** A loop over an updatable cursor reads a few tuples for each row, whatever else it runs. */
class LoopCostTest {
  private static final int ROWS = 120;

  /** A pass over the rest of the list for each row would read ROWS / 2. */
  private static final int MOST_TUPLES_PER_ROW = 20;

  private static final String INSERT = "INSERT INTO t VALUES (? + 1000, 0)";
  private static final String MERGE =
      "MERGE INTO t USING (SELECT ? + 1000 AS id) s ON t.id = s.id"
          + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0)";
  private static final String DELETE_CURRENT = "DELETE FROM t WHERE id = ?";
  private static final String DELETE_ANOTHER = "DELETE FROM t WHERE id = ? + 999";

  private enum Ending {
    ONE_COMMIT,
    COMMIT_EACH_ROW,
    AUTO_COMMIT,
    UNDO_EACH_ROW
  }

  @OnPostgres
  void whenItInserts(Environments environments) throws SQLException {
    Connection connection = connect(environments, "native");
    for (Ending ending : Ending.values()) {
      assertLinear(connection, ending, "INSERT INTO log VALUES (?)");
      assertLinear(connection, ending, INSERT);
      assertLinear(connection, ending, MERGE);
    }
  }

  @OnPostgres
  void whenItRunsFunctionsAndTriggers(Environments environments) throws SQLException {
    Connection connection = connect(environments, "native");
    for (Ending ending : Ending.values()) {
      assertLinear(connection, ending, "SELECT note(?)", "INSERT INTO triggered VALUES (?)");
      assertLinear(connection, ending, "CALL record(?)");
      assertLinear(connection, ending, "UPDATE t SET n = note(n) + 1 WHERE id = ?");
    }
  }

  @OnPostgres
  void whenItDeletesAndInserts(Environments environments) throws SQLException {
    Connection connection = connect(environments, "native");
    for (Ending ending : Ending.values()) {
      assertLinear(connection, ending, DELETE_CURRENT, INSERT);
      assertLinear(connection, ending, "INSERT INTO log VALUES (?)", "DELETE FROM t WHERE id = -?");
    }
    assertLinear(connection, Ending.ONE_COMMIT, DELETE_ANOTHER, INSERT);
    assertLinear(connection, Ending.UNDO_EACH_ROW, "DELETE FROM t WHERE id = -?", INSERT);
  }

  @OnPostgres
  void inThePortableDialect(Environments environments) throws SQLException {
    Connection connection = connect(environments, "portable");
    for (Ending ending : Ending.values()) {
      assertLinear(connection, ending, "SELECT note(?)", MERGE);
      assertLinear(connection, ending, DELETE_CURRENT, MERGE);
    }
    assertLinear(connection, Ending.ONE_COMMIT, DELETE_ANOTHER, MERGE);
  }

  private static Connection connect(Environments environments, String dialect) throws SQLException {
    String locator = environments.locator();
    execute(
        environments.connect(locator, Map.of("dialect", "native")),
        "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)",
        "CREATE INDEX ON t (n)",
        "CREATE TABLE log (id INTEGER)",
        "CREATE TABLE triggered (id INTEGER)",
        "CREATE FUNCTION note(n INTEGER) RETURNS INTEGER LANGUAGE sql"
            + " AS $$ INSERT INTO log VALUES (n) RETURNING id $$",
        "CREATE PROCEDURE record(n INTEGER) LANGUAGE sql AS $$ INSERT INTO log VALUES (n) $$",
        "CREATE FUNCTION noting() RETURNS trigger LANGUAGE plpgsql"
            + " AS $$ BEGIN PERFORM note(NEW.id); RETURN NEW; END $$",
        "CREATE TRIGGER noting AFTER INSERT ON triggered FOR EACH ROW EXECUTE FUNCTION noting()");
    Connection connection = environments.connect(locator, Map.of("dialect", dialect));
    // The table is so small that the planner would rather scan it.
    execute(connection, "SET enable_seqscan = off");
    return connection;
  }

  /** Each statement of the body gets the current row's key. */
  private static void assertLinear(Connection connection, Ending ending, String... body)
      throws SQLException {
    execute(
        connection,
        "TRUNCATE t",
        "INSERT INTO t SELECT n, 0 FROM generate_series(-" + ROWS + ", " + ROWS + ") AS s (n)");
    long before = tuplesRead(connection);
    connection.setAutoCommit(ending == Ending.AUTO_COMMIT);
    int fetched = loop(connection, ending, body);
    connection.setAutoCommit(true);
    assertThat(fetched).isEqualTo(ROWS);
    assertThat((tuplesRead(connection) - before) / ROWS)
        .as("tuples a row with %s: %s", ending, List.of(body))
        .isBetween(1L, (long) MOST_TUPLES_PER_ROW);
  }

  private static int loop(Connection connection, Ending ending, String... body)
      throws SQLException {
    int fetched = 0;
    try (Statement query =
            connection.createStatement(
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_UPDATABLE,
                ResultSet.HOLD_CURSORS_OVER_COMMIT);
        ResultSet rows = query.executeQuery("SELECT id, n FROM t WHERE id > 0 ORDER BY id")) {
      for (; rows.next(); fetched++) {
        int id = rows.getInt(1);
        rows.updateInt(2, 1);
        rows.updateRow();
        Savepoint start = ending == Ending.UNDO_EACH_ROW ? connection.setSavepoint() : null;
        for (String sql : body) {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setInt(1, id);
            statement.execute();
          }
        }
        if (start != null) {
          connection.rollback(start);
          connection.releaseSavepoint(start);
        } else if (ending == Ending.COMMIT_EACH_ROW) {
          connection.commit();
        }
      }
    }
    return fetched;
  }

  private static long tuplesRead(Connection connection) throws SQLException {
    execute(connection, "SELECT pg_stat_force_next_flush()");
    String query =
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 't'";
    return Long.parseLong(rows(connection, query).get(0));
  }
}
