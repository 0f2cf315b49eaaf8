package io.rowhold.counter;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.TestEngine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Long transactions mix every way of drawing with reads, failures and rollbacks. Each number drawn
 * and each value read is compared with a count in Java.
 */
class MixedDrawsTest {
  private static final int SERIES = 3;
  private static final int TRANSACTIONS = 6;
  private static final int STEPS = 16;

  private final long seed = Long.getLong("rowhold.seed", System.nanoTime());
  private final Random random = new Random(seed);
  private final Deque<int[]> savepoints = new ArrayDeque<>();
  private int[] last = new int[SERIES];
  private Connection shop;
  private boolean onServer;

  @OnBothEngines
  void byRow(Environments environments) throws SQLException {
    run(
        environments,
        "ROW",
        "SELECT CAST(scope AS INTEGER) AS id, last_value AS last_no FROM "
            + (environments.engine() == TestEngine.POSTGRESQL
                ? "rowhold_counter_numbers"
                : "rowhold.counter_values"));
  }

  @OnBothEngines
  void byColumn(Environments environments) throws SQLException {
    run(environments, "COLUMN parent (last_no)", "SELECT id, last_no FROM parent");
  }

  private void run(Environments environments, String method, String values) throws SQLException {
    System.out.println("Mixed draws: -Drowhold.seed=" + seed);
    define(environments, method, values);
    for (int transaction = 0; transaction < TRANSACTIONS; transaction++) {
      int[] committed = last.clone();
      for (int step = 0; step < STEPS; step++) {
        drawInRowhold(random.nextBoolean() ? 1 : 70);
        steer();
        interfere(random.nextInt(SERIES));
        steer();
      }
      drawInRowhold(2);
      savepoints.clear();
      if (random.nextInt(4) == 0) {
        shop.rollback();
        last = committed;
      } else {
        shop.commit();
      }
      assertThat(rows(shop, "CHECK COUNTER numbers")).isEmpty();
      assertThat(rows(shop, "SELECT COUNT(*) FROM child"))
          .containsExactly("" + IntStream.of(last).sum());
    }
  }

  private void define(Environments environments, String method, String values) throws SQLException {
    String locator = environments.locator();
    onServer = environments.engine() == TestEngine.POSTGRESQL;
    shop = environments.connect(locator);
    execute(
        shop,
        "CREATE TABLE parent (id INTEGER PRIMARY KEY, last_no INTEGER)",
        "CREATE TABLE child (parent INTEGER REFERENCES parent (id), num INTEGER, amount INTEGER CHECK (amount > 0))",
        "CREATE TABLE request (parent INTEGER)",
        "INSERT INTO parent (id) VALUES (0), (1), (2)",
        "CREATE COUNTER numbers FOR child (num) PER (parent) USING " + method + " ASSIGN ON INSERT",
        "CREATE VIEW reached AS " + values);
    if (onServer) {
      execute(
          environments.closeLater(DriverManager.getConnection("jdbc:" + locator)),
          "CREATE FUNCTION peek(n int) RETURNS bigint LANGUAGE sql AS 'SELECT last_no FROM reached WHERE id = n'",
          "CREATE FUNCTION grant_it() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO child VALUES (NEW.parent); RETURN NEW; END'",
          "CREATE TRIGGER grant_it AFTER INSERT ON request FOR EACH ROW EXECUTE FUNCTION grant_it()");
    }
    shop.setAutoCommit(false);
  }

  private void drawInRowhold(int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      int series = random.nextInt(SERIES);
      execute(shop, "INSERT INTO child (parent) VALUES (" + series + ")");
      assertThat(rows(shop, "SELECT numbers.CURRVAL")).containsExactly("" + ++last[series]);
    }
  }

  private void steer() throws SQLException {
    switch (random.nextInt(6)) {
      case 0, 1 -> {
        savepoints.push(last.clone());
        execute(shop, "SAVEPOINT s" + savepoints.size());
      }
      case 2 -> {
        if (!savepoints.isEmpty()) {
          execute(shop, "ROLLBACK TO SAVEPOINT s" + savepoints.size());
          last = savepoints.peek().clone();
        }
      }
      case 3 -> {
        if (!savepoints.isEmpty()) {
          execute(shop, "RELEASE SAVEPOINT s" + savepoints.size());
          savepoints.pop();
        }
      }
      default -> {}
    }
  }

  private void interfere(int series) throws SQLException {
    switch (random.nextInt(onServer ? 9 : 4)) {
      case 0 -> assertReached("SELECT MAX(last_no) FROM reached WHERE id = " + series, series);
      case 1 ->
          assertFails(
              "23514", () -> execute(shop, "INSERT INTO child VALUES (" + series + ", NULL, 0)"));
      case 2 ->
          assertFails(
              "23514",
              () ->
                  execute(
                      shop,
                      "INSERT INTO child SELECT id, NULL, (SELECT COUNT(*) * 0 FROM reached) FROM parent"));
      case 3 -> {
        execute(shop, "INSERT INTO child VALUES (0, NULL, 1), (1, NULL, 1), (2, NULL, 1)");
        Arrays.setAll(last, each -> last[each] + 1);
      }
      case 4 -> assertReached("SELECT peek(" + series + ")", series);
      case 5 -> drawOnServer("INSERT INTO request VALUES (%s)", series);
      case 6 ->
          drawOnServer(
              "INSERT INTO child VALUES (%1$s, CAST(rowhold.next_value('numbers', '%1$s') AS INTEGER), 1)",
              series);
      case 7 -> drawOnServer("DO 'BEGIN INSERT INTO child VALUES (%s); END'", series);
      default ->
          drawOnServer(
              "WITH added AS (INSERT INTO child (parent, num) VALUES (%s, NULL) RETURNING 1) SELECT * FROM added",
              series);
    }
  }

  private void drawOnServer(String sql, int series) throws SQLException {
    execute(shop, sql.formatted(series));
    last[series]++;
  }

  private void assertReached(String query, int series) throws SQLException {
    assertThat(rows(shop, query)).containsExactly(last[series] == 0 ? "NULL" : "" + last[series]);
  }
}
