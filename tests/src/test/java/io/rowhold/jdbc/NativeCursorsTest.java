package io.rowhold.jdbc;

import io.rowhold.testing.Environments;
import io.rowhold.testing.TestEngine;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** Result sets with a name are the same cursors in the native dialect. */
class NativeCursorsTest extends JdbcCursorsTest {
  @Override
  Map<String, String> options(Environments environments) {
    return Map.of(
        "dialect", environments.engine() == TestEngine.POSTGRESQL ? "native" : "portable");
  }

  @Override
  Statement forUpdates(Connection connection) throws SQLException {
    Statement statement = super.forUpdates(connection);
    statement.setCursorName("rows");
    return statement;
  }
}
