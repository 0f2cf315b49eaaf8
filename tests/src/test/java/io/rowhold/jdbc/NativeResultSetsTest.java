package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static java.sql.ResultSet.CONCUR_UPDATABLE;
import static java.sql.ResultSet.TYPE_FORWARD_ONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.Jvm;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import io.rowhold.testing.postgres.Relay;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.postgresql.util.PGobject;
import org.postgresql.util.PSQLException;

/** The native dialect's result sets are pgjdbc's, also where a cursor of Rowhold's fills them. */
class NativeResultSetsTest {
  private static final String ALL = AccountTable.ALL;

  @OnPostgres
  void valuesAreDecodedByTheDriver(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 0);
    Connection connection = bank.transaction("native");
    execute(
        connection,
        "CREATE TABLE item (id int PRIMARY KEY, file oid, d numeric(4,2), f float8, a int[], j jsonb)",
        "INSERT INTO item VALUES (1, lo_from_bytea(0, 'hello'), 2.75, -7.9, '{1,2,3}', '[1]')");
    assertThat(
            AccountTable.updatable(connection, "SELECT id FROM item WHERE id < 0").isBeforeFirst())
        .isFalse();
    ResultSet row = AccountTable.updatable(connection, "SELECT * FROM item");
    assertThat(rows(connection, "SHOW CURSORS")).hasSize(2);
    assertThat(row.isBeforeFirst()).isTrue();
    row.next();
    assertThat(row.getBlob("file").getBytes(1, 5)).asString().isEqualTo("hello");
    assertThat(List.of(row.getInt("d"), row.getInt("f"))).containsExactly(2, -7);
    assertThat((Object[]) row.getArray("a").getArray()).containsExactly(1, 2, 3);
    assertThat(row.getObject("j")).isInstanceOf(PGobject.class);
    assertThat(row.isLast()).isTrue();
  }

  @OnPostgres
  void aQueryInATransactionNeedsNoKey(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 3);
    Connection connection = bank.transaction("native");
    ResultSet row =
        AccountTable.updatable(connection, "SELECT balance AS held FROM account ORDER BY id");
    row.next();
    row.updateString("held", "7");
    row.updateRow();
    row.refreshRow();
    assertThat(row.getInt("held")).isEqualTo(7);
    row.next();
    row.deleteRow();
    row.next();
    row.updateInt("held", 9);
    row.updateRow();
    assertThat(row.next()).isFalse();
    connection.commit();
    assertThat(rows(connection, "SELECT balance FROM account ORDER BY id"))
        .containsExactly("7", "9");
  }

  @OnPostgres
  void aLoopInATransactionIsBatched(Environments environments) throws Exception {
    AccountTable bank = new AccountTable(environments, 5000);
    Relay relay = environments.closeLater(new Relay(bank.locator()));
    Connection connection =
        environments.closeLater(DriverManager.getConnection("jdbc:rowhold:" + relay.locator()));
    connection.setAutoCommit(false);
    for (int pass = 0; pass < 2; pass++) {
      // Neither a result set of the metadata nor one that is left open gets in the way.
      connection.getMetaData().getSchemas().getStatement().close();
      int before = relay.roundTrips();
      assertThat(AccountTable.raise(AccountTable.updatable(connection, ALL), 9999)).isEqualTo(5000);
      assertThat(relay.roundTrips() - before).isLessThan(60);
    }
    connection.commit();
    assertThat(bank.ask("SELECT DISTINCT balance FROM account")).isEqualTo("102");
  }

  @OnPostgres
  void aRowIsLockedAndFreshWhenItIsFetched(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 3);
    ResultSet rows = AccountTable.updatable(bank.transaction("native"), ALL);
    bank.run("UPDATE account SET balance = 500 WHERE id = 1");
    rows.next();
    assertThat(rows.getInt("balance")).isEqualTo(500);
    assertFails("55P03", () -> bank.run("SELECT FROM account WHERE id = 1 FOR UPDATE NOWAIT"));
  }

  @OnPostgres
  void forUpdateLocksAllRowsAtOnce(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 3);
    AccountTable.updatable(bank.transaction("native"), ALL + " FOR UPDATE");
    assertFails("55P03", () -> bank.run("SELECT FROM account WHERE id = 3 FOR UPDATE NOWAIT"));
  }

  @OnPostgres
  void aResultSetKeepsItsPlaceThroughCommitsAndRollbacks(Environments environments)
      throws SQLException {
    AccountTable bank = new AccountTable(environments, 40);
    Connection connection = bank.transaction("native");
    Savepoint start = connection.setSavepoint();
    ResultSet rows = AccountTable.updatable(connection, ALL);
    AccountTable.raise(rows, 10);
    connection.rollback(start);
    AccountTable.raise(rows, 10);
    connection.commit();
    AccountTable.raise(rows, 10);
    connection.rollback();
    AccountTable.raise(rows, 5);
    execute(connection, "SELECT 1; COMMIT");
    assertThat(rows.getRow()).isEqualTo(35);
    assertThat(bank.ask("SELECT min(id), max(id), count(*) FROM account WHERE balance = 101"))
        .isEqualTo("11|35|15");
  }

  @OnPostgres
  void getRowFollowsAHeldCursorBack(Environments environments) throws SQLException {
    for (String dialect : AccountTable.DIALECTS) {
      Connection connection = new AccountTable(environments, 10).transaction(dialect);
      connection.setHoldability(ResultSet.HOLD_CURSORS_OVER_COMMIT);
      ResultSet rows = AccountTable.updatable(connection, ALL);
      AccountTable.raise(rows, 2);
      connection.commit();
      for (int undone : List.of(3, 99)) {
        AccountTable.raise(rows, undone);
        connection.rollback();
        assertThat(List.of(rows.getRow(), rows.getInt("id"))).containsExactly(2, 2);
      }
      rows.next();
      assertThat(List.of(rows.getRow(), rows.getInt("id"))).containsExactly(3, 3);
    }
  }

  @OnPostgres
  void aFailedWriteRunsOnceAndAbortsTheTransaction(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 3);
    bank.run(
        """
        CREATE SEQUENCE tries;
        CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS
          $$ BEGIN RAISE 'try %', nextval('tries'); END $$;
        CREATE TRIGGER refuse BEFORE UPDATE ON account FOR EACH ROW EXECUTE FUNCTION refuse()""");
    Connection connection = bank.transaction("native");
    ResultSet rows = AccountTable.updatable(connection, ALL);
    assertThat((Throwable) assertFails("P0001", () -> AccountTable.raise(rows, 1)))
        .isInstanceOf(PSQLException.class)
        .hasMessageContaining("try 1");
    assertFails("25P02", () -> execute(connection, "SELECT 1"));
    connection.rollback();
    assertThat(bank.ask("SELECT last_value FROM tries")).isEqualTo("1");
  }

  @OnPostgres
  void aRoleNeedsOnlyThePrivilegesOfWhatItDoes(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 5);
    ResultSet raised = asRoleWith(bank, "SELECT, UPDATE (balance)");
    AccountTable.raise(raised, 9);
    raised.getStatement().getConnection().commit();
    assertThat(bank.ask("SELECT DISTINCT balance FROM account")).isEqualTo("101");
    assertThat(rows(asRoleWith(bank, "SELECT (id, balance)"))).hasSize(5);
    ResultSet doomed = asRoleWith(bank, "SELECT, DELETE");
    doomed.next();
    doomed.deleteRow();
    doomed.getStatement().getConnection().commit();
    assertThat(bank.ask("SELECT min(id) FROM account")).isEqualTo("2");
    assertFails("42501", () -> AccountTable.raise(doomed, 1));
  }

  @OnPostgres
  void aLockNeitherHidesRowsNorFailsWhereAQueryWouldNot(Environments environments)
      throws SQLException {
    AccountTable bank = new AccountTable(environments, 5);
    Connection connection = bank.transaction("native");
    execute(connection, "SET TRANSACTION READ ONLY");
    assertThat(rows(AccountTable.updatable(connection, ALL))).hasSize(5);
    connection.commit();

    execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "SELECT 1");
    bank.run("UPDATE account SET balance = 0");
    assertThat(rows(AccountTable.updatable(connection, ALL))).hasSize(5).contains("5|100");
    connection.commit();

    bank.run(
        """
        ALTER TABLE account ENABLE ROW LEVEL SECURITY;
        CREATE POLICY reading ON account FOR SELECT USING (true);
        CREATE POLICY writing ON account FOR UPDATE USING (id = 1)""");
    assertThat(rows(asRoleWith(bank, "SELECT, UPDATE"))).hasSize(5);
  }

  @OnPostgres
  void errorsOfTheQueryAreTheDrivers(Environments environments) throws SQLException {
    Connection connection = new AccountTable(environments, 2).transaction("native");
    PreparedStatement query =
        connection.prepareStatement(
            "SELECT id FROM account WHERE 1 / (id - 1) = ?", TYPE_FORWARD_ONLY, CONCUR_UPDATABLE);
    assertFails("22023", query::executeQuery);
    query.setString(1, "1");
    assertFails("42883", query::executeQuery);
    assertFails("25P02", query::executeQuery);
    connection.rollback();
    query.setInt(1, 1);
    assertThat((Throwable) assertFails("22012", query::executeQuery))
        .isInstanceOf(PSQLException.class);
  }

  @OnPostgres
  void aParameterFindsTheRowsThatItFindsThroughTheDriver(Environments environments)
      throws SQLException {
    AccountTable bank = new AccountTable(environments, 0);
    bank.run(
        """
        CREATE TABLE item (id int PRIMARY KEY, d date, t timestamp, z timestamptz, n numeric, f real, c char(4));
        INSERT INTO item VALUES (1, '2031-01-31', '2031-01-31 12:00', '2031-01-31 12:00', 0.1, 0.1, 'ab')""");
    List<Object> values =
        List.of(
            Timestamp.valueOf("2031-01-31 12:00:00"),
            Date.valueOf("2031-01-31"),
            LocalDate.parse("2031-01-31"),
            LocalDateTime.parse("2031-01-31T12:00"),
            new BigDecimal("0.1"),
            new BigDecimal("1.4"),
            0.1,
            0.1f,
            1L,
            "ab",
            "ab  ");
    Connection plain = bank.server().plain(bank.locator());
    plain.setAutoCommit(false);
    Connection rowhold = bank.transaction("native");
    for (String column : List.of("id", "d", "t", "z", "n", "f", "c")) {
      for (Object value : values) {
        assertThat(found(rowhold, column, value))
            .as("%s = %s %s", column, value.getClass(), value)
            .isEqualTo(found(plain, column, value));
      }
    }
  }

  @OnPostgres
  void aCursorThatCannotBeWrittenSaysWhy(Environments environments) throws SQLException {
    Statement query = new AccountTable(environments, 2).transaction("native").createStatement();
    query.setCursorName("c");
    query.closeOnCompletion();
    ResultSet pairs = query.executeQuery("SELECT a.id FROM account a, account b FOR UPDATE");
    assertThat(Jdbc.states(query.getWarnings())).containsExactly("01T01");
    assertThat(rows(pairs)).hasSize(4);
    pairs.close();
    assertThat(query.isClosed()).isTrue();
  }

  @OnPostgres
  void aDefinitionUnderAutoCommitLeavesACursorOnItsRow(Environments environments)
      throws SQLException {
    AccountTable bank = new AccountTable(environments, 2);
    Connection connection = bank.connect("native");
    Statement query = connection.createStatement();
    query.setCursorName("c");
    query.executeQuery(ALL + " FOR UPDATE").next();
    execute(connection, "CREATE TABLE other ()", "DELETE FROM account WHERE CURRENT OF c");
    assertThat(bank.ask("SELECT id FROM account")).isEqualTo("2");
  }

  @OnPostgres
  void theServerMakesNoMoreRowsThanAreAskedFor(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 5000);
    bank.run(
        "CREATE SEQUENCE made; CREATE VIEW counted AS SELECT id, nextval('made') FROM account");
    Connection connection = bank.connect("native");
    for (int type : List.of(TYPE_FORWARD_ONLY, ResultSet.TYPE_SCROLL_INSENSITIVE)) {
      Statement limited = connection.createStatement(type, CONCUR_UPDATABLE);
      limited.setMaxRows(5);
      assertThat(rows(limited.executeQuery("SELECT * FROM counted"))).hasSize(5);
    }
    execute(connection, "BEGIN");
    Statement inPieces = connection.createStatement();
    inPieces.setFetchSize(5);
    inPieces.executeQuery("SELECT * FROM counted").next();
    assertThat(bank.ask("SELECT last_value FROM made")).isEqualTo("15");
  }

  @OnPostgres
  void rowsOfAMegabyteAreReadInASmallHeap(Environments environments) throws Exception {
    AccountTable bank = new AccountTable(environments, 0);
    bank.run(
        "CREATE TABLE document (id int PRIMARY KEY, body text);"
            + "INSERT INTO document SELECT n, repeat('x', 1000000) FROM generate_series(1, 110) n");
    Process reader =
        Jvm.running(DocumentReader.class, List.of(bank.locator()), "-Xmx96m", "-XX:+UseSerialGC")
            .redirectErrorStream(true)
            .start();
    assertThat(new String(reader.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
        .containsExactly("110", "110", "110");
  }

  /** Reads with a plain, a named and an updatable result set. */
  static final class DocumentReader {
    private DocumentReader() {}

    public static void main(String[] arguments) throws SQLException {
      try (Connection connection = DriverManager.getConnection("jdbc:rowhold:" + arguments[0])) {
        connection.setAutoCommit(false);
        Statement named = connection.createStatement();
        named.setCursorName("documents");
        Statement updatable = connection.createStatement(TYPE_FORWARD_ONLY, CONCUR_UPDATABLE);
        for (Statement query : List.of(connection.createStatement(), named, updatable)) {
          query.setFetchSize(4);
          ResultSet rows = query.executeQuery("SELECT id, body FROM document ORDER BY id");
          int count = 0;
          while (rows.next()) {
            count += rows.getString("body").length() / 1_000_000;
          }
          System.out.println(count);
        }
      }
    }
  }

  private static String found(Connection connection, String column, Object value)
      throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT id FROM item WHERE " + column + " = ?", TYPE_FORWARD_ONLY, CONCUR_UPDATABLE)) {
      query.setObject(1, value);
      return rows(query.executeQuery()).toString();
    } catch (PSQLException e) {
      return e.getSQLState();
    } finally {
      connection.rollback();
    }
  }

  private static ResultSet asRoleWith(AccountTable bank, String privileges) throws SQLException {
    Server.Role role = bank.server().role();
    bank.run("GRANT " + privileges + " ON account TO " + role);
    Connection connection = bank.connect(role.locator(), "native");
    connection.setAutoCommit(false);
    return AccountTable.updatable(connection, ALL);
  }
}
