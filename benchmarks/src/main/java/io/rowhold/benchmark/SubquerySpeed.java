package io.rowhold.benchmark;

import static java.util.Objects.requireNonNull;

import io.rowhold.Session;
import io.rowhold.testing.postgres.TestPostgres;
import java.sql.SQLException;

/** On the embedded engine, a subquery on a table that the transaction has changed. */
final class SubquerySpeed implements Suite {
  private static final int ROWS = 20_000;
  private static final int ROUNDS = 21;
  private static final String ABOVE_AVERAGE =
      "SELECT COUNT(*) FROM reading WHERE amount > (SELECT AVG(amount) FROM reading)";

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    try (Session session = Session.open()) {
      session.connect("mem:subqueries");
      session.execute("CREATE TABLE reading (id INTEGER NOT NULL PRIMARY KEY, amount INTEGER)");
      for (int id = 1; id <= ROWS; id++) {
        session.execute("INSERT INTO reading VALUES (?, ?)", id, id);
      }
      session.commit();
      Race race = new Race();
      String before = race.enter("before any change", ROUNDS, () -> millis(session));
      String after =
          race.enter(
              "after one UPDATE",
              ROUNDS,
              () -> {
                session.execute("UPDATE reading SET amount = 1 WHERE id = 1");
                return millis(session);
              });
      race.warmUp(5);
      race.run(report);
      report.atMost(
          "after a change, against before", race.ratio(after, before), "times the time", 2);
    }
  }

  private static double millis(Session session) throws SQLException {
    long start = System.nanoTime();
    long count = requireNonNull(session.query(ABOVE_AVERAGE).get(0).get(1, Long.class));
    double millis = (System.nanoTime() - start) / 1e6;
    session.rollback();
    if (count != ROWS / 2) {
      throw new IllegalStateException(count + " rows are above the average.");
    }
    return millis;
  }
}
