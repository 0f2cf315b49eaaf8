package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;

/** A read-modify-write pass over 100,000 rows, in every way that a program might write it. */
final class CursorSpeed implements Suite {
  private static final int ROWS = 100_000;
  private static final int ROUNDS = 7;
  private static final int SLOW_ROUNDS = 3;
  private static final String AS_FAST = "times as fast";
  private static final String THE_TIME = "times the time";

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    String database = postgres.createDatabase();
    try {
      onPostgres(
          "jdbc:rowhold:" + postgres.locator(database) + "&dialect=portable",
          "jdbc:" + postgres.locator(database),
          report);
    } finally {
      postgres.dropDatabase(database);
    }
    embedded(report);
  }

  private static void onPostgres(String rowhold, String pgjdbc, Report report) throws Exception {
    Race race = new Race();
    String setBased =
        race.enter("one set-based UPDATE", ROUNDS, pass(pgjdbc, ROWS, Passes::setBased));
    String resultSet =
        race.enter("Rowhold, updatable ResultSet", ROUNDS, pass(rowhold, ROWS, Passes::resultSet));
    String inNative =
        race.enter(
            "Rowhold, updatable ResultSet, native dialect",
            ROUNDS,
            pass(rowhold.replace("dialect=portable", "dialect=native"), ROWS, Passes::resultSet));
    String fetch =
        race.enter(
            "Rowhold, FETCH and WHERE CURRENT OF",
            ROUNDS,
            pass(rowhold, ROWS, Passes::fetchThroughRowhold));
    String loop = race.enter("Rowhold, FOR loop", ROUNDS, pass(rowhold, ROWS, Passes::forLoop));
    String plpgsql =
        race.enter("PL/pgSQL cursor loop", ROUNDS, pass(pgjdbc, ROWS, Passes::plpgsqlLoop));
    String peerResultSet =
        race.enter(
            "pgjdbc, updatable ResultSet", SLOW_ROUNDS, pass(pgjdbc, ROWS, Passes::resultSet));
    String peerFetch =
        race.enter(
            "pgjdbc, FETCH and WHERE CURRENT OF",
            SLOW_ROUNDS,
            pass(pgjdbc, ROWS, Passes::fetchFromServer));
    String tenfold =
        race.enter(
            "Rowhold, updatable ResultSet, ten times the rows",
            SLOW_ROUNDS,
            pass(rowhold, 10 * ROWS, Passes::resultSet));
    race.run(report);
    report.atLeast(
        "updatable ResultSet, against pgjdbc's", race.ratio(peerResultSet, resultSet), AS_FAST, 8);
    report.atLeast(
        "FETCH and WHERE CURRENT OF, against the same sent row by row",
        race.ratio(peerFetch, fetch),
        AS_FAST,
        12);
    report.atMost(
        "updatable ResultSet, against one set-based UPDATE",
        race.ratio(resultSet, setBased),
        THE_TIME,
        1.5);
    report.atMost("the same in the native dialect", race.ratio(inNative, setBased), THE_TIME, 1.5);
    report.atMost(
        "FETCH and WHERE CURRENT OF, against one set-based UPDATE",
        race.ratio(fetch, setBased),
        THE_TIME,
        2);
    report.atMost("FOR loop, against PL/pgSQL's", race.ratio(loop, plpgsql), THE_TIME, 1.5);
    report.atMost("ten times the rows", race.ratio(tenfold, resultSet), THE_TIME, 12);
  }

  private static void embedded(Report report) throws Exception {
    Race race = new Race();
    String own =
        race.enter(
            "Rowhold embedded, updatable ResultSet",
            ROUNDS,
            pass("jdbc:rowhold:mem:benchmark", ROWS, Passes::resultSet));
    String peer =
        race.enter(
            "H2, updatable ResultSet", ROUNDS, pass("jdbc:h2:mem:peer", ROWS, Passes::resultSet));
    race.run(report);
    report.atLeast(
        "embedded, against H2's own updatable ResultSet", race.ratio(peer, own), AS_FAST, 3);
  }

  private static Race.Trial pass(String url, int rows, Accounts.Pass pass) {
    return () -> Accounts.millis(url, rows, pass);
  }
}
