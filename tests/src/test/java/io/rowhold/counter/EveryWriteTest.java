package io.rowhold.counter;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.TestEngine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Mixes every way to write a row with every method, and with conflicts, failures and rollbacks.
 * Each stored row must have a number of its own, and a gapless series must have them all.
 */
class EveryWriteTest {
  private static final List<String> GAPLESS = List.of("ROW", "COLUMN branch (last_no)", "MAX");
  private static final List<String> WITH_GAPS =
      List.of("SEQUENCE", "SEQUENCE CACHE 5", "AUTONOMOUS CACHE 3", "PROCEDURE next_no");
  private static final List<String> BRANCHES = List.of("N", "n", "N ", "S", "s");
  private static final int TRANSACTIONS = 5;
  private static final int STEPS = 9;
  private static final int LOOP_TURNS = 36;

  private static final String INSERT = "INSERT INTO doc (id, branch, issued, num) ";

  private final long seed = Long.getLong("rowhold.seed", System.nanoTime());
  private final Random random = new Random(seed);
  private final List<String> history = new ArrayList<>();
  private Set<Integer> stored = new TreeSet<>();
  private int lastId;
  private Connection portable;
  private @Nullable Connection other;
  private String method = "";
  private String assign = "";
  private boolean scoped;
  private boolean dated;
  private boolean formatted;

  @OnBothEngines
  void withAssignOnInsert(Environments environments) throws SQLException {
    withEachMethod(environments, "ASSIGN ON INSERT");
  }

  @OnBothEngines
  void withAssignOnCommit(Environments environments) throws SQLException {
    withEachMethod(environments, "ASSIGN ON COMMIT");
  }

  @OnBothEngines
  void withDraftsAndSeals(Environments environments) throws SQLException {
    withEachMethod(
        environments,
        "ASSIGN ON " + pick(List.of("INSERT", "COMMIT")) + " WHEN (amount < 9) SEALED (id)");
  }

  @OnBothEngines
  void withDrawsOfTheProgram(Environments environments) throws SQLException {
    withEachMethod(environments, "");
  }

  private void withEachMethod(Environments environments, String clause) throws SQLException {
    System.out.println("Every write: -Drowhold.seed=" + seed);
    assign = clause;
    String locator = environments.locator();
    boolean onServer = environments.engine() == TestEngine.POSTGRESQL;
    for (String each : Stream.concat(GAPLESS.stream(), WITH_GAPS.stream()).toList()) {
      method = each;
      if ((needsRowhold() && assign.endsWith("COMMIT"))
          || (!GAPLESS.contains(method) && hasDrafts())) {
        continue;
      }
      String loops = onServer ? pick(List.of("interpreter", "routine", "blocks")) : "interpreter";
      try (Connection own = environments.connect(locator, Map.of("loops", loops));
          Connection plain =
              onServer && !needsRowhold() && !assign.isEmpty()
                  ? DriverManager.getConnection("jdbc:" + locator)
                  : null) {
        portable = own;
        other = plain;
        play(onServer);
      } catch (SQLException | AssertionError e) {
        throw new AssertionError(
            "Seed " + seed + ", loops=" + loops + ", after:\n" + String.join(";\n", history), e);
      }
    }
  }

  private void play(boolean onServer) throws SQLException {
    define(onServer);
    for (int transaction = 0; transaction < TRANSACTIONS; transaction++) {
      Connection writer = other != null && random.nextInt(3) == 0 ? other : portable;
      Set<Integer> committed = new TreeSet<>(stored);
      writer.setAutoCommit(false);
      for (int step = 0; step < STEPS; step++) {
        step(writer, onServer);
      }
      if (random.nextInt(4) == 0) {
        history.add("ROLLBACK");
        writer.rollback();
        stored = committed;
      } else {
        history.add("COMMIT");
        writer.commit();
      }
      writer.setAutoCommit(true);
      assertWhole();
    }
    run(
        portable,
        "DROP COUNTER n",
        "DROP TABLE doc",
        "DROP TABLE branch",
        "DROP PROCEDURE next_no",
        "DROP SEQUENCE ruled");
  }

  private void define(boolean onServer) throws SQLException {
    history.clear();
    stored.clear();
    scoped = !method.startsWith("SEQUENCE");
    dated = method.equals("ROW") || method.equals("MAX") || method.startsWith("AUTONOMOUS");
    formatted = random.nextBoolean();
    String format = "FORMAT '" + (dated ? "{YYYY}" : "D") + "-{N}'";
    run(
        portable,
        "CREATE TABLE branch (code VARCHAR(4) NOT CASESPECIFIC NOT NULL PRIMARY KEY, last_no INTEGER)",
        "INSERT INTO branch (code) VALUES ('n'), ('S')",
        "CREATE TABLE doc (id INTEGER NOT NULL PRIMARY KEY, branch VARCHAR(4) NOT CASESPECIFIC, issued DATE, amount INTEGER DEFAULT 1 CHECK (amount > 0), num "
            + (formatted ? "VARCHAR(12))" : "INTEGER)"),
        "CREATE SEQUENCE ruled",
        "CREATE PROCEDURE next_no (IN code VARCHAR(4), OUT num BIGINT) BEGIN SET num = NEXT VALUE FOR ruled; END",
        String.join(
            " ",
            "CREATE COUNTER n FOR doc (num)",
            scoped ? "PER (branch)" : "",
            "USING",
            method,
            formatted ? format : "",
            dated ? "RESET YEARLY BY issued" : "",
            assign));
    if (onServer && !assign.isEmpty() && random.nextBoolean()) {
      run(
          portable,
          "CREATE OR REPLACE FUNCTION sift() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN IF NEW.id < 0 THEN RETURN NULL; END IF; RETURN NEW; END'",
          "CREATE TRIGGER sift BEFORE INSERT ON doc FOR EACH ROW EXECUTE FUNCTION sift()",
          INSERT + "VALUES " + row(-1));
    }
  }

  private void step(Connection writer, boolean onServer) throws SQLException {
    boolean merges = !assign.isEmpty() && !(onServer && needsRowhold());
    switch (random.nextInt(writer.equals(portable) ? 11 : 8)) {
      case 0 -> run(writer, INSERT + "VALUES " + row(newId()) + ", " + row(newId()));
      case 1 ->
          run(
              writer,
              INSERT
                  + "VALUES "
                  + row(oldId())
                  + ", "
                  + row(newId())
                  + ", "
                  + row(oldId())
                  + " ON CONFLICT DO NOTHING");
      case 2 ->
          run(
              writer,
              INSERT
                  + "VALUES "
                  + row(oldId())
                  + ", "
                  + row(newId())
                  + " ON CONFLICT (id) DO UPDATE SET amount = 2"
                  + (assign.isEmpty() ? "" : ", num = excluded.num"));
      case 3 ->
          run(
              writer,
              INSERT
                  + "SELECT k, 'n', DATE '2030-03-03', "
                  + number("'n'")
                  + " FROM (SELECT "
                  + newId()
                  + " AS k UNION ALL SELECT "
                  + newId()
                  + ") s");
      case 4 -> {
        if (merges) {
          run(
              writer,
              "MERGE INTO doc USING (SELECT "
                  + oldId()
                  + " AS k UNION ALL SELECT "
                  + newId()
                  + ") s ON doc.id = s.k WHEN MATCHED THEN UPDATE SET amount = 3 WHEN NOT MATCHED THEN INSERT (id, branch, issued) VALUES (s.k, 's', DATE '2031-01-01')");
        }
      }
      case 5 -> undoneStep(writer, onServer);
      case 6 -> failingInsert(writer);
      case 7 -> {
        if (onServer && merges) {
          run(
              writer,
              "DO $$ BEGIN "
                  + INSERT
                  + "VALUES "
                  + row(oldId())
                  + ", "
                  + row(newId())
                  + " ON CONFLICT DO NOTHING; END $$");
        }
      }
      case 8 -> loop();
      case 9 -> batch();
      default -> numberLater();
    }
  }

  private void undoneStep(Connection writer, boolean onServer) throws SQLException {
    Set<Integer> before = new TreeSet<>(stored);
    String savepoint = "SAVEPOINT s" + history.size();
    run(writer, savepoint);
    step(writer, onServer);
    run(writer, "ROLLBACK TO " + savepoint);
    stored = before;
  }

  private void failingInsert(Connection writer) throws SQLException {
    run(writer, "SAVEPOINT failing");
    assertFails(
        "23514",
        () ->
            run(
                writer,
                "INSERT INTO doc (id, branch, issued, amount, num) VALUES (0, 'N', DATE '2030-01-01', 0, "
                    + number("'N'")
                    + ")"));
    run(writer, "ROLLBACK TO SAVEPOINT failing");
  }

  /** Some of its turns fail. */
  private void loop() throws SQLException {
    int first = lastId;
    for (int turn = 1; turn <= LOOP_TURNS; turn++) {
      if (++lastId % 7 != 0) {
        stored.add(lastId);
      }
    }
    run(
        portable,
        """
        BEGIN
          DECLARE i INTEGER DEFAULT %d;
          DECLARE b VARCHAR(4);
          DECLARE CONTINUE HANDLER FOR SQLSTATE '23514' SET b = NULL;
          WHILE i < %d DO
            SET i = i + 1;
            SET b = CASE i MOD 3 WHEN 0 THEN 'N' WHEN 1 THEN 'n' ELSE 's' END;
            INSERT INTO doc (id, branch, issued, amount, num) VALUES (i, b, DATE '2030-12-31' + i MOD 2, i MOD 7, %s);
          END WHILE;
        END\
        """
            .formatted(first, lastId, number("b")));
  }

  private void batch() throws SQLException {
    String insert = INSERT + "VALUES (?, 'S', DATE '2031-02-02', " + number("'S'") + ")";
    history.add(insert);
    try (PreparedStatement statement = portable.prepareStatement(insert)) {
      for (int i = 0; i < 3; i++) {
        statement.setInt(1, newId());
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  /** An update posts a draft, or draws for a row that came without a number. */
  private void numberLater() throws SQLException {
    if (hasDrafts()) {
      int id = newId();
      run(
          portable,
          "INSERT INTO doc (id, branch, issued, amount) VALUES ("
              + id
              + ", 's', DATE '2030-07-07', 9), ("
              + -id
              + ", 'N', DATE '2030-07-07', 9)",
          "DELETE FROM doc WHERE id < 0",
          pick(
              List.of(
                  "UPDATE doc SET amount = 1 WHERE amount = 9",
                  "BEGIN FOR r AS c CURSOR FOR SELECT id FROM doc WHERE amount = 9 DO UPDATE doc SET amount = 1 WHERE CURRENT OF c; END FOR; END",
                  INSERT + "VALUES " + row(id) + " ON CONFLICT (id) DO UPDATE SET amount = 1")));
    } else if (assign.isEmpty()) {
      String update = "UPDATE doc SET num = " + number("'s'") + " WHERE ";
      run(
          portable,
          INSERT + "VALUES (" + newId() + ", 's', DATE '2030-07-07', NULL)",
          random.nextBoolean()
              ? update + "num IS NULL"
              : "BEGIN FOR r AS c CURSOR FOR SELECT id FROM doc WHERE num IS NULL DO "
                  + update
                  + "CURRENT OF c; END FOR; END");
    }
  }

  private void assertWhole() throws SQLException {
    Map<String, List<Long>> series = new HashMap<>();
    List<Integer> ids = new ArrayList<>();
    for (String row : rows(portable, "SELECT id, branch, issued, num FROM doc ORDER BY id")) {
      String[] fields = row.split("\\|", -1);
      String year = fields[2].substring(0, 4);
      String prefix = !formatted ? "" : dated ? year + "-" : "D-";
      assertThat(fields[3]).as(row).matches(prefix + "[1-9][0-9]*");
      ids.add(Integer.valueOf(fields[0]));
      series
          .computeIfAbsent(
              (scoped ? fields[1].toUpperCase(Locale.ROOT) : "") + (dated ? year : ""),
              unused -> new ArrayList<>())
          .add(Long.valueOf(fields[3].substring(prefix.length())));
    }
    assertThat(ids).containsExactlyElementsOf(stored);
    series.forEach(
        (name, numbers) -> {
          assertThat(numbers).as(name).doesNotHaveDuplicates();
          if (GAPLESS.contains(method)) {
            assertThat(Collections.max(numbers)).as(name).isEqualTo(numbers.size());
          }
        });
    assertThat(rows(portable, "CHECK COUNTER n")).isEmpty();
  }

  private String row(int id) {
    String branch = "'" + pick(BRANCHES) + "'";
    return "("
        + id
        + ", "
        + branch
        + ", DATE '203"
        + random.nextInt(2)
        + "-06-01', "
        + number(branch)
        + ")";
  }

  private String number(String branch) {
    if (assign.isEmpty()) {
      return "NEXT VALUE FOR n" + (scoped ? "(" + branch + ")" : "");
    }
    return formatted || method.startsWith("PROCEDURE") ? "NULL" : pick(List.of("NULL", "0"));
  }

  private int newId() {
    stored.add(++lastId);
    return lastId;
  }

  /** The id of a stored row or, while there is none, of a new one. */
  private int oldId() {
    return stored.isEmpty() ? newId() : pick(List.copyOf(stored));
  }

  private boolean hasDrafts() {
    return assign.contains("WHEN");
  }

  private boolean needsRowhold() {
    return method.startsWith("AUTONOMOUS") || method.startsWith("PROCEDURE");
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void run(Connection connection, String... statements) throws SQLException {
    for (String statement : statements) {
      history.add((connection.equals(portable) ? "" : "/* another client */ ") + statement);
      execute(connection, statement);
    }
  }
}
