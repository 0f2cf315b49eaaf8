package io.rowhold.job;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Job;
import io.rowhold.Session;
import io.rowhold.testing.Environments;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Accounts to bill, each once and with a gapless number. Every tenth has no seats, and fails. */
record Shop(Environments environments, String locator, Connection auditor) {
  static final String BILL = "INSERT INTO bill (account, net) VALUES (:id, :seats)";
  static final Job.Body BILLING =
      (row, out) -> {
        out.write("UPDATE account SET billed = billed + 1 WHERE id = :id");
        out.write(BILL);
      };

  static Shop of(Environments environments, int accounts) throws SQLException {
    return of(environments, environments.locator(), accounts);
  }

  static Shop of(Environments environments, String locator, int accounts) throws SQLException {
    Connection auditor = environments.connect(locator);
    execute(
        auditor,
        "CREATE TABLE account (id INTEGER PRIMARY KEY, seats INTEGER NOT NULL, billed INTEGER NOT NULL)",
        "CREATE TABLE bill (account INTEGER NOT NULL, num INTEGER UNIQUE, net DECIMAL(8,2) CHECK (net > 0))",
        "CREATE TABLE trouble (account INTEGER, state CHAR(5))",
        "CREATE COUNTER bills FOR bill (num) ASSIGN ON INSERT",
        "INSERT INTO account WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < "
            + accounts
            + ") SELECT i, i MOD 10, 0 FROM n");
    return new Shop(environments, locator, auditor);
  }

  static Job job(Session session) {
    return session
        .job("bills")
        .over("SELECT id, seats FROM account")
        .by("id")
        .onError(
            (row, error, out) ->
                out.write("INSERT INTO trouble VALUES (:id, ?)", error.getSQLState()));
  }

  Job job() throws SQLException {
    return job(session());
  }

  Session session() throws SQLException {
    Session session = environments.closeLater(Session.open());
    session.connect(locator);
    return session;
  }

  List<String> query(String sql) throws SQLException {
    return rows(auditor, sql);
  }

  List<String> runs() throws SQLException {
    return query("SHOW JOBS").stream()
        .map(row -> row.split("\\|", -1))
        .map(run -> String.join("|", run[1], run[4], run[5], run[7]))
        .toList();
  }

  /** Asserts that the first accounts have each had one turn, and the others none. */
  void assertBilledUpTo(int accounts) throws SQLException {
    int bills = accounts - accounts / 10;
    assertThat(query("SELECT COUNT(*), COUNT(DISTINCT account), COALESCE(MAX(num), 0) FROM bill"))
        .containsExactly(bills + "|" + bills + "|" + bills);
    assertThat(query("SELECT COUNT(*), COUNT(DISTINCT account) FROM trouble WHERE state = '23514'"))
        .containsExactly(accounts / 10 + "|" + accounts / 10);
    assertThat(
            query(
                "SELECT id FROM account WHERE billed <> CASE WHEN id <= "
                    + accounts
                    + " AND seats > 0 THEN 1 ELSE 0 END"))
        .isEmpty();
    assertThat(query("CHECK COUNTER bills")).isEmpty();
  }
}
