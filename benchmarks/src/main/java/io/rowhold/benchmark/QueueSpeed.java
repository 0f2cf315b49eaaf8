package io.rowhold.benchmark;

import io.rowhold.testing.postgres.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A queue under load, beside the usual SKIP LOCKED; and how soon a waiting consumer wakes. */
final class QueueSpeed implements Suite {
  private static final int WORKERS = 4;
  private static final int ROWS_EACH = 3_000;

  private static final int ROUNDS = 5;
  private static final int WAKINGS = 21;
  private static final String CONSUME = "SELECT AND CONSUME TOP 1 id FROM job";
  private static final String BY_HAND =
      "DELETE FROM plain_job WHERE ctid = (SELECT ctid FROM plain_job ORDER BY queued LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id";

  /** They last for all rounds, as a pool's do. */
  private final List<Connection> opened = new ArrayList<>();

  @Override
  public void run(TestPostgres postgres, Report report) throws Exception {
    String database = postgres.createDatabase();
    String plain = "jdbc:" + postgres.locator(database);
    String rowhold = "jdbc:rowhold:" + postgres.locator(database) + "&dialect=portable";
    try {
      try (Connection connection = DriverManager.getConnection(rowhold)) {
        Accounts.execute(
            connection,
            "CREATE TABLE job, QUEUE (queued TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6), id INTEGER)",
            "CREATE TABLE plain_job (queued TIMESTAMP NOT NULL DEFAULT clock_timestamp(), id INTEGER)",
            "CREATE INDEX ON plain_job (queued)");
      }
      List<Connection> ours = connect(rowhold);
      List<Connection> theirs = connect(plain);
      Race race = new Race();
      String own =
          race.enter(
              "Rowhold, 4 producers and 4 consumers", ROUNDS, () -> load(ours, "job", CONSUME));
      String peer =
          race.enter("SKIP LOCKED by hand", ROUNDS, () -> load(theirs, "plain_job", BY_HAND));
      WarmUp.untilQuiet(() -> race.warmUp(1));
      race.run(report);
      report.atLeast(
          "a queue, against SKIP LOCKED by hand", race.ratio(peer, own), "times its rate", 0.9);
      report.atMost(
          "waking after a commit through Rowhold", wakingMillis(rowhold, rowhold), "ms", 100);
      report.atMost(
          "waking after another client's commit", wakingMillis(rowhold, plain), "ms", 100);
    } finally {
      for (Connection connection : opened) {
        connection.close();
      }
      postgres.dropDatabase(database);
    }
  }

  private List<Connection> connect(String url) throws SQLException {
    int first = opened.size();
    for (int i = 0; i < 2 * WORKERS; i++) {
      opened.add(DriverManager.getConnection(url));
      opened.get(first + i).setAutoCommit(false);
    }
    return List.copyOf(opened.subList(first, opened.size()));
  }

  /** Each insert and each consume is a transaction. */
  private static double load(List<Connection> connections, String table, String take)
      throws Exception {
    Accounts.execute(connections.get(0), "TRUNCATE " + table);
    connections.get(0).commit();
    ExecutorService threads = Executors.newFixedThreadPool(2 * WORKERS);
    try {
      Set<Integer> delivered = ConcurrentHashMap.newKeySet();
      List<Callable<Boolean>> workers = new ArrayList<>();
      for (int i = 0; i < 2 * WORKERS; i++) {
        Connection connection = connections.get(i);
        int first = i * ROWS_EACH;
        workers.add(
            i < WORKERS
                ? () -> produce(connection, table, first)
                : () -> consume(connection, take, delivered));
      }
      long start = System.nanoTime();
      for (Future<Boolean> worker : threads.invokeAll(workers)) {
        worker.get();
      }
      if (delivered.size() != WORKERS * ROWS_EACH) {
        throw new IllegalStateException("A row of " + table + " was delivered twice.");
      }
      return (System.nanoTime() - start) / 1e6;
    } finally {
      threads.shutdownNow();
    }
  }

  private static boolean produce(Connection connection, String table, int first)
      throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + table + " (id) VALUES (?)")) {
      for (int id = first; id < first + ROWS_EACH; id++) {
        insert.setInt(1, id);
        insert.executeUpdate();
        connection.commit();
      }
    }
    return true;
  }

  private static boolean consume(Connection connection, String take, Set<Integer> delivered)
      throws Exception {
    try (PreparedStatement next = connection.prepareStatement(take)) {
      for (int taken = 0; taken < ROWS_EACH; ) {
        try (ResultSet row = next.executeQuery()) {
          if (row.next()) {
            delivered.add(row.getInt(1));
            taken++;
          } else {
            Thread.sleep(1);
          }
        }
        connection.commit();
      }
    }
    return true;
  }

  /** The median time from the start of an insert that commits by itself to the consumer's row. */
  private static double wakingMillis(String consumerUrl, String producerUrl) throws Exception {
    double[] millis = new double[WAKINGS];
    try (Connection consumer = DriverManager.getConnection(consumerUrl);
        Connection producer = DriverManager.getConnection(producerUrl)) {
      for (int i = 0; i < WAKINGS; i++) {
        FutureTask<Long> woken =
            new FutureTask<>(
                () -> {
                  Accounts.execute(consumer, CONSUME);
                  return System.nanoTime();
                });
        new Thread(woken).start();
        Thread.sleep(130);
        long start = System.nanoTime();
        Accounts.execute(producer, "INSERT INTO job (id) VALUES (0)");
        millis[i] = (woken.get() - start) / 1e6;
      }
    }
    Arrays.sort(millis);
    return millis[WAKINGS / 2];
  }
}
