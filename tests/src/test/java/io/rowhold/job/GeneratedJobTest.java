package io.rowhold.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Row;
import io.rowhold.Session;
import io.rowhold.testing.Dice;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.Trial;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A random job leaves what the same statements leave when they are run one by one. */
@Trial
class GeneratedJobTest {
  private static final long FIRST_SEED = Long.getLong("rowhold.seed", 1);
  private static final int JOBS = Integer.getInteger("rowhold.jobs", Length.of(6, 600));

  /**
   * Each job has tables of its own, and PostgreSQL's DDL slows with all that a session has used.
   */
  private static final int JOBS_PER_ENVIRONMENT = 25;

  private static final int ROWS = 60;
  private static final String LOOKUP = "SELECT units FROM stock WHERE item = ?";
  private static final List<String> TABLES = List.of("bill", "line", "stock", "trouble", "log");

  /** What the job and its twin both offer. */
  private interface Database {
    void write(String sql, Object... values) throws SQLException;

    List<Row> lookUp() throws SQLException;

    List<Row> query(String sql) throws SQLException;
  }

  @OnBothEngines
  void aJobGivesWhatItsStatementsGiveOneByOne(Environments environments) throws SQLException {
    long end = FIRST_SEED + JOBS;
    for (long first = FIRST_SEED; first < end; first += JOBS_PER_ENVIRONMENT) {
      try (Connection connection = environments.connect(environments.locator())) {
        for (long seed = first; seed < Math.min(end, first + JOBS_PER_ENVIRONMENT); seed++) {
          compare(connection.unwrap(Session.class), seed);
        }
      }
    }
  }

  private static void compare(Session session, long seed) throws SQLException {
    Dice dice = new Dice(seed);
    List<Integer> kinds =
        IntStream.range(0, dice.between(1, 4)).mapToObj(i -> dice.between(0, 11)).toList();
    List<String> asJob = asJob(session, seed, kinds, dice.of(List.of(17, 100)));
    assertThat(asJob)
        .as("seed %d, kinds %s", seed, kinds)
        .isEqualTo(oneByOne(session, seed, kinds));
  }

  private static List<String> asJob(
      Session session, long seed, List<Integer> kinds, int rowsPerCommit) throws SQLException {
    setUp(session, "job" + seed);
    List<String> errors = new ArrayList<>();
    session
        .job("random")
        .over("SELECT id, id MOD 45 AS item FROM source")
        .by("id")
        .commitEvery(rowsPerCommit)
        .lookUp("stock", LOOKUP.replace("?", ":item"))
        .onError((row, error, out) -> errors.add(row.getInt("id") + " " + error.getSQLState()))
        .run(
            (row, out) ->
                body(
                    seed,
                    kinds,
                    row.getInt("id"),
                    new Database() {
                      @Override
                      public void write(String sql, Object... values) throws SQLException {
                        out.write(sql, values);
                      }

                      @Override
                      public List<Row> lookUp() throws SQLException {
                        return out.lookUpAll("stock");
                      }

                      @Override
                      public List<Row> query(String sql) throws SQLException {
                        return out.query(sql);
                      }
                    }));
    return outcome(session, errors);
  }

  private static List<String> oneByOne(Session session, long seed, List<Integer> kinds)
      throws SQLException {
    setUp(session, "twin" + seed);
    List<String> errors = new ArrayList<>();
    for (int id = 1; id <= ROWS; id++) {
      int item = id % 45;
      session.execute("BEGIN WORK");
      try {
        body(
            seed,
            kinds,
            id,
            new Database() {
              @Override
              public void write(String sql, Object... values) throws SQLException {
                session.execute(sql, values);
              }

              @Override
              public List<Row> lookUp() throws SQLException {
                return session.query(LOOKUP, item);
              }

              @Override
              public List<Row> query(String sql) throws SQLException {
                return session.query(sql);
              }
            });
        session.execute("COMMIT");
      } catch (SQLException e) {
        errors.add(id + " " + e.getSQLState());
        session.execute("ROLLBACK");
      }
    }
    return outcome(session, errors);
  }

  private static void body(long seed, List<Integer> kinds, int id, Database out)
      throws SQLException {
    Dice dice = new Dice(seed * 1_000 + id);
    for (int kind : kinds) {
      Object amount =
          dice.percent(4)
              ? null
              : dice.percent(5)
                  ? (Object) 7
                  : BigDecimal.valueOf(dice.between(-50, 2_000), dice.between(0, 3));
      switch (dice.percent(10) ? -1 : kind) {
        case 0, 1 ->
            out.write(
                "INSERT INTO bill (id, net, due) VALUES (?, ?, ?)",
                dice.percent(3) ? id - 1 : id,
                amount,
                dice.percent(50) ? LocalDate.of(2031, 1, id % 28 + 1) : null);
        case 2 -> {
          for (int line = dice.percent(3) ? 55 : dice.between(0, 4); line > 0; line--) {
            out.write(
                "INSERT INTO line VALUES (?, ?, ?)", id, line, "x".repeat(dice.percent(2) ? 9 : 2));
          }
        }
        case 3 ->
            out.write(
                "UPDATE stock SET units = units - ? WHERE item = ?", amount, dice.between(0, 50));
        case 4 -> out.write("UPDATE stock SET units = ? / 3 WHERE item = ?", amount, id % 45);
        case 5 -> out.write("DELETE FROM stock WHERE item = ?", (long) dice.between(0, 90));
        case 6 ->
            out.write(
                "INSERT INTO stock VALUES (?, ?) ON CONFLICT (item) DO UPDATE SET units = stock.units + 1",
                dice.between(30, 50),
                amount);
        case 7, 8 -> out.write("INSERT INTO log VALUES (?, ?)", id, out.lookUp().toString());
        case 9 ->
            out.write(
                "INSERT INTO log VALUES (?, ?)",
                id,
                dice.percent(5) ? out.query("SELECT COUNT(*) FROM bill").toString() : "");
        case 10 -> out.write("CALL note(?, ?)", id, amount);
        case 11 ->
            out.write("UPDATE stock SET item = item + 5 WHERE units > ? AND item = 39", amount);
        default -> {}
      }
    }
  }

  private static void setUp(Session session, String schema) throws SQLException {
    for (String sql :
        List.of(
            "CREATE TABLE " + schema + ".source (id INTEGER PRIMARY KEY)",
            "DATABASE " + schema,
            "CREATE TABLE bill (id INTEGER PRIMARY KEY, num INTEGER, net DECIMAL(5,2) NOT NULL CHECK (net > 0), due DATE)",
            "CREATE TABLE line (bill INTEGER REFERENCES bill (id), place INTEGER, note VARCHAR(8), PRIMARY KEY (bill, place))",
            "CREATE TABLE stock (item INTEGER PRIMARY KEY, units DECIMAL(12,6) CHECK (units > -900))",
            "CREATE TABLE trouble (id INTEGER, amount DECIMAL(6,1))",
            "CREATE TABLE log (id INTEGER, seen VARCHAR(40))",
            "CREATE COUNTER bills FOR bill (num) ASSIGN ON INSERT",
            "CREATE PROCEDURE note (IN n INTEGER, IN v DECIMAL(6,1)) BEGIN IF v < 0 THEN SIGNAL SQLSTATE 'U0001'; END IF; INSERT INTO trouble VALUES (n, v); END",
            "INSERT INTO source WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < "
                + ROWS
                + ") SELECT i FROM n",
            "INSERT INTO stock SELECT id, 100 FROM source WHERE id < 40")) {
      session.execute(sql);
    }
  }

  private static List<String> outcome(Session session, List<String> errors) throws SQLException {
    List<String> outcome = new ArrayList<>(errors);
    for (String table : TABLES) {
      session.query("SELECT * FROM " + table).stream()
          .map(row -> table + row)
          .sorted()
          .forEach(outcome::add);
    }
    return outcome;
  }
}
