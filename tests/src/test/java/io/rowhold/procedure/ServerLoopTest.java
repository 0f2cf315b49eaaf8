package io.rowhold.procedure;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import io.rowhold.testing.postgres.TestPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** What only a loop on the server could get wrong, and no transcript can show. */
class ServerLoopTest {
  private static final List<String> WAYS = List.of("interpreter", "routine", "blocks");

  /** Its turns see each other, so it is a routine, and its commits make for many calls. */
  private static final String COMMITTING =
      """
      BEGIN
        DECLARE n INTEGER;
        FOR i AS c CURSOR WITH HOLD FOR SELECT id FROM item ORDER BY id DO
          SELECT COUNT(*) INTO n FROM note;
          INSERT INTO note VALUES (n + 0 / (i.id - %d));
          IF i.id MOD 100 = 0 THEN COMMIT; END IF;
        END FOR;
      END""";

  private static final String LEFTOVERS =
      """
      SELECT proname FROM pg_proc WHERE pronamespace = pg_my_temp_schema()
      UNION ALL SELECT name FROM pg_cursors WHERE name LIKE 'rowhold%'""";

  @OnPostgres
  void aQueryTimeoutEndsALoopThatNoHandlerCanKeepGoing(Environments environments)
      throws SQLException {
    String locator = filled(environments);
    for (String way : WAYS) {
      for (String value : List.of("n", "stamps.NEXTVAL")) {
        Connection session = environments.connect(locator, Map.of("loops", way));
        session.setAutoCommit(false);
        execute(session, "INSERT INTO note VALUES (0)");
        try (Statement statement = session.createStatement()) {
          statement.setQueryTimeout(1);
          assertFails(
              "57014",
              () ->
                  statement.execute(
                      """
              BEGIN
                DECLARE n INTEGER DEFAULT 0;
                DECLARE CONTINUE HANDLER FOR SQLEXCEPTION SET n = n - 1;
                LOOP
                  SET n = n + 1;
                  INSERT INTO note VALUES (%s);
                END LOOP;
              END"""
                          .formatted(value)));
        }
        assertThat(rows(session, "SELECT MIN(id), LEAST(COUNT(*) - 1, 1) FROM note"))
            .as("%s keeps the turns that it has done", way)
            .containsExactly("0|1");
        assertThat(rows(session, "SELECT MAX(id) - MIN(id) + 1 - COUNT(*) FROM note WHERE id > 0"))
            .as("%s leaves no gap", way)
            .containsExactly("0");
        session.rollback();
        assertThat(rows(session, LEFTOVERS)).isEmpty();
      }
    }
  }

  @OnPostgres
  void aCancelEndsAWaitAndKeepsTheWorkBeforeIt(Environments environments) throws Exception {
    String locator = filled(environments);
    Connection holder = plain(environments, locator);
    Connection watcher = plain(environments, locator);
    holder.setAutoCommit(false);
    execute(holder, "UPDATE item SET qty = 1 WHERE id = 6");
    for (String way : WAYS) {
      for (String value : List.of("i.id", "stamps.NEXTVAL")) {
        Connection session = environments.connect(locator, Map.of("loops", way));
        session.setAutoCommit(false);
        try (Statement statement = session.createStatement()) {
          String block =
              """
              BEGIN
                FOR i AS SELECT id FROM item ORDER BY id DO
                  INSERT INTO note VALUES (%s);
                  UPDATE item SET qty = 2 WHERE id = i.id;
                END FOR;
              END"""
                  .formatted(value);
          FutureTask<SQLException> run =
              new FutureTask<>(() -> assertFails("57014", () -> statement.execute(block)));
          new Thread(run).start();
          awaitLongWait(watcher);
          statement.cancel();
          assertThat(run.get().getSuppressed())
              .as(way)
              .anySatisfy(note -> assertThat(note).hasMessageContaining("line 4"));
        }
        assertThat(rows(session, "SELECT COUNT(*), (SELECT SUM(qty) FROM item) FROM note"))
            .as(way)
            .containsExactly("6|10");
        session.rollback();
      }
    }
  }

  @OnPostgres
  void aLongLoopKeepsWithinTheServersStatementTimeout(Environments environments)
      throws SQLException {
    Connection session = environments.connect(filled(environments), Map.of("loops", "routine"));
    execute(
        session,
        "SET statement_timeout = '700ms'",
        "BEGIN DECLARE said VARCHAR(9); FOR i AS SELECT id FROM item DO SELECT CAST(pg_sleep(0.002) AS VARCHAR(9)) INTO said; INSERT INTO note VALUES (i.id); END FOR; END");
    assertThat(rows(session, "SELECT COUNT(*) FROM note")).containsExactly("500");
  }

  @OnPostgres
  void nothingStaysBehindHoweverALoopEnds(Environments environments) throws SQLException {
    Connection session = environments.connect(filled(environments));
    execute(session, COMMITTING.formatted(0));
    assertThat(rows(session, "SELECT pg_my_temp_schema() <> 0"))
        .as("a function was made")
        .containsExactly("true");
    assertThat(rows(session, LEFTOVERS)).isEmpty();
    assertFails("22012", () -> execute(session, COMMITTING.formatted(450)));
    assertThat(rows(session, LEFTOVERS)).isEmpty();
    session.setAutoCommit(false);
    execute(session, COMMITTING.formatted(0));
    session.rollback();
    assertThat(rows(session, LEFTOVERS)).isEmpty();
  }

  @OnPostgres
  void aRoleWithoutTempStillGetsTheServersSpeedAndNoMoreRights(Environments environments)
      throws SQLException, IOException {
    String locator = filled(environments);
    String role = TestPostgres.shared().unusedName();
    Connection owner = plain(environments, locator);
    execute(owner, "CREATE ROLE " + role + " LOGIN PASSWORD 'clerk'");
    environments.closeLater(() -> execute(owner, "DROP OWNED BY " + role, "DROP ROLE " + role));
    execute(
        owner,
        "REVOKE TEMP ON DATABASE " + owner.getCatalog() + " FROM PUBLIC",
        "GRANT SELECT ON item TO " + role,
        "GRANT SELECT, INSERT ON note TO " + role);
    Relay relay = environments.closeLater(new Relay(locator));
    Connection clerk = environments.connect(relay.locator() + "&user=" + role + "&password=clerk");
    execute(clerk, COMMITTING.formatted(0));
    assertThat(rows(clerk, "SELECT COUNT(*), MAX(id) FROM note")).containsExactly("500|499");
    assertThat(relay.roundTrips()).isLessThan(200);
    assertFails(
        "42501",
        () ->
            execute(
                clerk,
                "BEGIN FOR i AS SELECT id FROM item DO UPDATE item SET qty = 1 WHERE id = i.id; END FOR; END"));
  }

  @OnPostgres
  void aReadOnlyTransactionRunsItsLoops(Environments environments) throws SQLException {
    Connection session = environments.connect(filled(environments), Map.of("loops", "routine"));
    execute(
        session,
        "CREATE PROCEDURE add_up (OUT total INTEGER) BEGIN SET total = 0; FOR i AS SELECT id FROM item DO SELECT total + id INTO total FROM item WHERE id = i.id; END FOR; END");
    session.setAutoCommit(false);
    session.setReadOnly(true);
    assertThat(rows(session, "CALL add_up(total)")).containsExactly("125250");
  }

  /** A call that can be replayed waits for an instant, before the interpreter waits in earnest. */
  private static void awaitLongWait(Connection watcher) throws SQLException {
    String none =
        """
        SELECT 'nobody waits' WHERE NOT EXISTS (
          SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
          WHERE datname = current_database() AND waitstart < clock_timestamp() - interval '100ms')""";
    while (!rows(watcher, none).isEmpty()) {
      execute(watcher, "SELECT pg_sleep(0.01)");
    }
  }

  private static String filled(Environments environments) throws SQLException {
    String locator = environments.locator();
    execute(
        plain(environments, locator),
        "CREATE TABLE item (id int PRIMARY KEY, qty int)",
        "CREATE TABLE note (id bigint)",
        "INSERT INTO item SELECT generate_series(1, 500)");
    execute(environments.connect(locator), "CREATE COUNTER stamps USING SEQUENCE");
    return locator;
  }

  private static Connection plain(Environments environments, String locator) throws SQLException {
    return environments.closeLater(DriverManager.getConnection("jdbc:" + locator));
  }
}
