package io.rowhold.watching;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.observe.LoopProgress;
import io.rowhold.internal.support.observe.RunWatch;
import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.postgres.Relay;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

class ProfileTest {
  private static final String SCRIPT =
      """
      CREATE TABLE items (id INTEGER PRIMARY KEY, price INTEGER);
      CREATE TABLE bills (id INTEGER PRIMARY KEY, price INTEGER);
      INSERT INTO items WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 200) SELECT n, n FROM r;
      CREATE PROCEDURE bill (IN item INTEGER) BEGIN
        DECLARE due INTEGER;
        SELECT price INTO due FROM items WHERE id = item;
        IF due > 50 THEN INSERT INTO bills VALUES (item, due); END IF;
      END;
      BEGIN
        DECLARE i INTEGER DEFAULT 0;
        FOR r AS SELECT id FROM items DO
          CALL bill(r.id);
        END FOR;
        WHILE i < 30 DO
          SET i = i + 1; DELETE FROM bills WHERE id = 100 + i;
        END WHILE;
      END;
      COMMIT;
      """;

  @OnBothEngines
  void eachLineHasItsRunsAndRows(Environments environments) throws Exception {
    List<List<String>> profile = profile(environments.locator(), "interpreter");
    assertThat(profile)
        .map(row -> String.join(" ", row.subList(0, 4)))
        .containsSubsequence(
            "<stdin>:11 interpreter 201 200",
            "<stdin>:12 interpreter 200 0",
            "<stdin>:15 interpreter 30 30",
            "bill:3 interpreter 200 200",
            "bill:4 interpreter 200 150");
    assertThat(profile)
        .filteredOn(row -> row.get(0).equals("bill:3"))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(Long.parseLong(row.get(4)))
                  .isBetween(environments.engine() == TestEngine.POSTGRESQL ? 200L : 0L, 420L);
              assertThat(row.get(7)).startsWith("SELECT price INTO due");
            });
  }

  @OnPostgres
  void loopsOnTheServerShowTheirTurnsAndAllRoundTripsAreCounted(Environments environments)
      throws Exception {
    Relay relay = environments.closeLater(new Relay(environments.locator()));
    List<List<String>> blocks = profile(relay.locator(), "blocks");
    assertThat(rows(blocks, "<stdin>:11", "blocks") + rows(blocks, "<stdin>:11", "routine"))
        .isEqualTo(200);
    assertThat(rows(blocks, "bill:4", "blocks")).isEqualTo(150);
    // The rest are those of connecting.
    assertThat(Integer.parseInt(blocks.get(blocks.size() - 1).get(4)))
        .isBetween(relay.roundTrips() - 12, relay.roundTrips());

    Relay plain = environments.closeLater(new Relay(environments.locator()));
    List<List<String>> steps = profile(plain.locator(), "interpreter");
    assertThat(Integer.parseInt(steps.get(steps.size() - 1).get(4)))
        .isBetween(plain.roundTrips() - 12, plain.roundTrips());

    List<List<String>> routine = profile(environments.locator(), "routine");
    assertThat(rows(routine, "<stdin>:11", "routine")).isEqualTo(200);
    assertThat(rows(routine, "<stdin>:14", "routine")).isEqualTo(30);
  }

  @OnBothEngines
  void aListenerHearsHowFarEachLoopIs(Environments environments) throws Exception {
    SessionRuntime session =
        environments.closeLater(
            new SessionRuntime(SessionOptions.DEFAULTS.withLoops(LoopWay.ROUTINE)));
    session.connect(environments.locator(), null, new Properties(), false);
    List<List<LoopProgress>> heard = new ArrayList<>();
    session
        .runWatch()
        .tell(
            new RunWatch.LoopListener() {
              @Override
              public boolean isDue() {
                return true;
              }

              @Override
              public void show(List<LoopProgress> loops) {
                heard.add(loops);
              }
            });
    for (ParsedStatement statement : SessionRuntime.parse(SCRIPT)) {
      session.execute(Request.of(statement, Arguments.NONE, warning -> {}));
    }

    assertThat(heard).filteredOn(List::isEmpty).hasSize(2);
    List<LoopProgress> loops = heard.stream().flatMap(List::stream).toList();
    assertThat(loops)
        .filteredOn(loop -> loop.line() == 11)
        .allMatch(loop -> loop.done() + loop.left() == 200)
        .map(LoopProgress::done)
        .isSorted()
        .hasSizeGreaterThan(2)
        .doesNotHaveDuplicates();
    assertThat(loops)
        .filteredOn(loop -> loop.line() == 14)
        .isNotEmpty()
        .allMatch(loop -> loop.left() < 0 && loop.done() <= 30);
  }

  private static long rows(List<List<String>> profile, String line, String way) {
    return profile.stream()
        .filter(row -> row.get(0).equals(line) && row.get(1).equals(way))
        .mapToLong(row -> Long.parseLong(row.get(3)))
        .sum();
  }

  private static List<List<String>> profile(String locator, String loops) {
    CommandRun run =
        CommandRun.rowholdReading(
            SCRIPT, "run", "--profile", "--loops", loops, "--connect", locator, "-");
    assertThat(run.succeeded()).isEmpty();
    return run.err()
        .lines()
        .filter(line -> line.contains("|"))
        .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
        .toList();
  }
}
