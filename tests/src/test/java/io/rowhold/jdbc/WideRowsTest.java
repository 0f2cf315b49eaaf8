package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jvm;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Memory is bounded in bytes, and a program gets no more rows made than it asks for. */
class WideRowsTest {
  private static final int NARROW = 3_000;
  private static final int WIDE = 120;
  private static final int MEGABYTE = 1_000_000;

  @OnPostgres
  void rowsOfAMegabyteFitASmallHeapAlsoAfterNarrowOnes(Environments environments) throws Exception {
    Process process =
        Jvm.running(WideRowsTest.class, List.of(environments.locator() + "&"), "-Xmx96m")
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  @OnBothEngines
  void setMaxRowsKeepsTheEngineFromMakingAllRows(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    String numbers =
        environments.engine() == TestEngine.POSTGRESQL ? "generate_series" : "system_range";
    execute(
        connection,
        "CREATE TABLE source (id INTEGER NOT NULL PRIMARY KEY)",
        "INSERT INTO source SELECT n FROM " + numbers + "(1, 5000) AS numbers (n)",
        "CREATE COUNTER numbers USING SEQUENCE");
    // Making the last row would fail.
    String query = "SELECT 0 / (5000 - id) FROM source";
    assertFails("22012", () -> rows(connection, query));
    for (int type : List.of(ResultSet.TYPE_FORWARD_ONLY, ResultSet.TYPE_SCROLL_INSENSITIVE)) {
      Statement statement = connection.createStatement(type, ResultSet.CONCUR_READ_ONLY);
      statement.setMaxRows(200);
      assertThat(rows(statement.executeQuery(query))).hasSize(200);
    }
    Statement statement = connection.createStatement();
    statement.setMaxRows(5);
    assertThat(rows(statement.executeQuery("SELECT NEXT VALUE FOR numbers FROM source")))
        .hasSize(5);
    assertThat(rows(connection, "SELECT NEXT VALUE FOR numbers")).containsExactly("6");
    connection.setAutoCommit(false);
    assertThat(rows(statement.executeQuery("SELECT 0 / (6 - id) FROM source"))).hasSize(5);
    execute(connection, "ALTER TABLE source ADD note INTEGER");
    statement.setCursorName("named");
    assertThat(rows(statement.executeQuery(query))).hasSize(5);
    assertFails("22012", () -> rows(connection, query));
  }

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:rowhold:" + arguments[0] + "dialect=portable")) {
      execute(
          connection,
          "CREATE TABLE document (id INTEGER NOT NULL PRIMARY KEY, body CLOB, seen INTEGER)");
      connection.setAutoCommit(false);
      PreparedStatement insert =
          connection.prepareStatement("INSERT INTO document VALUES (?, ?, 0)");
      for (int id = 1; id <= NARROW + WIDE; id++) {
        insert.setInt(1, id);
        insert.setString(2, "x".repeat(id <= NARROW ? 1 : MEGABYTE));
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(NARROW + WIDE).containsOnly(1);
      connection.commit();

      String query = "SELECT body, seen FROM document ORDER BY id";
      readAll(connection.createStatement().executeQuery(query + " DESC"));
      Statement named = connection.createStatement();
      named.setCursorName("documents");
      readAll(named.executeQuery(query));
      ResultSet scrolling =
          connection
              .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
              .executeQuery(query);
      readAll(scrolling);
      assertThat(scrolling.absolute(NARROW + 1) && scrolling.getString(1).length() == MEGABYTE)
          .isTrue();
      readAll(
          connection
              .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
              .executeQuery("SELECT body, seen FROM document WHERE body <> '' ORDER BY id"));
      String loop =
          """
          BEGIN
            DECLARE other CLOB;
            FOR d AS SELECT id, body FROM document ORDER BY id DO
              SELECT body INTO other FROM document WHERE id = d.id;
              IF other <> d.body THEN SIGNAL SQLSTATE '45000'; END IF;
            END FOR;
          END
          """;
      execute(connection, loop);
      assertThat(rows(connection, "SELECT SUM(seen) FROM document"))
          .containsExactly(String.valueOf(NARROW + WIDE));
    }
  }

  private static void readAll(ResultSet rows) throws SQLException {
    long characters = 0;

    while (rows.next()) {
      characters += rows.getString(1).length();

      if (rows.getConcurrency() == ResultSet.CONCUR_UPDATABLE) {
        rows.updateInt(2, 1);
        rows.updateRow();
      }
    }
    assertThat(characters).isEqualTo(NARROW + (long) WIDE * MEGABYTE);
  }
}
