package io.rowhold.watching;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

class ExplainStatementTest {
  private static Connection shop(Environments environments, String locator) throws SQLException {
    Connection connection = environments.connect(locator);
    Jdbc.execute(
        connection,
        "CREATE TABLE parts (id INTEGER PRIMARY KEY, price DECIMAL(8,2))",
        "CREATE TABLE bills (no INTEGER PRIMARY KEY, part INTEGER)",
        "CREATE TABLE jobs, QUEUE (qits TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6), n INTEGER)",
        "CREATE GLOBAL TEMPORARY TABLE scratch (n INTEGER) ON COMMIT PRESERVE ROWS",
        "CREATE COUNTER numbers FOR bills (no) USING ROW",
        "CREATE COUNTER tickets USING SEQUENCE",
        "INSERT INTO parts VALUES (1, 10)",
        "INSERT INTO jobs (n) VALUES (1)");
    return connection;
  }

  @OnBothEngines
  void itShowsDrawsLocksSqlAndThePlan(Environments environments) throws SQLException {
    Connection connection = shop(environments, environments.locator());
    Jdbc.execute(connection, "BEGIN WORK RR");
    PreparedStatement explain =
        connection.prepareStatement(
            "EXPLAIN UPDATE parts SET price = ? WHERE id IN (SELECT part FROM bills)");
    explain.setInt(1, 5);
    assertThat(Jdbc.rows(explain.executeQuery()))
        .startsWith(
            "lock|SOLE_WRITER on public.parts",
            "lock|READ on public.bills",
            "lock|INTENT_WRITE on public.parts",
            "lock|WRITE on each row of public.parts that it writes")
        .anyMatch(row -> row.startsWith("sql|UPDATE \"public\".\"parts\" SET"))
        .contains("values|parameter 1")
        .anyMatch(row -> row.matches("plan\\|(Update on parts|UPDATE public.parts).*"));
    assertThat(
            Jdbc.rows(
                connection,
                "EXPLAIN INSERT INTO bills SELECT NEXT VALUE FOR numbers, id FROM parts"))
        .containsSubsequence(
            "lock|READ on public.parts",
            "note|Then, for each row of that query:",
            "draw|a number from numbers",
            "lock|WRITE on the series of numbers, from the draw on",
            "values|the number from numbers, a value of the row");
    assertThat(
            Jdbc.rows(
                    connection,
                    "EXPLAIN DECLARE c CURSOR FOR SELECT DISTINCT price FROM parts FOR UPDATE")
                .get(0))
        .startsWith("note|The cursor opens read-only. Its query has DISTINCT.");
    String byKey = "EXPLAIN SELECT price FROM parts WHERE id = 1";
    assertThat(Jdbc.rows(connection, byKey))
        .startsWith("lock|READ on the row of public.parts with the given id");
    Jdbc.execute(connection, "COMMIT");
    assertThat(Jdbc.rows(connection, byKey)).startsWith("lock|ACCESS on public.parts");
    Jdbc.assertFails(
        "42T09", () -> Jdbc.execute(connection, "EXPLAIN DELETE FROM parts WHERE CURRENT OF c"));
  }

  @OnBothEngines
  void itRunsNothingDrawsNothingAndKeepsNoLock(Environments environments) throws SQLException {
    String locator = environments.locator();
    Connection connection = shop(environments, locator);
    Jdbc.execute(connection, "BEGIN WORK RR", "SAVEPOINT s");
    for (String statement :
        List.of(
            "DELETE FROM parts RETURNING id",
            "INSERT INTO parts VALUES (1, 0) ON CONFLICT (id) DO UPDATE SET price = 0",
            "INSERT INTO bills VALUES (NEXT VALUE FOR numbers, NEXT VALUE FOR tickets)",
            "UPDATE parts SET price = NEXT VALUE FOR tickets",
            "SELECT NEXT VALUE FOR tickets FROM parts",
            "SELECT * FROM parts FOR UPDATE",
            "SELECT * FROM parts LIMIT 1 FOR UPDATE SKIP LOCKED",
            "DECLARE c CURSOR FOR SELECT n FROM jobs FOR UPDATE",
            "SELECT AND CONSUME TOP 1 n + 1 FROM jobs",
            "INSERT INTO scratch VALUES (1)",
            "LOCK TABLE parts IN EXCLUSIVE MODE")) {
      assertThat(Jdbc.rows(connection, "EXPLAIN " + statement)).as(statement).isNotEmpty();
      assertThat(Jdbc.rows(environments.connect(locator), "SHOW LOCKS")).as(statement).isEmpty();
    }
    assertThat(
            Jdbc.rows(
                connection,
                "SELECT price, (SELECT COUNT(*) FROM bills), (SELECT COUNT(*) FROM jobs), (SELECT COUNT(*) FROM scratch) FROM parts"))
        .containsExactly("10.00|0|1|0");
    assertThat(Jdbc.rows(connection, "SELECT NEXT VALUE FOR numbers, NEXT VALUE FOR tickets"))
        .containsExactly("1|1");
  }

  @OnBothEngines
  void itWaitsForNoLockAndKeepsTheNextTransactionsSettings(Environments environments)
      throws SQLException {
    String locator = environments.locator();
    Connection holder = shop(environments, locator);
    Connection connection = environments.connect(locator);
    connection.setAutoCommit(false);
    Jdbc.execute(connection, "SELECT * FROM parts", "COMMIT");
    Jdbc.execute(holder, "BEGIN WORK", "LOCKING TABLE parts FOR EXCLUSIVE");
    assertThat(Jdbc.rows(connection, "EXPLAIN DELETE FROM parts"))
        .anyMatch(row -> row.startsWith("sql|DELETE"));
    assertThat(Jdbc.rows(connection, "SHOW CONNECTIONS").get(0)).endsWith("|true|false|NULL");
    Jdbc.execute(holder, "COMMIT");

    Jdbc.execute(
        connection,
        "SET TRANSACTION READ ONLY",
        "EXPLAIN SELECT * FROM parts",
        "SHOW TABLES",
        "EXPLAIN BEGIN END");
    Jdbc.assertFails("25006", () -> Jdbc.execute(connection, "DELETE FROM parts"));
  }

  @OnPostgres
  void theNativeDialectKeepsPostgresOwn(Environments environments) throws SQLException {
    String locator = environments.locator();
    Connection portable = shop(environments, locator);
    Connection connection = environments.connect(locator, Map.of("dialect", "native"));
    assertThat(Jdbc.rows(connection, "EXPLAIN SELECT * FROM parts").get(0)).startsWith("Seq Scan");
    assertThat(Jdbc.rows(portable, "NATIVE EXPLAIN SELECT * FROM parts").get(0))
        .startsWith("Seq Scan");
    assertThat(Jdbc.rows(portable, "EXPLAIN (COSTS OFF) SELECT * FROM parts"))
        .containsExactly("Seq Scan on parts");
    assertThat(
            Jdbc.rows(connection, "EXPLAIN INSERT INTO bills VALUES (NEXT VALUE FOR numbers, 1)"))
        .contains("draw|a number from numbers");
  }

  @OnBothEngines
  void tablesAndProceduresAreListedInEitherDialect(Environments environments) throws SQLException {
    String locator = environments.locator();
    Jdbc.execute(
        environments.connect(locator),
        "CREATE TABLE sales.tables (procedures INTEGER)",
        "COMMENT ON TABLE sales.tables IS 'Sold'",
        "CREATE VIEW every AS SELECT procedures FROM sales.tables",
        "CREATE COUNTER c USING ROW",
        "CREATE PROCEDURE Bill (IN n INTEGER, OUT s VARCHAR(3)) BEGIN END");
    for (Connection connection :
        List.of(
            environments.connect(locator),
            environments.closeLater(
                java.sql.DriverManager.getConnection("jdbc:rowhold:" + locator)))) {
      assertThat(Jdbc.rows(connection, "SHOW TABLES"))
          .containsExactly("public|every|view|NULL", "sales|tables|table|Sold");
      assertThat(Jdbc.rows(connection, "show procedures"))
          .containsExactly("public|bill|IN n INTEGER, OUT s VARCHAR(3)");
    }
  }
}
