package io.rowhold.jdbc;

import static io.rowhold.jdbc.AccountTable.ALL;
import static io.rowhold.jdbc.AccountTable.DIALECTS;
import static io.rowhold.jdbc.AccountTable.raise;
import static io.rowhold.jdbc.AccountTable.updatable;
import static io.rowhold.testing.Jdbc.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import java.io.StringReader;
import java.sql.Array;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PgConnection;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.jdbc.PgStatement;
import org.postgresql.largeobject.LargeObjectManager;

/** A write that was put off never trails or overwrites what the program does by another route. */
class WorkBesideCursorsTest {
  private static final String RAISED = "SELECT count(*) FROM account WHERE balance = 101";
  private static final String CHANGED =
      "SELECT id, balance FROM account WHERE balance <> 101 ORDER BY id";

  private interface Route {
    Connection from(Connection connection) throws SQLException;
  }

  @OnPostgres
  void aCursorKeepsAndSeesWhatTheTriggerOfACopyDid(Environments environments) throws Exception {
    for (String dialect : DIALECTS) {
      for (boolean early : List.of(true, false)) {
        AccountTable bank = new AccountTable(environments, 40);
        bank.run(
            """
            CREATE TABLE deposit (account integer, amount integer);
            CREATE FUNCTION book() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
              UPDATE account SET balance = balance + NEW.amount WHERE id = NEW.account; RETURN NEW;
            END $$;
            CREATE TRIGGER book AFTER INSERT ON deposit FOR EACH ROW EXECUTE FUNCTION book()""");
        Connection connection = bank.transaction(dialect);
        CopyManager copier = early ? connection.unwrap(PGConnection.class).getCopyAPI() : null;
        ResultSet rows = updatable(connection, ALL);
        raise(rows, 20);
        (early ? copier : connection.unwrap(PGConnection.class).getCopyAPI())
            .copyIn("COPY deposit FROM STDIN", new StringReader("20\t1000\n21\t2000\n"));
        raise(rows, 20);
        connection.commit();
        assertThat(bank.ask(CHANGED)).isEqualTo("20|1101 21|2101");
      }
    }
  }

  @OnPostgres
  void aCursorKeepsWhatAScrollableResultSetWrote(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 40);
    Connection connection = bank.transaction("native");
    ResultSet two =
        connection
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE)
            .executeQuery("SELECT id, balance FROM account WHERE id IN (20, 21) ORDER BY id");
    ResultSet rows = updatable(connection, ALL);
    raise(rows, 20);
    two.next();
    two.refreshRow();
    assertThat(two.getInt("balance")).isEqualTo(101);
    do {
      two.updateInt("balance", 5000);
      two.updateRow();
    } while (two.next());
    raise(rows, 20);
    connection.commit();
    assertThat(bank.ask(CHANGED)).isEqualTo("20|5000 21|5001");
  }

  @OnPostgres
  void aLaterPieceOfAQuerySeesTheCursorsWrites(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 40);
    bank.run(
        "CREATE FUNCTION raised() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN ("
            + RAISED
            + "); END'");
    Connection connection = bank.transaction("native");
    Statement inPieces = connection.createStatement();
    inPieces.setFetchSize(1);
    ResultSet counts = inPieces.executeQuery("SELECT raised() FROM generate_series(1, 2)");
    raise(updatable(connection, ALL), 20);
    assertThat(Jdbc.rows(counts)).containsExactly("0", "20");
  }

  @OnPostgres
  void aCommitByAnyRouteHoldsEveryWrite(Environments environments) throws SQLException {
    List<Route> ofBoth =
        List.of(
            own -> own.createStatement().executeQuery("SELECT 1").getStatement().getConnection(),
            own -> own.unwrap(BaseConnection.class),
            own -> own.unwrap(PgConnection.class));
    List<Route> ofNative =
        List.of(
            own -> own.getMetaData().getSchemas().getStatement().getConnection(),
            own -> behind(own.createArrayOf("int4", new Integer[0])),
            own -> behind(onlyRow(own, "SELECT ARRAY[1]").getArray(1)),
            own -> behind((Array) onlyRow(own, "SELECT ARRAY[1]").getObject(1)),
            own -> {
              CallableStatement call = own.prepareCall("{? = call string_to_array('a', ',')}");
              call.registerOutParameter(1, Types.ARRAY);
              call.execute();
              return behind(call.getArray(1));
            },
            own -> own.createStatement().unwrap(PgStatement.class).getConnection(),
            own ->
                own.getMetaData()
                    .getSchemas()
                    .unwrap(PgResultSet.class)
                    .getStatement()
                    .getConnection(),
            own -> ((BaseConnection) own).execSQLQuery("SELECT 1").getStatement().getConnection());
    AccountTable bank = new AccountTable(environments, 40);
    for (Route route : ofBoth) {
      assertCommits(bank, "native", route);
      assertCommits(bank, "portable", route);
    }
    for (Route route : ofNative) {
      assertCommits(bank, "native", route);
    }
  }

  @OnPostgres
  void aLargeObjectThatCommitsHoldsEveryWrite(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 40);
    Connection connection = bank.transaction("native");
    LargeObjectManager objects = ((PGConnection) connection).getLargeObjectAPI();
    long object = objects.createLO();
    raise(updatable(connection, ALL), 20);
    objects.open(object, /* commitOnClose= */ true).close();
    assertThat(bank.ask(RAISED)).isEqualTo("20");
  }

  @OnPostgres
  void aHeldCursorRepeatsNoRowAfterACommitThatRowholdMissed(Environments environments)
      throws SQLException {
    for (String dialect : DIALECTS) {
      Connection connection = new AccountTable(environments, 10).transaction(dialect);
      connection.setHoldability(ResultSet.HOLD_CURSORS_OVER_COMMIT);
      Connection driver = connection.unwrap(PgConnection.class);
      ResultSet rows = updatable(connection, ALL);
      raise(rows, 2);
      connection.commit();
      raise(rows, 2);
      driver.commit();
      assertFails("24501", rows::next);
    }
  }

  @OnPostgres
  void aCopyUnderAutoCommitIsCommittedThoughACursorIsOpen(Environments environments)
      throws Exception {
    for (String dialect : DIALECTS) {
      AccountTable bank = new AccountTable(environments, 2);
      Connection connection = bank.connect(dialect);
      Statement query = connection.createStatement();
      query.setCursorName("c");
      ResultSet rows = query.executeQuery(ALL + " FOR UPDATE");
      rows.next();
      CopyManager copier = connection.unwrap(PGConnection.class).getCopyAPI();
      copier.copyIn("COPY account FROM STDIN", new StringReader("3\t101\n"));
      rows.next();
      copier.copyIn("COPY account FROM STDIN", new StringReader("4\t101\n"));
      assertThat(bank.ask(RAISED)).isEqualTo("2");
    }
  }

  @OnPostgres
  void readingAnArrayCostsNoBatching(Environments environments) throws SQLException {
    Connection connection = new AccountTable(environments, 40).transaction("native");
    Array array = onlyRow(connection, "SELECT ARRAY[1, 2]").getArray(1);
    assertThat((Object[]) array.getArray()).containsExactly(1, 2);
    ResultSet rows = updatable(connection, ALL);
    raise(rows, 20);
    assertThat(Jdbc.rows(connection, "SHOW CURSORS").get(0)).doesNotContain("driver");
    assertThat(Jdbc.rows(array.getResultSet())).containsExactly("1|1", "2|2");
    assertThat(Jdbc.rows(connection, "SHOW CURSORS").get(0)).contains("driver");
  }

  private static ResultSet onlyRow(Connection connection, String query) throws SQLException {
    ResultSet row = connection.createStatement().executeQuery(query);
    row.next();
    return row;
  }

  private static Connection behind(Array array) throws SQLException {
    return array.getResultSet().getStatement().getConnection();
  }

  private static void assertCommits(AccountTable bank, String dialect, Route route)
      throws SQLException {
    bank.run("UPDATE account SET balance = 100");
    try (Connection connection = bank.transaction(dialect)) {
      Connection reached = route.from(connection);
      ResultSet rows = updatable(connection, ALL);
      raise(rows, 20);
      reached.commit();
      assertThat(bank.ask(RAISED)).isEqualTo("20");
      assertThat(Jdbc.rows(connection, RAISED)).containsExactly("20");
    }
  }

  @OnPostgres
  void releasedSavepointsAreGoneAndNeverPileUp(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 100);
    Connection connection = bank.transaction("native");
    ResultSet rows = updatable(connection, ALL);
    raise(rows, 1);
    Savepoint outer = connection.setSavepoint();
    for (int row = 2; row <= 100; row++) {
      Savepoint inner = connection.setSavepoint();
      raise(rows, 1);
      if (row % 10 == 0) {
        connection.rollback(inner);
      }
      connection.releaseSavepoint(inner);
      Jdbc.assertFails("3B000", () -> connection.rollback(inner));
      Jdbc.assertFails("3B000", () -> connection.releaseSavepoint(inner));
    }
    String depth =
        "SELECT count(*) FROM pg_locks WHERE locktype = 'transactionid' AND pid = pg_backend_pid()";
    assertThat(Integer.parseInt(Jdbc.rows(connection, depth).get(0))).isLessThan(20);
    assertThat(Jdbc.rows(connection, RAISED)).containsExactly("90");
    connection.rollback(outer);
    connection.commit();
    assertThat(bank.ask(RAISED)).isEqualTo("1");
  }
}
