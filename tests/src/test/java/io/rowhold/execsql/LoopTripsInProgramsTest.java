package io.rowhold.execsql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;

/** A loop in embedded SQL makes one round trip for each statement but its FETCH. */
class LoopTripsInProgramsTest {
  private static final String LOOP =
      """
      EXEC SQL CREATE TABLE rate (kind INTEGER PRIMARY KEY, r INTEGER);
      EXEC SQL CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER);
      EXEC SQL CREATE TABLE history (id INTEGER REFERENCES t, r INTEGER);
      EXEC SQL INSERT INTO rate VALUES (0, 2), (1, 3);
      EXEC SQL INSERT INTO t SELECT i, 0 FROM generate_series(1, 400) AS s (i);
      EXEC SQL COMMIT WORK;
      int id = 0, r = 0, before = 0;
      try (var relay = new RELAY(db)) {
        String counted = relay.locator();
        EXEC SQL CONNECT TO :counted AS 'counted';
        EXEC SQL DECLARE c CURSOR FOR SELECT id FROM t FOR UPDATE OF n;
        EXEC SQL OPEN c;
        for (int row = 1; row <= 400; row++) {
          before = row == 101 ? relay.roundTrips() : before;
          EXEC SQL FETCH c INTO :id;
          EXEC SQL SAVEPOINT one;
          EXEC SQL SELECT r INTO :r FROM rate WHERE kind = MOD(:id, 2);
          EXEC SQL INSERT INTO history VALUES (:id, :r);
          EXEC SQL UPDATE t SET n = n + :r WHERE CURRENT OF c;
          EXEC SQL RELEASE SAVEPOINT one;
        }
        say(Math.round((relay.roundTrips() - before) / 300.0));
        EXEC SQL SELECT SUM(n) INTO :r FROM t;
        say(r);
        EXEC SQL COMMIT WORK;
        EXEC SQL DISCONNECT 'counted';
      }
      """;

  @OnPostgres
  void withALookupAnInsertASavepointAndAPositionedWrite(Environments environments)
      throws Exception {
    assertThat(Programs.run(environments, LOOP.replace("RELAY", Relay.class.getName())))
        .isEqualTo("3\n1000\n");
  }
}
