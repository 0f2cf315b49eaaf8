package io.rowhold.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Row;
import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;

/** A query reads all its tables as of one moment, however deep in it they lie. */
class OneMomentTest {
  private static final int COMMITS = 300;

  /** Each gives the number of debits, and the number of credits. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT (SELECT COUNT(*) FROM debit), (SELECT COUNT(*) FROM credit)",
          "SELECT COUNT(id + 1), (SELECT COUNT(*) FROM credit) FROM debit",
          "SELECT d.n, c.n FROM debits d, credits c",
          "SELECT debits, credits FROM totals",
          "SELECT d, c FROM (SELECT (SELECT COUNT(*) FROM debit) AS d, (SELECT COUNT(*) FROM credit) AS c) counts",
          "SELECT d.n, c.n FROM (SELECT n FROM (SELECT COUNT(*) AS n FROM debit) x) d, (SELECT n FROM (SELECT COUNT(*) AS n FROM credit) y) c",
          "SELECT MIN(n), MAX(n) FROM (SELECT n FROM (SELECT COUNT(*) AS n FROM debit) d UNION ALL SELECT n FROM (SELECT COUNT(*) AS n FROM credit) c) counts",
          "WITH RECURSIVE counts (d, c) AS (SELECT debits, credits FROM totals UNION ALL SELECT d, c FROM counts WHERE d < 0) SELECT d, c FROM counts",
          "WITH counts AS (SELECT debits, credits FROM totals) SELECT debits, credits FROM counts",
          "SELECT d, c FROM (VALUES ((SELECT COUNT(*) FROM debit), (SELECT COUNT(*) FROM credit))) counts (d, c)");

  @OnBothEngines
  void aQuerySeesItsOwnTransactionsChangesAndTheirUndoing(Environments environments)
      throws SQLException {
    try (Session session = open(define(environments))) {
      expectEachToCount(session, 0);
      book(session, 1);
      expectEachToCount(session, 1);
      session.execute("SAVEPOINT s");
      book(session, 2);
      expectEachToCount(session, 2);
      session.execute("ROLLBACK TO SAVEPOINT s");
      expectEachToCount(session, 1);
      session.rollback();
      expectEachToCount(session, 0);
    }
  }

  @OnBothEngines
  void aWriteSeesItsOwnTransactionsChanges(Environments environments) throws SQLException {
    try (Session session = open(define(environments))) {
      for (int i = 0; i < 3; i++) {
        session.execute("INSERT INTO debit SELECT debits + 1 FROM totals");
      }
      assertThat(session.query("SELECT id FROM debit ORDER BY id")).hasToString("[(1), (2), (3)]");
    }
  }

  @OnBothEngines
  void aSubqueryInTheRowLimitIsReadEachTime(Environments environments) throws SQLException {
    try (Session session = open(define(environments))) {
      session.execute("INSERT INTO debit VALUES (1), (2), (3)");
      session.commit();
      for (int id = 1; id <= 3; id++) {
        session.execute("INSERT INTO credit VALUES (?)", id);
        session.commit();
        assertThat(session.query("SELECT id FROM debit LIMIT (SELECT COUNT(*) FROM credit)"))
            .hasSize(id);
      }
    }
  }

  @OnBothEngines
  void aQuerySeesAllOfAnotherTransactionOrNone(Environments environments) throws Exception {
    String locator = define(environments);
    FutureTask<Integer> booking = new FutureTask<>(() -> bookAndCommit(locator));
    try (Session session = open(locator)) {
      new Thread(booking).start();
      while (!booking.isDone()) {
        session.execute("BEGIN WORK RC");
        for (String query : QUERIES) {
          List<Long> counts = counts(session, query);
          assertThat(counts.get(0)).as(query).isEqualTo(counts.get(1));
        }
        assertThat(session.query("CHECK COUNTER credit_no")).isEmpty();
        session.commit();
      }
      expectEachToCount(session, booking.get());
    } finally {
      booking.get();
    }
  }

  private static int bookAndCommit(String locator) throws SQLException {
    try (Session session = open(locator)) {
      for (int id = 1; id <= COMMITS; id++) {
        book(session, id);
        session.commit();
      }
    }
    return COMMITS;
  }

  private static void book(Session session, int id) throws SQLException {
    session.execute("INSERT INTO debit VALUES (?)", id);
    session.execute("INSERT INTO credit VALUES (NEXT VALUE FOR credit_no)");
  }

  private static void expectEachToCount(Session session, long rows) throws SQLException {
    for (String query : QUERIES) {
      assertThat(counts(session, query)).as(query).containsExactly(rows, rows);
    }
  }

  private static List<Long> counts(Session session, String query) throws SQLException {
    Row row = session.query(query).get(0);
    return List.of(row.get(1, Long.class), row.get(2, Long.class));
  }

  private static String define(Environments environments) throws SQLException {
    String locator = environments.locator();
    try (Session session = open(locator)) {
      session.execute("CREATE TABLE debit (id INTEGER NOT NULL PRIMARY KEY)");
      session.execute("CREATE TABLE credit (id INTEGER NOT NULL PRIMARY KEY)");
      session.execute("CREATE COUNTER credit_no FOR credit (id)");
      session.execute("CREATE VIEW debits AS SELECT COUNT(*) AS n FROM debit");
      session.execute("CREATE VIEW credits AS SELECT COUNT(*) AS n FROM credit");
      session.execute(
          "CREATE VIEW totals AS SELECT d.n AS debits, c.n AS credits FROM debits d, credits c");
      session.commit();
    }
    return locator;
  }

  private static Session open(String locator) throws SQLException {
    Session session = Session.open();
    session.connect(locator);
    return session;
  }
}
