package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import org.postgresql.util.PSQLException;

/** Rowhold's own constructs beside PostgreSQL's SQL. */
class NativeDialectTest {
  private static final Map<String, String> NATIVE = Map.of("dialect", "native");
  private static final String FIRST = "UPDATE parts SET price = price + 1 WHERE id = 1";

  @OnBothEngines
  void nativeIsTheDefaultOnlyOnPostgresWithNoMode(Environments environments) throws SQLException {
    String url = "jdbc:rowhold:" + environments.locator();
    boolean postgres = environments.engine() == TestEngine.POSTGRESQL;
    try (Connection plain = DriverManager.getConnection(url);
        Connection withMode =
            DriverManager.getConnection(url + (postgres ? "&" : "?") + "mode=ansi")) {
      assertThat(plain.getMetaData().getDatabaseProductName())
          .isEqualTo(postgres ? "PostgreSQL" : "Rowhold");
      assertThat(withMode.getMetaData().getDatabaseProductName()).isEqualTo("Rowhold");
    }
    assertFails("08001", () -> environments.connect("mem:any", NATIVE));
  }

  @OnPostgres
  void aDrawStandsOrFallsWithNativeSavepoints(Environments environments) throws SQLException {
    Parts parts = Parts.in(environments, NATIVE);
    Connection connection = parts.connection();
    String draw = "INSERT INTO parts VALUES (NEXT VALUE FOR n + 3, 0)";
    execute(connection, "CREATE COUNTER n", "BEGIN", draw, "SAVEPOINT a", draw, draw);
    assertFails("22012", () -> execute(connection, "SELECT 1 / 0"));
    assertFails("25P02", () -> execute(connection, draw));
    execute(connection, "ROLLBACK TO a", draw, "RELEASE a");
    assertFails("42T09", () -> execute(connection, "SELECT 1; COMMIT"));
    assertThat(parts.committed()).hasSize(3);
    execute(connection, "COMMIT", "BEGIN; SAVEPOINT b", draw, "ROLLBACK TO b", draw, "COMMIT");
    assertThat(parts.committed()).endsWith("3|30", "4|0", "5|0", "6|0");

    connection.setAutoCommit(false);
    execute(connection, draw);
    assertFails("22012", () -> execute(connection, "SELECT 1 / 0"));
    assertFails("40T05", connection::commit);
    assertThat(rows(connection, "SELECT NEXT VALUE FOR n")).containsExactly("4");
  }

  @OnPostgres
  void anOpenMakesADeclaredCursorRowholdsAndItSeesNativeWrites(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments, NATIVE);
    Connection connection = parts.connection();
    connection.setAutoCommit(false);
    execute(connection, "INSERT INTO parts SELECT i, 0 FROM generate_series(4, 40) i");
    PreparedStatement raise =
        connection.prepareStatement("UPDATE parts SET price = price + ? WHERE CURRENT OF c");
    raise.setInt(1, 1);
    execute(
        connection,
        "DECLARE c CURSOR FOR SELECT price FROM parts WHERE id > 3 ORDER BY id FOR UPDATE",
        "OPEN c");
    for (int id = 4; id <= 40; id++) {
      assertThat(rows(connection, "FETCH c")).containsExactly(id > 20 ? "100" : "0");
      assertThat(raise.executeUpdate()).isOne();
      if (id == 20) {
        execute(
            connection,
            "UPDATE parts p SET price = p.price + 100 FROM (VALUES (3)) v (id) WHERE p.id > v.id");
      }
    }
    connection.commit();
    assertThat(rows(parts.other(), "SELECT price, COUNT(*) FROM parts WHERE id > 3 GROUP BY price"))
        .containsExactly("101|37");
  }

  @OnPostgres
  void anErrorUnderAutoCommitLeavesACursorsWritesAlone(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments, NATIVE);
    Statement query =
        parts.connection().createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
    query.setCursorName("c");
    ResultSet cursor = query.executeQuery("SELECT price, id FROM parts ORDER BY id");
    while (cursor.next()) {
      cursor.updateInt(1, 0);
      cursor.updateRow();
      assertThat(
              (Throwable) assertFails("22012", () -> execute(parts.connection(), "SELECT 1 / 0")))
          .isInstanceOf(PSQLException.class);
    }
    execute(parts.connection(), "VACUUM parts");
    assertThat(parts.committed()).containsExactly("1|0", "2|0", "3|0");
  }

  @OnPostgres
  void rowholdsProceduresAreCalledAndBatched(Environments environments) throws SQLException {
    Parts parts = Parts.in(environments, NATIVE);
    Connection connection = parts.connection();
    execute(
        connection,
        "CREATE PROCEDURE cut (IN part INTEGER, OUT now INTEGER) BEGIN UPDATE parts SET price = price - 1 WHERE id = part; SEL price INTO now FROM parts WHERE id = part; END");
    CallableStatement call = connection.prepareCall("{call cut(?, ?)}");
    call.setInt(1, 2);
    call.registerOutParameter(2, Types.INTEGER);
    call.execute();
    assertThat(call.getInt(2)).isEqualTo(19);
    Statement batch = connection.createStatement();
    batch.addBatch("DROP PROCEDURE cut");
    batch.addBatch("DELETE FROM parts p USING (VALUES (1), (3)) v (id) WHERE p.id = v.id");
    assertThat(batch.executeBatch()).containsExactly(0, 2);
    assertThat(parts.committed()).containsExactly("2|19");
  }

  @OnPostgres
  void theTimeoutBoundsNativeWaitsAndHalfATransactionNeverCommits(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments, Map.of("dialect", "native", "timeout", "0.05"));
    Connection connection = parts.connection();
    execute(parts.other(), "BEGIN WORK", FIRST);
    assertFails("40T01", () -> execute(connection, FIRST));
    execute(connection, "RESET ALL", "BEGIN", "DELETE FROM parts WHERE id = 2");
    assertFails("40T01", () -> execute(connection, FIRST));
    execute(connection, "DELETE FROM parts WHERE id = 3");
    assertFails("40T05", () -> execute(connection, "COMMIT"));
    connection.setAutoCommit(false);
    assertFails("40T01", () -> execute(connection, FIRST));
    assertFails("40T05", connection::commit);
    execute(connection, "SET USER TIMEOUT NONE");
    assertThat(rows(connection, "SHOW lock_timeout")).containsExactly("0");
    assertThat(parts.committed()).hasSize(3);
  }

  @OnPostgres
  void aThreadThatWaitsForItselfIsTold(Environments environments) throws SQLException {
    String locator = environments.locator();
    Map<String, String> options = Map.of("dialect", "native", "threadBound", "true");
    Connection outer = environments.connect(locator, options);
    Connection inner = environments.connect(locator, options);
    outer.setClientInfo("ApplicationName", "billing");
    execute(outer, "CREATE TABLE parts AS SELECT 1 AS id, 1 AS price", "BEGIN", FIRST);
    assertFails("40T02", () -> execute(inner, FIRST));
    execute(outer, "COMMIT");
    execute(inner, FIRST);
    assertThat(rows(outer, "TABLE parts")).containsExactly("1|3");
  }

  @OnPostgres
  void aConnectionIsNeitherTaggedNorWatchedUntilItUsesRowhold(Environments environments)
      throws SQLException {
    Connection connection = environments.connect(environments.locator(), NATIVE);
    connection.setClientInfo("ApplicationName", "billing");
    connection.setAutoCommit(false);
    String names =
        "SELECT application_name FROM pg_stat_activity WHERE datname = current_database() AND application_name ~ 'billing|side'";
    execute(connection, "CREATE TABLE parts AS SELECT 1 AS id, 1 AS price");
    connection.commit();
    execute(connection, "SELECT pg_sleep(0.4)");
    assertThat(rows(connection, names)).containsExactly("billing");

    execute(connection, "SHOW CURSORS");
    connection.rollback();
    assertThat(rows(connection, "SHOW application_name").get(0)).startsWith("billing rh:");
    assertThat(connection.getClientInfo("ApplicationName")).isEqualTo("billing");
  }

  @OnPostgres
  void aLockFromBeforeItUsedRowholdIsKnownAsTheSessions(Environments environments)
      throws SQLException {
    String locator = environments.locator();
    execute(environments.connect(locator), "CREATE TABLE parts AS SELECT 1 AS id, 1 AS price");
    Connection connection = environments.connect(locator, NATIVE);
    execute(connection, "BEGIN", FIRST, "SAVEPOINT a", "SET MULTITRANSACTION ON", "ROLLBACK TO a");
    execute(connection, "CONNECT TO '" + locator + "' AS 'second'");
    assertFails("40T02", () -> execute(connection, FIRST));
  }

  @OnPostgres
  void aDeadlockAcrossDatabasesIsBroken(Environments environments) throws Exception {
    List<String> locators = List.of(environments.locator(), environments.locator());
    for (String locator : locators) {
      execute(
          environments.connect(locator, NATIVE),
          "CREATE TABLE parts AS SELECT 1 AS id, 1 AS price");
    }
    CyclicBarrier bothHold = new CyclicBarrier(2);
    List<FutureTask<String>> threads = new ArrayList<>();
    for (int first : List.of(0, 1)) {
      threads.add(
          new FutureTask<>(
              () -> {
                Map<String, String> options = Map.of("dialect", "native", "threadBound", "true");
                try (Connection one = environments.connect(locators.get(first), options);
                    Connection other = environments.connect(locators.get(1 - first), options)) {
                  execute(one, "BEGIN", FIRST);
                  bothHold.await();
                  execute(other, FIRST);
                  return "done";
                } catch (SQLException e) {
                  return e.getSQLState();
                }
              }));
      new Thread(threads.get(first)).start();
    }
    assertThat(List.of(threads.get(0).get(), threads.get(1).get()))
        .containsExactlyInAnyOrder("done", "40001");
  }

  @OnPostgres
  void aPreparedStatementFollowsTheCurrentConnection(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments, Map.of("dialect", "native", "connectionName", "home"));
    Connection connection = parts.connection();
    PreparedStatement insert = connection.prepareStatement("INSERT INTO parts VALUES (?, 0)");
    insert.setInt(1, 9);
    execute(
        connection,
        "CONNECT TO '" + environments.locator(TestEngine.EMBEDDED) + "'",
        "CREATE TABLE parts (id INTEGER, price INTEGER)");
    insert.execute();
    assertThat(rows(connection, "SEL id FROM parts")).containsExactly("9");
    assertThat(parts.committed()).hasSize(3);
    execute(connection, "SET CONNECTION 'home'");
    insert.execute();
    assertThat(parts.committed()).endsWith("9|0");
  }
}
