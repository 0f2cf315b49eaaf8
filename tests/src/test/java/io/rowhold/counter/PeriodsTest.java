package io.rowhold.counter;

import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Rowhold, its loops, the triggers and the audit each print and read periods. On random dates they
 * must all agree with the calendar.
 */
class PeriodsTest {
  private static final int ROWS = 36;

  private record Case(
      String clauses,
      Function<LocalDate, Object> period,
      BiFunction<LocalDate, Integer, String> value) {}

  private final long seed = Long.getLong("rowhold.seed", System.nanoTime());
  private final Random random = new Random(seed);

  @OnBothEngines
  void everyRoutePrintsWhatTheCalendarSays(Environments environments) throws SQLException {
    System.out.println("Periods: -Drowhold.seed=" + seed);
    String locator = environments.locator();
    Connection connection = environments.connect(locator, Map.of("loops", "routine"));
    for (Case each : cases(2 + random.nextInt(11))) {
      String method = random.nextBoolean() ? "ROW" : "MAX";
      String counter =
          "CREATE COUNTER n FOR doc (code) USING "
              + method
              + " "
              + each.clauses()
              + " BY issued ASSIGN ON "
              + (random.nextBoolean() ? "INSERT" : "COMMIT")
              + " SEALED (id)";
      execute(
          connection,
          "CREATE TABLE doc (id INTEGER NOT NULL PRIMARY KEY, issued DATE, code VARCHAR(30))",
          counter);
      Map<Object, Integer> counts = new HashMap<>();
      List<String> expected = new ArrayList<>();
      for (int id = 0; id < ROWS; id++) {
        LocalDate day =
            LocalDate.of(
                    2026 + random.nextInt(2), random.nextBoolean() ? 1 : 1 + random.nextInt(12), 1)
                .plusDays(random.nextInt(9) - 4L);
        expected.add(
            each.value().apply(day, counts.merge(each.period().apply(day), 1, Integer::sum)));
        insert(connection, id, day);
      }
      String what = "seed " + seed + ": " + counter;
      assertThat(rows(connection, "SELECT code FROM doc ORDER BY id")).as(what).isEqualTo(expected);
      assertThat(rows(connection, "CHECK COUNTER n")).as(what).isEmpty();
      assertThat(rows(connection, "SHOW SERIES")).as(what).hasSize(counts.size());
      execute(connection, "DROP TABLE doc");
    }
  }

  private static void insert(Connection connection, int id, LocalDate day) throws SQLException {
    String insert = "INSERT INTO doc VALUES (" + id + ", DATE '" + day + "', %s)";
    execute(
        connection,
        switch (id % 3) {
          case 0 -> insert.formatted("NEXT VALUE FOR n");
          case 1 ->
              "MERGE INTO doc USING (SELECT "
                  + id
                  + " AS id) s ON doc.id = s.id WHEN NOT MATCHED THEN INSERT (id, issued) VALUES (s.id, DATE '"
                  + day
                  + "')";
          default ->
              "BEGIN DECLARE i INTEGER DEFAULT 0; WHILE i < 1 DO SET i = 1; "
                  + insert.formatted("NEXT VALUE FOR n")
                  + "; END WHILE; END";
        });
  }

  private static List<Case> cases(int month) {
    Function<LocalDate, Object> fiscal = day -> start(day, month);
    Function<LocalDate, Object> week =
        day ->
            day.get(IsoFields.WEEK_BASED_YEAR) * 100 + day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    Function<LocalDate, Object> quarter = day -> day.getYear() * 10 + (day.getMonthValue() + 2) / 3;
    String yearly = " RESET YEARLY FROM MONTH " + month;
    return List.of(
        new Case(
            "FORMAT '{FY}/{FYE:2}-{N}'" + yearly,
            fiscal,
            (day, n) -> start(day, month) + "/" + (start(day, month) + 1) % 100 + "-" + n),
        new Case(
            "FORMAT '{N:3}.{Q}.{FYE:2}'" + yearly,
            fiscal,
            (day, n) ->
                "%03d.%d.%d"
                    .formatted(
                        n,
                        Math.floorMod(day.getMonthValue() - month, 12) / 3 + 1,
                        (start(day, month) + 1) % 100)),
        new Case(
            "FORMAT '{YY}{MM}-{N}'" + yearly,
            fiscal,
            (day, n) -> "%d%02d-%d".formatted(day.getYear() % 100, day.getMonthValue(), n)),
        new Case(yearly, fiscal, (day, n) -> n.toString()),
        new Case(
            "FORMAT '{YY}{WW}({N})' RESET WEEKLY",
            week,
            (day, n) -> (Integer) week.apply(day) % 10_000 + "(" + n + ")"),
        new Case("RESET WEEKLY", week, (day, n) -> n.toString()),
        new Case(
            "FORMAT '{YYYY}{Q}*{N}' RESET QUARTERLY",
            quarter,
            (day, n) -> quarter.apply(day) + "*" + n),
        new Case(
            "FORMAT '{MM}/{FYE}/{N}' RESET QUARTERLY",
            quarter,
            (day, n) -> "%02d/%d/%d".formatted(day.getMonthValue(), day.getYear(), n)),
        new Case("FORMAT '{YYYY}-{MM}-{DD}-{N}' RESET NEVER", day -> 0, (day, n) -> day + "-" + n));
  }

  private static int start(LocalDate day, int firstMonth) {
    return day.getYear() - (day.getMonthValue() < firstMonth ? 1 : 0);
  }
}
