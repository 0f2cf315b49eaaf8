package io.rowhold.cursor;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Random programs remove a cursor's rows and give their keys to new rows, in every way that a
 * statement can. Each row has a serial number of its own, so a model knows which row is which.
 */
class ReusedKeysTest {
  private static final long SEED = Long.getLong("rowhold.seed", 13);
  private static final int PROGRAMS = Integer.getInteger("rowhold.programs", 16);
  private static final int ROWS = 24;

  /** A type of key, and the SQL for the key with a number. */
  private record Key(String type, IntFunction<String> literal) {}

  private static final List<Key> KEYS =
      List.of(
          new Key("INTEGER", Integer::toString),
          new Key("CHAR(8)", id -> "'k" + (100 + id) + "'"),
          new Key("DECIMAL(8,2)", id -> id + ".50"),
          new Key("DATE", id -> "DATE '" + LocalDate.of(2031, 1, 1).plusDays(id) + "'"),
          new Key("BIGINT", Integer::toString),
          new Key("VARCHAR(8)", id -> "'k" + (100 + id) + "'"),
          new Key("UUID", id -> "CAST('" + new UUID(0, id) + "' AS UUID)"),
          new Key(
              "TIMESTAMP WITH TIME ZONE",
              id -> "TIMESTAMP WITH TIME ZONE '" + (2000 + id) + "-01-01 00:00:00+02:00'"));

  @OnBothEngines
  void aNewRowIsNeverTakenForTheOneThatHadItsKey(Environments environments) throws SQLException {
    run(environments, "portable");
  }

  @OnPostgres
  void norInTheNativeDialect(Environments environments) throws SQLException {
    run(environments, "native");
  }

  private static void run(Environments environments, String dialect) throws SQLException {
    boolean postgres = environments.engine() == TestEngine.POSTGRESQL;
    Connection connection =
        environments.connect(environments.locator(), Map.of("dialect", dialect));
    execute(connection, "CREATE TABLE other (n INTEGER)");
    if (postgres) {
      execute(
          connection,
          "CREATE FUNCTION run(statement text) RETURNS void LANGUAGE plpgsql AS"
              + " $$ BEGIN EXECUTE statement; END $$");
    }
    connection.setAutoCommit(false);
    for (int i = 0; i < PROGRAMS; i++) {
      long seed = SEED + i;
      Program program =
          new Program(connection, postgres, KEYS.get(Math.floorMod(seed, KEYS.size())), seed);
      try {
        program.run();
      } catch (SQLException | AssertionError e) {
        throw new AssertionError("Seed " + seed + ":\n" + String.join(";\n", program.log), e);
      }
    }
  }

  private record Row(int serial, int writes) {}

  private static final class Program {
    private final Connection connection;
    private final boolean postgres;
    private final Key key;
    private final Random random;
    private final List<String> log = new ArrayList<>();
    private Map<Integer, Row> table = new TreeMap<>();
    private Map<Integer, Row> committed = Map.of();
    private @Nullable Map<Integer, Row> atSavepoint;
    private int serials;

    /** The rows that were listed have the serial numbers 1 to ROWS, like their keys. */
    private int position;

    private int positionAtCommit;
    private boolean onRow;
    private boolean onRowAtCommit;

    Program(Connection connection, boolean postgres, Key key, long seed) {
      this.connection = connection;
      this.postgres = postgres;
      this.key = key;
      this.random = new Random(seed);
    }

    void run() throws SQLException {
      sql(
          "CREATE TABLE t (id "
              + key.type()
              + " NOT NULL PRIMARY KEY, serial INTEGER, writes INTEGER)");
      sql("CREATE INDEX t_writes ON t (writes)");
      for (int id = 1; id <= ROWS; id++) {
        sql("INSERT INTO t VALUES " + newRow(id));
      }
      connection.commit();
      sql("DECLARE c CURSOR WITH HOLD FOR SELECT serial FROM t ORDER BY id FOR UPDATE");
      sql("OPEN c");
      commit();
      int endsPerHundred = random.nextBoolean() ? 2 : 12;
      while (position <= ROWS) {
        step(endsPerHundred);
      }
      assertThat(rows(connection, "SELECT serial, writes FROM t ORDER BY id"))
          .isEqualTo(table.values().stream().map(row -> row.serial + "|" + row.writes).toList());
      sql("CLOSE c");
      connection.commit();
      sql("DROP TABLE t");
      connection.commit();
    }

    private void step(int endsPerHundred) throws SQLException {
      if (random.nextInt(100) < endsPerHundred) {
        steerTransaction();
        return;
      }
      int id = Math.max(1, position + (random.nextBoolean() ? 0 : random.nextInt(5) - 1));
      switch (random.nextInt(10)) {
        case 0, 1 -> fetch();
        case 2, 3 -> writeCurrent();
        case 4 -> remove(id);
        case 5, 6, 7 -> insert(id);
        case 8 -> {
          table.computeIfPresent(id, (unused, row) -> new Row(row.serial, row.writes + 1));
          sql("UPDATE t SET writes = writes + 1 WHERE id = " + key.literal().apply(id));
        }
        default -> sql("INSERT INTO other VALUES (1)");
      }
    }

    private void steerTransaction() throws SQLException {
      int choice = random.nextInt(6);
      if (choice < 2) {
        commit();
      } else if (choice == 2) {
        log.add("ROLLBACK");
        connection.rollback();
        table = new TreeMap<>(committed);
        position = positionAtCommit;
        onRow = onRowAtCommit;
        atSavepoint = null;
      } else if (atSavepoint == null) {
        sql("SAVEPOINT s");
        atSavepoint = Map.copyOf(table);
      } else {
        sql("ROLLBACK TO SAVEPOINT s");
        table = new TreeMap<>(atSavepoint);
      }
    }

    private void commit() throws SQLException {
      log.add("COMMIT");
      connection.commit();
      committed = Map.copyOf(table);
      positionAtCommit = position;
      onRowAtCommit = onRow;
      atSavepoint = null;
    }

    private void fetch() throws SQLException {
      do {
        position++;
      } while (position <= ROWS && !isListedRowThere());
      onRow = position <= ROWS;
      log.add("FETCH c");
      assertThat(rows(connection, "FETCH c")).isEqualTo(onRow ? List.of("" + position) : List.of());
    }

    private void writeCurrent() throws SQLException {
      if (!onRow) {
        return;
      }
      boolean deletes = random.nextInt(6) == 0;
      boolean there = isListedRowThere();
      try {
        assertThat(
                sql(
                    (deletes ? "DELETE FROM t" : "UPDATE t SET writes = writes + 1")
                        + " WHERE CURRENT OF c"))
            .isEqualTo(there ? 1 : 0);
      } catch (SQLException e) {
        // Once its lock has been freed, the row is checked for changes, and the write may be
        // refused.
        assertThat(e.getSQLState()).isEqualTo("24T01");
        return;
      }
      onRow = !deletes;
      if (there) {
        table.computeIfPresent(
            position, (unused, row) -> deletes ? null : new Row(row.serial, row.writes + 1));
      }
    }

    private void remove(int id) throws SQLException {
      String match = "t.id = " + key.literal().apply(id);
      String delete = "DELETE FROM t WHERE " + match;
      table.remove(id);
      switch (random.nextInt(postgres ? 5 : 2)) {
        case 0 -> sql(delete);
        case 1 ->
            sql("MERGE INTO t USING (SELECT 1 AS n) s ON " + match + " WHEN MATCHED THEN DELETE");
        case 2 -> sql("WITH gone AS (" + delete + " RETURNING id) SELECT count(*) FROM gone");
        case 3 -> inFunction(delete);
        default -> {
          // The row leaves its key by an update, and only then is deleted.
          String elsewhere = key.literal().apply(500);
          inFunction("UPDATE t SET id = " + elsewhere + " WHERE " + match);
          insert(id);
          sql("DELETE FROM t WHERE id = " + elsewhere);
        }
      }
    }

    private void insert(int id) throws SQLException {
      if (table.containsKey(id)) {
        return;
      }
      String row = newRow(id);
      switch (random.nextInt(postgres ? 4 : 2)) {
        case 0 -> sql("INSERT INTO t VALUES " + row);
        case 1 ->
            sql(
                "MERGE INTO t USING (SELECT 1 AS n) s ON t.id = "
                    + key.literal().apply(id)
                    + " WHEN NOT MATCHED THEN INSERT VALUES "
                    + row);
        case 2 -> sql("WITH added AS (INSERT INTO t VALUES " + row + " RETURNING id) SELECT 1");
        default -> sql("DO $$ BEGIN INSERT INTO t VALUES " + row + "; END $$");
      }
    }

    private String newRow(int id) {
      table.put(id, new Row(++serials, 0));
      return "(" + key.literal().apply(id) + ", " + serials + ", 0)";
    }

    private void inFunction(String statement) throws SQLException {
      sql("SELECT run('" + statement.replace("'", "''") + "')");
    }

    private boolean isListedRowThere() {
      Row row = table.get(position);
      return row != null && row.serial == position;
    }

    private int sql(String text) throws SQLException {
      log.add(text);
      try (Statement statement = connection.createStatement()) {
        statement.execute(text);
        return statement.getUpdateCount();
      }
    }
  }
}
