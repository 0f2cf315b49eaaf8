package io.rowhold.counter;

import io.rowhold.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;

/** Threads that store numbered rows by every method, and often give a transaction up. */
final class Drawers {
  /**
   * A table and its counter have one name. No index refuses a duplicate, so that one would show.
   */
  record Case(String name, String type, String clauses, String value, boolean gapless) {
    boolean hasScopes() {
      return clauses.contains("PER");
    }
  }

  private static final String ASSIGNED = "NULL";

  static final List<Case> CASES =
      List.of(
          new Case("by_row", "BIGINT", "PER (branch)", "NEXT VALUE FOR by_row(:b)", true),
          new Case(
              "by_parent",
              "BIGINT",
              "PER (branch) USING COLUMN branch (last_no) ASSIGN ON INSERT",
              ASSIGNED,
              true),
          new Case(
              "by_control", "BIGINT", "USING COLUMN control (last_no)", "by_control.NEXTVAL", true),
          new Case("by_max", "BIGINT", "PER (branch) USING MAX ASSIGN ON INSERT", ASSIGNED, true),
          new Case(
              "by_max_text", "VARCHAR(9)", "USING MAX FORMAT '{N:2}'", "by_max_text.NEXTVAL", true),
          new Case("at_commit", "BIGINT NOT NULL", "PER (branch) ASSIGN ON COMMIT", ASSIGNED, true),
          new Case("max_at_commit", "BIGINT", "USING MAX ASSIGN ON COMMIT", ASSIGNED, true),
          new Case("by_sequence", "BIGINT", "USING SEQUENCE CACHE 7", "by_sequence.NEXTVAL", false),
          new Case(
              "by_itself",
              "BIGINT",
              "PER (branch) USING AUTONOMOUS ASSIGN ON INSERT",
              ASSIGNED,
              false),
          new Case(
              "by_itself_cached",
              "BIGINT",
              "USING AUTONOMOUS CACHE 5",
              "by_itself_cached.NEXTVAL",
              false),
          new Case("altered", "BIGINT", "", "altered.NEXTVAL", false));

  static final int BRANCHES = 5;
  private static final Set<String> LOSSES = Set.of("08006", "08007", "2ET02");

  private static final Pattern OWN_SEQUENCE = Pattern.compile("rowhold_sequence_");

  private Drawers() {}

  /** Draws until it is killed, and says when it has begun. */
  public static void main(String[] arguments) throws Exception {
    for (long seed = Long.parseLong(arguments[1]); ; seed += 100) {
      run(arguments[0], 3, 20, seed);
      System.out.println("drawing");
    }
  }

  /** Returns how many rows are known to be committed. */
  static long run(String locator, int threads, int transactions, long seed)
      throws InterruptedException, ExecutionException {
    List<Callable<Long>> tasks = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      Random random = new Random(seed + i);
      tasks.add(() -> work(locator, transactions, random));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      long rows = 0;
      for (Future<Long> task : pool.invokeAll(tasks)) {
        rows += task.get();
      }
      return rows;
    } finally {
      pool.shutdown();
    }
  }

  /**
   * Passes a lost connection, and the one deadlock that can form: ALTER waits for the sequence that
   * an undone draw has locked, and the drawer's next draw for ALTER.
   */
  static void allow(SQLException error) throws SQLException {
    boolean overTheSequence =
        error.getSQLState().equals("40001") && OWN_SEQUENCE.matcher(error.getMessage()).find();
    if (!overTheSequence && !LOSSES.contains(error.getSQLState())) {
      throw error;
    }
  }

  private static long work(String locator, int transactions, Random random) throws SQLException {
    long committed = 0;
    for (int done = 0; done < transactions; ) {
      try (Session session = Session.open()) {
        session.connect(locator);
        while (done++ < transactions) {
          int rows = insertSome(session, random);
          int fate = random.nextInt(60);
          if (fate == 0) {
            break; // The connection ends with its transaction open.
          } else if (fate < 15) {
            session.rollback();
          } else {
            session.commit();
            committed += rows;
          }
        }
      } catch (SQLException e) {
        allow(e);
      }
    }
    return committed;
  }

  private static int insertSome(Session session, Random random) throws SQLException {
    Case chosen = CASES.get(random.nextInt(CASES.size()));
    String insert =
        ("INSERT INTO " + chosen.name() + " VALUES (:b, " + chosen.value() + ")")
            .replace(":b", Integer.toString(random.nextInt(BRANCHES)));
    int rows = 1 + random.nextInt(3);
    for (int i = 0; i < rows; i++) {
      if (random.nextInt(5) == 0) {
        session.execute("SAVEPOINT s");
        session.execute(insert);
        session.execute("ROLLBACK TO SAVEPOINT s");
      }
      session.execute(insert);
    }
    return rows;
  }
}
