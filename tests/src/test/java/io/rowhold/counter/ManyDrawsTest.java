package io.rowhold.counter;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.postgresql.core.BaseConnection;

/** Many draws in one transaction: what they cost, counted in versions, scans and round trips. */
class ManyDrawsTest {
  private static final List<String> METHODS = List.of("ROW", "COLUMN parent (last_no)");
  private static final String DRAW =
      "INSERT INTO child VALUES (%1$s, NEXT VALUE FOR numbers(%1$s))";
  private static final String ASSIGN = "INSERT INTO child (parent) VALUES (%s)";

  @OnPostgres
  void rowholdWritesACountersRowOnlyNowAndThen(Environments environments) throws SQLException {
    Connection elsewhere = shop(environments, environments.locator(), "ROW");
    for (String method : METHODS) {
      Connection shop = shop(environments, environments.locator(), method);
      for (int i = 0; i < 600; i++) {
        execute(shop, (i % 2 == 0 ? DRAW : ASSIGN).formatted(i % 3 + 1));
        if (i % 10 == 0) {
          // Any DDL in the process makes Rowhold read its tables and counters again.
          execute(elsewhere, "COMMENT ON TABLE parent IS 'round " + i + "'");
        }
        if (i % 50 == 0) {
          execute(shop, "SAVEPOINT s", ASSIGN.formatted(1), "ROLLBACK TO SAVEPOINT s");
        }
      }

      assertThat(statistic(shop, "n_tup_upd")).as(method).isBetween(3L, 50L);
      shop.commit();
      assertWhole(shop, 600);
    }
  }

  @OnPostgres
  void theServerFollowsEachRowByItsPlace(Environments environments) throws SQLException {
    for (String method : METHODS) {
      String locator = environments.locator();
      Connection shop = shop(environments, locator, method);
      Connection plain = plain(environments, locator);
      execute(
          plain,
          "ALTER TABLE child DROP CONSTRAINT child_parent_fkey",
          "INSERT INTO parent SELECT generate_series(4, 3000)",
          "VACUUM ANALYZE parent, rowhold_counter_numbers");
      plain = plain(environments, locator);
      plain.setAutoCommit(false);
      for (int round = 0; round < 5; round++) {
        execute(
            plain,
            "INSERT INTO child (parent) SELECT generate_series(1, 300)",
            "SAVEPOINT s; SELECT rowhold.next_value('numbers', '2'); ROLLBACK TO s",
            "INSERT INTO child SELECT i, rowhold.next_value('numbers', i::text)::int FROM generate_series(1, 300) i");
      }

      // Two look-ups make each series, and the transaction's first draw tries a shortcut.
      assertThat(statistic(plain, "seq_scan + idx_scan")).as(method).isBetween(300L, 610L);
      plain.commit();
      assertWhole(shop, 3000);
    }
  }

  @OnPostgres
  void rowholdFollowsARowThatItMustWriteAtEachDraw(Environments environments) throws SQLException {
    for (String method : METHODS) {
      String locator = environments.locator();
      shop(environments, locator, method);
      execute(
          plain(environments, locator),
          "ALTER TABLE child DROP CONSTRAINT child_parent_fkey",
          "INSERT INTO parent SELECT generate_series(4, 3000)");
      Connection shop = environments.connect(locator, Map.of("dialect", "native"));
      shop.setAutoCommit(false);
      for (int i = 0; i < 1_200; i++) {
        execute(shop, DRAW.formatted(1));
      }

      assertThat(statistic(shop, "seq_scan + idx_scan")).as(method).isBetween(1L, 600L);
      shop.commit();
      assertWhole(environments.connect(locator), 1_200);
    }
  }

  @OnBothEngines
  void aParentIsFoundByAKeyOfAnyType(Environments environments) throws SQLException {
    Connection shop = environments.connect(environments.locator());
    String row = "('a,\\', 'b ', DATE '2031-01-02', %s)";
    execute(
        shop,
        "CREATE TABLE parent (a CHAR(5), b VARCHAR(5), c DATE, d DECIMAL(9), last_no DECIMAL(9), PRIMARY KEY (a, b, c, d))",
        "CREATE TABLE child (a VARCHAR(5), b VARCHAR(5), c DATE, d VARCHAR(5), num INTEGER)",
        "INSERT INTO parent (a, b, c, d) VALUES " + row.formatted("10"),
        "CREATE COUNTER numbers FOR child (num) PER (a, b, c, d) USING COLUMN parent (last_no) START WITH 5 INCREMENT BY 5 ASSIGN ON INSERT");
    shop.setAutoCommit(false);
    for (int i = 0; i < 100; i++) {
      execute(
          shop,
          "INSERT INTO child (a, b, c, d) VALUES " + row.formatted(i % 2 == 0 ? "'10'" : "'010'"));
    }
    execute(shop, "INSERT INTO child (a, b, c, d) SELECT a, b, c, d FROM child");

    assertThat(rows(shop, "SELECT COUNT(DISTINCT num), MIN(num), MAX(num) FROM child"))
        .containsExactly("200|5|1000");
    assertThat(rows(shop, "SELECT last_no FROM parent")).containsExactly("1000");
  }

  @OnPostgres
  void anInsertOverManySeriesTakesFewRoundTrips(Environments environments)
      throws IOException, SQLException {
    for (String method : METHODS) {
      String locator = environments.locator();
      shop(environments, locator, method);
      execute(plain(environments, locator), "INSERT INTO parent SELECT generate_series(4, 1500)");
      Relay relay = environments.closeLater(new Relay(locator));
      Connection shop = environments.connect(relay.locator());

      execute(
          shop, "INSERT INTO child (parent) SELECT id FROM parent UNION ALL SELECT id FROM parent");

      assertThat(relay.roundTrips()).as(method).isLessThan(150);
      assertWhole(shop, 3000);
    }
  }

  @OnBothEngines
  void aDrawFailsAtItsLimitAndNoSooner(Environments environments) throws SQLException {
    Map<String, String> states =
        Map.of(
            "ROW MAXVALUE 99", "2200H",
            "COLUMN parent (last_no) MAXVALUE 99", "2200H",
            "COLUMN parent (small)", "22003",
            "COLUMN parent (checked)", "23514");
    for (Map.Entry<String, String> each : states.entrySet()) {
      Connection shop = shop(environments, environments.locator(), each.getKey());
      insert(shop, 99);

      assertFails(each.getValue(), () -> insert(shop, 1));
      assertFails(each.getValue(), () -> insert(shop, 1));
      shop.commit();
      assertWhole(shop, 99);
    }
  }

  @OnBothEngines
  void aMissingParentFailsAllOfAnInsertOverManySeries(Environments environments)
      throws SQLException {
    Connection shop = shop(environments, environments.locator(), METHODS.get(1));
    insert(shop, 50);

    assertThat(
            assertFails(
                    "23503",
                    () -> execute(shop, "INSERT INTO child (parent) SELECT id + 1 FROM parent"))
                .getMessage())
        .contains("no row with the key 4");
    shop.commit();
    assertWhole(shop, 50);
  }

  @OnPostgres
  void theDriversOwnConnectionSeesEveryDraw(Environments environments) throws SQLException {
    Connection shop = shop(environments, environments.locator(), METHODS.get(1));
    insert(shop, 50);
    execute(shop, "SAVEPOINT s");
    Connection driver = shop.unwrap(BaseConnection.class);
    execute(shop, "ROLLBACK TO SAVEPOINT s");

    assertThat(rows(driver, "SELECT last_no FROM parent WHERE id = 1")).containsExactly("50");
    insert(shop, 200);
    assertThat(rows(driver, "SELECT last_no FROM parent WHERE id = 1")).containsExactly("250");
  }

  private static Connection shop(Environments environments, String locator, String method)
      throws SQLException {
    Connection shop = environments.connect(locator);
    execute(
        shop,
        "CREATE TABLE parent (id INTEGER PRIMARY KEY, last_no INTEGER, small DECIMAL(2), checked INTEGER CHECK (checked < 100))",
        "CREATE TABLE child (parent INTEGER REFERENCES parent (id), num INTEGER)",
        "INSERT INTO parent (id) VALUES (1), (2), (3)",
        "CREATE COUNTER numbers FOR child (num) PER (parent) USING "
            + method
            + " ASSIGN ON INSERT");
    shop.setAutoCommit(false);
    return shop;
  }

  private static Connection plain(Environments environments, String locator) throws SQLException {
    return environments.closeLater(DriverManager.getConnection("jdbc:" + locator));
  }

  private static void insert(Connection shop, int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      execute(shop, ASSIGN.formatted(1));
    }
  }

  /** Of the open transaction, on the tables that keep the values. */
  private static long statistic(Connection connection, String what) throws SQLException {
    String query =
        "SELECT sum("
            + what
            + ") FROM pg_stat_xact_user_tables WHERE relname IN ('parent', 'rowhold_counter_numbers')";
    return Long.parseLong(rows(connection, query).get(0));
  }

  private static void assertWhole(Connection shop, int count) throws SQLException {
    assertThat(rows(shop, "SELECT COUNT(num) FROM child")).containsExactly(Integer.toString(count));
    assertThat(rows(shop, "CHECK COUNTER numbers")).isEmpty();
  }
}
