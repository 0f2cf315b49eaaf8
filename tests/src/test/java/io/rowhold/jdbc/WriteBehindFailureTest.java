package io.rowhold.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** The server fails a block that it is writing while the program goes on. */
class WriteBehindFailureTest {
  @OnPostgres
  void theProgramGetsTheBlocksOwnErrorAndCommitsNothing(Environments environments)
      throws SQLException {
    String locator = environments.locator();
    try (Connection owner = DriverManager.getConnection("jdbc:" + locator)) {
      // An index on another column stands in for a disk that fills up at one row.
      Jdbc.execute(
          owner,
          "CREATE TABLE part (id int PRIMARY KEY, qty int NOT NULL)",
          "INSERT INTO part SELECT i, 0 FROM generate_series(1, 3500) i",
          "CREATE FUNCTION room(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1'",
          "CREATE INDEX ON part (room(id))",
          "CREATE INDEX ON part (qty)",
          "CREATE OR REPLACE FUNCTION room(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS $$BEGIN IF $1 = 3000 THEN RAISE disk_full; END IF; RETURN $1; END$$");
      for (String dialect : List.of("native", "portable")) {
        Connection connection = environments.connect(locator, Map.of("dialect", dialect));
        connection.setAutoCommit(false);
        Jdbc.assertFails("53100", () -> countEach(connection));
        Jdbc.assertFails("40T05", connection::commit);
        assertThat(Jdbc.rows(owner, "SELECT sum(qty) FROM part")).containsExactly("0");
      }
    }
  }

  private static void countEach(Connection connection) throws SQLException {
    try (Statement query =
            connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
        ResultSet parts = query.executeQuery("SELECT id, qty FROM part ORDER BY id")) {
      while (parts.next()) {
        parts.updateInt("qty", 1);
        parts.updateRow();
      }
    }
  }
}
