package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static java.sql.ResultSet.CONCUR_READ_ONLY;
import static java.sql.ResultSet.CONCUR_UPDATABLE;
import static java.sql.ResultSet.TYPE_FORWARD_ONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Map;

/** Result sets as cursors. */
class JdbcCursorsTest {
  private static final String ALL = "SELECT id, price FROM parts ORDER BY id";

  /** The options of the connection under test. */
  Map<String, String> options(Environments environments) {
    return Map.of();
  }

  private Parts parts(Environments environments) throws SQLException {
    return Parts.in(environments, options(environments));
  }

  Statement forUpdates(Connection connection) throws SQLException {
    return connection.createStatement(TYPE_FORWARD_ONLY, CONCUR_UPDATABLE);
  }

  private ResultSet updatable(Parts parts, String query) throws SQLException {
    return forUpdates(parts.connection()).executeQuery(query);
  }

  @OnBothEngines
  void anUpdatableResultSetUpdatesDeletesAndInserts(Environments environments) throws SQLException {
    Parts parts = parts(environments);
    parts.connection().setAutoCommit(false);
    ResultSet rows = updatable(parts, ALL);
    assertThat(rows.getConcurrency()).isEqualTo(CONCUR_UPDATABLE);
    rows.next();
    rows.updateInt("price", 11);
    rows.updateRow();
    assertThat(rows.getInt("price")).isEqualTo(11);
    rows.next();
    rows.deleteRow();
    rows.moveToInsertRow();
    rows.updateInt(1, 4);
    rows.updateInt(2, 40);
    rows.insertRow();
    rows.moveToCurrentRow();
    rows.next();
    rows.updateInt("price", 99);
    rows.cancelRowUpdates();
    assertThat(rows.getInt("price")).isEqualTo(30);
    rows.updateNull("price");
    parts.connection().commit();
    assertThat(parts.committed()).containsExactly("1|11", "3|30", "4|40");
  }

  @OnBothEngines
  void aFailedRowUpdateFailsAtItsOwnCall(Environments environments) throws SQLException {
    Parts parts = parts(environments);
    try (ResultSet rows = updatable(parts, ALL)) {
      rows.next();
      rows.updateInt("price", 11);
      rows.updateRow();
      rows.next();
      rows.updateNull("price");
      assertFails("23502", rows::updateRow);
    }
    assertThat(parts.committed()).containsExactly("1|11", "2|20", "3|30");
  }

  @OnBothEngines
  void aNamedCursorServesPositionedWritesThatLaterQueriesSee(Environments environments)
      throws SQLException {
    Parts parts = parts(environments);
    Connection connection = parts.connection();
    connection.setAutoCommit(false);
    PreparedStatement query =
        connection.prepareStatement("SELECT id FROM parts WHERE id >= ? FOR UPDATE");
    query.setCursorName("c");
    query.setInt(1, 1);
    ResultSet rows = query.executeQuery();
    PreparedStatement update =
        connection.prepareStatement("UPDATE parts SET price = ? WHERE CURRENT OF c");
    while (rows.next()) {
      update.setInt(1, rows.getInt(1));
      assertThat(update.executeUpdate()).isOne();
    }
    assertThat(Jdbc.rows(connection, ALL)).containsExactly("1|1", "2|2", "3|3");
    connection.rollback();
    assertThat(parts.committed()).containsExactly("1|10", "2|20", "3|30");
  }

  @OnBothEngines
  void aQueryForUpdateHasACursorName(Environments environments) throws SQLException {
    Parts parts = Parts.in(environments);
    try (ResultSet rows = parts.connection().createStatement().executeQuery(ALL + " FOR UPDATE")) {
      rows.next();
      Jdbc.execute(
          parts.connection(), "DELETE FROM parts WHERE CURRENT OF " + rows.getCursorName());
    }
    assertThat(parts.committed()).containsExactly("2|20", "3|30");
  }

  @OnBothEngines
  void autoCommitCommitsEachWriteAsItReturns(Environments environments) throws SQLException {
    Parts parts = parts(environments);
    try (ResultSet rows = updatable(parts, ALL)) {
      while (rows.next()) {
        rows.updateInt(2, 0);
        rows.updateRow();
        assertThat(Jdbc.rows(parts.connection(), "SELECT MIN(price) FROM parts"))
            .containsExactly("0");
        assertThat(parts.committed()).contains(rows.getInt(1) + "|0");
      }
    }
    assertThat(parts.committed()).containsExactly("1|0", "2|0", "3|0");
  }

  @OnBothEngines
  void anotherWriteUnderAutoCommitCommitsAndTheCursorGoesOn(Environments environments)
      throws SQLException {
    Parts parts = parts(environments);
    try (ResultSet rows = updatable(parts, ALL)) {
      rows.next();
      rows.updateInt(2, 0);
      rows.updateRow();
      Jdbc.execute(parts.connection(), "UPDATE parts SET price = 33 WHERE id = 3");
      assertThat(parts.committed()).containsExactly("1|0", "2|20", "3|33");
      assertThat(Jdbc.rows(rows)).containsExactly("2|20", "3|33");
    }
  }

  @OnBothEngines
  void onlyAHeldCursorOutlastsACommit(Environments environments) throws SQLException {
    Parts parts = parts(environments);
    Connection connection = parts.connection();
    connection.setAutoCommit(false);
    ResultSet plain = updatable(parts, ALL);
    connection.commit();
    assertThat(plain.isClosed()).isTrue();
    connection.setHoldability(ResultSet.HOLD_CURSORS_OVER_COMMIT);
    ResultSet held = updatable(parts, ALL);
    while (held.next()) {
      held.updateInt(2, held.getInt(2) + 1);
      held.updateRow();
      connection.commit();
    }
    assertThat(parts.committed()).containsExactly("1|11", "2|21", "3|31");
  }

  @OnBothEngines
  void aSavepointUndoesWritesThatWerePutOff(Environments environments) throws SQLException {
    Parts parts = parts(environments);
    Connection connection = parts.connection();
    connection.setAutoCommit(false);
    ResultSet rows = updatable(parts, ALL);
    Savepoint last = null;
    while (rows.next()) {
      last = connection.setSavepoint();
      rows.updateInt(2, 0);
      rows.updateRow();
    }
    connection.rollback(last);
    connection.commit();
    assertThat(parts.committed()).containsExactly("1|0", "2|0", "3|30");
  }

  @OnBothEngines
  void aQueryThatCannotBeUpdatedWarnsAndOpensReadOnly(Environments environments)
      throws SQLException {
    ResultSet rows = updatable(Parts.in(environments), "SELECT COUNT(*) FROM parts");
    assertThat(Jdbc.states(rows.getStatement().getWarnings())).containsExactly("01T01");
    assertThat(rows.getConcurrency()).isEqualTo(CONCUR_READ_ONLY);
    assertThat(Jdbc.rows(rows)).containsExactly("3");
  }

  @OnBothEngines
  void aResultSetScrollsIfAskedTo(Environments environments) throws SQLException {
    Statement statement =
        parts(environments)
            .connection()
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, CONCUR_READ_ONLY);
    statement.setMaxRows(2);
    ResultSet rows = statement.executeQuery(ALL);
    assertThat(rows.last()).isTrue();
    assertThat(rows.getInt(1)).isEqualTo(2);
    rows.beforeFirst();
    assertThat(Jdbc.rows(rows)).containsExactly("1|10", "2|20");
  }

  @OnBothEngines
  void anUpdateThatSetsTheKeyClosesTheResultSet(Environments environments) throws SQLException {
    Connection other = environments.connect(environments.locator(), options(environments));
    Jdbc.execute(
        other,
        "CREATE TABLE shelf (id INTEGER PRIMARY KEY, n INTEGER)",
        "INSERT INTO shelf VALUES (1, 0), (2, 0)");
    other.setAutoCommit(false);
    ResultSet rows = forUpdates(other).executeQuery("SELECT n FROM shelf");
    rows.next();

    Jdbc.execute(other, "UPDATE shelf SET id = id - 1");

    assertThat(rows.isClosed()).isTrue();
  }
}
