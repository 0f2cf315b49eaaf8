package io.rowhold.jdbc;

import static io.rowhold.jdbc.AccountTable.ALL;
import static io.rowhold.jdbc.AccountTable.DIALECTS;
import static io.rowhold.jdbc.AccountTable.raise;
import static io.rowhold.jdbc.AccountTable.updatable;
import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A cursor stands behind a result set of pgjdbc's only for as long as nobody can tell. */
class NativeCursorChoiceTest {
  private static final String ITEMS =
      """
      CREATE TABLE item (id int PRIMARY KEY, f float8, r real, c char(4), x text, t timestamp, b bytea);
      INSERT INTO item VALUES (1, 3.5, 0.1, 'a', 'a%', '2031-01-31 10:00:00.5', 'a'),
        (2, 1, 2.5, 'a b', 'ab', '2031-02-28', '')""";

  @OnPostgres
  void aQueryFindsTheRowsThatItFindsThroughTheDriver(Environments environments)
      throws SQLException {
    AccountTable bank = new AccountTable(environments, 0);
    bank.run(ITEMS);
    Connection plain = bank.server().plain(bank.locator());
    plain.setAutoCommit(false);
    Connection rowhold = bank.transaction("native");
    for (Connection each : List.of(plain, rowhold)) {
      execute(each, "SET standard_conforming_strings = off");
    }
    for (String condition :
        List.of(
            "CAST(f AS integer) = 4",
            "CAST(t AS varchar(30)) LIKE '%00.5'",
            "round(r) = 2",
            "char_length(c) = 1",
            "c || 'x' = 'ax'",
            "position(' ' IN c) = 2",
            "t > TIMESTAMP '2031-01-31 12:00:00+05:00'",
            "t + INTERVAL '1' MONTH > TIMESTAMP '2031-02-28 00:00:00'",
            "x LIKE 'a\\%'",
            "(SELECT sum(r) FROM item) > 2.6",
            "id IN (SELECT id FROM item WHERE substr(c, 2, 1) = ' ')")) {
      String query = "SELECT id FROM item WHERE " + condition + " ORDER BY id";
      assertThat(rows(updatable(rowhold, query)))
          .as(condition)
          .isEqualTo(rows(updatable(plain, query)));
    }
    execute(rowhold, "SET bytea_output = escape");
    assertThat(rows(updatable(rowhold, "SELECT id, b FROM item WHERE id = 1")))
        .containsExactly("1|a");

    updatable(
        rowhold,
        """
        SELECT id FROM item WHERE upper(x) LIKE 'A%' AND id + 1 BETWEEN 0 AND 9 AND t < now() + INTERVAL '99 years'
          AND EXISTS (SELECT 1 FROM item other WHERE other.f >= item.f) ORDER BY c LIMIT 5""");
    assertThat(rows(rowhold, "SHOW CURSORS")).hasSize(1);
  }

  @OnPostgres
  void aResultSetOutlastsWhatWouldCloseItsCursor(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 40);
    Connection connection = bank.transaction("native");
    for (String statement :
        List.of(
            "UPDATE account SET id = 20, balance = balance WHERE id = 20",
            "UPDATE account SET id = id + 1000 WHERE id < 10",
            "INSERT INTO account VALUES (3, 0) ON CONFLICT (id) DO UPDATE SET id = excluded.id",
            "ALTER TABLE account ADD note text")) {
      ResultSet accounts = updatable(connection, ALL);
      raise(accounts, 19);
      accounts.next();
      accounts.updateInt("balance", 101);
      execute(connection, statement);
      accounts.updateRow();
      assertThat(accounts.getRow()).isEqualTo(20);
      assertThat(raise(accounts, 99)).as(statement).isEqualTo(20);
      assertThat(accounts.isAfterLast()).isTrue();
      assertThat(rows(connection, "SELECT DISTINCT balance FROM account")).containsExactly("101");
      connection.rollback();
    }
  }

  @OnPostgres
  void theRestIsReadWithNoLockAndNoFurtherThanAsked(Environments environments) throws SQLException {
    AccountTable bank = new AccountTable(environments, 40);
    Connection connection = bank.transaction("native");
    Statement query =
        connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
    query.setMaxRows(30);
    ResultSet accounts = query.executeQuery(ALL + " LIMIT 35");
    accounts.next();
    execute(connection, "SET ROLE pg_monitor");
    bank.run("SELECT FROM account WHERE id > 1 FOR UPDATE NOWAIT");
    assertThat(rows(accounts)).hasSize(29);
  }

  @OnPostgres
  void aCommitOutlastsTheTableOfAnOpenCursor(Environments environments) throws SQLException {
    for (String dialect : DIALECTS) {
      for (String statement : List.of("DROP TABLE account", "ALTER TABLE account RENAME TO old")) {
        AccountTable bank = new AccountTable(environments, 3);
        Connection connection = bank.transaction(dialect);
        connection.setHoldability(ResultSet.HOLD_CURSORS_OVER_COMMIT);
        ResultSet accounts = updatable(connection, "SELECT balance FROM account");
        raise(accounts, 1);
        execute(connection, statement);
        connection.commit();
        assertThat(bank.ask("SELECT to_regclass('account') IS NULL")).isEqualTo("t");
        assertFails("24501", accounts::next);
      }
    }
  }
}
