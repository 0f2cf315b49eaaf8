package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** RETURNING, ON CONFLICT and SKIP LOCKED through the portable dialect, and between threads. */
class UpsertsAndClaimsTest {
  private static final int WORKERS = 4;
  private static final int ROUNDS = 40;

  private interface Worker {
    void run(Connection connection, int number) throws SQLException;
  }

  @OnBothEngines
  void aWriteWithReturningIsAQueryWithLabelsAndTypes(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments);
    PreparedStatement upsert =
        parts
            .connection()
            .prepareStatement(
                "INSERT INTO parts SELECT id + ?, ? FROM parts WHERE id = 3 ON CONFLICT (id) DO UPDATE SET price = parts.price + ? RETURNING id, price + ? AS Dearer");
    for (int i = 1; i <= 4; i++) {
      upsert.setInt(i, i - 1);
    }
    ResultSet row = upsert.executeQuery();
    assertThat(row.getMetaData().getColumnLabel(2)).isEqualTo("Dearer");
    assertThat(row.next()).isTrue();
    assertThat(row.getObject(2)).isEqualTo(35);
    assertThat(parts.committed()).containsExactly("1|10", "2|20", "3|32");
  }

  @OnBothEngines
  void aBatchOfUpsertsCountsEachRunAndReturnsNoRows(Environments environments) throws SQLException {
    Parts parts = Parts.in(environments);
    String sql =
        "INSERT INTO parts VALUES (?, 15) ON CONFLICT (id) DO UPDATE SET price = 15 WHERE parts.price < 15";
    PreparedStatement upsert = parts.connection().prepareStatement(sql);
    for (int id : new int[] {1, 2, 4, 4}) {
      upsert.setInt(1, id);
      upsert.addBatch();
    }
    assertThat(upsert.executeBatch()).containsExactly(1, 0, 1, 0);
    PreparedStatement returning = parts.connection().prepareStatement(sql + " RETURNING id");
    returning.setInt(1, 5);
    returning.addBatch();
    assertFails("42T09", returning::executeBatch);
    assertThat(parts.committed()).containsExactly("1|15", "2|20", "3|30", "4|15");
  }

  @OnBothEngines
  void anUpsertGivesTheKeysOfTheRowsThatItWrites(Environments environments) throws SQLException {
    Statement statement = Parts.in(environments).connection().createStatement();
    statement.executeUpdate(
        "INSERT INTO parts VALUES (3, 0), (4, 0) ON CONFLICT (id) DO UPDATE SET price = 0",
        Statement.RETURN_GENERATED_KEYS);
    assertThat(Jdbc.rows(statement.getGeneratedKeys())).containsExactly("3", "4");
  }

  @OnBothEngines
  void concurrentUpsertsLoseNoUpdateAndNoNumber(Environments environments) throws Exception {
    String locator = environments.locator();
    Connection first = environments.connect(locator);
    Jdbc.execute(
        first,
        "CREATE TABLE tally (id INTEGER NOT NULL PRIMARY KEY, num INTEGER, hits INTEGER)",
        "CREATE COUNTER tallies FOR tally (num) ASSIGN ON INSERT",
        "CREATE TABLE plain (id INTEGER NOT NULL PRIMARY KEY, hits INTEGER)");
    together(
        environments,
        locator,
        (connection, number) -> {
          for (int id = 0; id < ROUNDS; id++) {
            for (String table : List.of("tally", "plain")) {
              Jdbc.execute(
                  connection,
                  "INSERT INTO %s (id, hits) VALUES (%d, 1) ON CONFLICT (id) DO UPDATE SET hits = hits + 1"
                      .formatted(table, id));
            }
          }
        });
    assertThat(
            Jdbc.rows(
                first, "SELECT COUNT(DISTINCT num), MAX(num), MIN(hits), MAX(hits) FROM tally"))
        .containsExactly(ROUNDS + "|" + ROUNDS + "|" + WORKERS + "|" + WORKERS);
    assertThat(Jdbc.rows(first, "SELECT SUM(hits) FROM plain"))
        .containsExactly(Integer.toString(ROUNDS * WORKERS));
  }

  @OnBothEngines
  void workersUnderRrDoEachJobOnce(Environments environments) throws Exception {
    String locator = environments.locator();
    Connection first = environments.connect(locator);
    Jdbc.execute(first, "CREATE TABLE job (id INTEGER NOT NULL PRIMARY KEY, runs INTEGER)");
    for (int id = 0; id < WORKERS * ROUNDS; id++) {
      Jdbc.execute(first, "INSERT INTO job VALUES (" + id + ", 0)");
    }
    together(
        environments,
        locator,
        (connection, number) -> {
          connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
          connection.setAutoCommit(false);
          String claim =
              "SELECT id FROM job WHERE runs = 0 ORDER BY id LIMIT %d FOR UPDATE SKIP LOCKED"
                  .formatted(number + 1);
          List<String> claimed;
          do {
            claimed = Jdbc.rows(connection, claim);
            for (String id : claimed) {
              Jdbc.execute(connection, "UPDATE job SET runs = runs + 1 WHERE id = " + id);
            }
            connection.commit();
          } while (!claimed.isEmpty());
        });
    assertThat(Jdbc.rows(first, "SELECT MIN(runs), MAX(runs) FROM job")).containsExactly("1|1");
  }

  private static void together(Environments environments, String locator, Worker worker)
      throws Exception {
    List<FutureTask<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < WORKERS; i++) {
      Connection connection = environments.connect(locator);
      int number = i;
      tasks.add(
          new FutureTask<>(
              () -> {
                worker.run(connection, number);
                return true;
              }));
    }
    tasks.forEach(task -> new Thread(task).start());
    for (FutureTask<Boolean> task : tasks) {
      task.get();
    }
  }
}
