package io.rowhold.engine;

import static io.rowhold.engine.Client.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.internal.engine.Locks.TableLock;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Transactions.Savepoint;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;

class PostgresPipelineTest extends TwoClients {
  @OnPostgres
  void aStatementAndAllThatIsQueuedTakeOneRoundTrip() throws Exception {
    try (Relay relay = new Relay(locator);
        Client client = Client.connect(relay.locator(), Map.of())) {
      client.run("INSERT INTO shop.part VALUES (4, 40)");
      int before = relay.roundTrips();

      client.locks().limitWaits(Duration.ofSeconds(9));
      for (int i = 0; i < 20; i++) {
        client.transactions().release(client.transactions().savepoint());
        Savepoint statement = client.transactions().savepoint();
        client.locks().lockTable(part, TableLock.READ, false);
        assertThat(client.quantities()).hasSize(4);
        client.locks().acquireRequested();
        client.transactions().release(statement);
      }

      assertThat(relay.roundTrips() - before).isEqualTo(20);
      assertThat(client.values("SELECT statement FROM pg_prepared_statements"))
          .anyMatch(sql -> sql.toString().contains("qty"));
    }
  }

  @OnPostgres
  void aSavepointThatWasNeverSetIsNotMistakenForAnOlderOne() throws SQLException {
    Savepoint outer = first.transactions().savepoint();
    Savepoint older = first.transactions().savepoint();
    first.run("UPDATE shop.part SET qty = 11 WHERE id = 1");
    first.transactions().release(older);
    second.run("UPDATE shop.part SET qty = 21 WHERE id = 2");
    first.locks().lockTable(part, TableLock.WRITE, true);
    Savepoint inner = first.transactions().savepoint();

    assertFails(Condition.NOWAIT_REFUSED, first::quantities);
    assertFails(Condition.NOWAIT_REFUSED, () -> first.transactions().rollbackTo(inner));

    first.transactions().rollbackTo(outer);
    assertThat(first.quantities()).containsExactly(10, 20, 30);
  }

  @OnPostgres
  void aSpoiltTransactionIsNeverReportedAsCommitted() throws SQLException {
    first.run("DELETE FROM shop.part");
    assertFails(Condition.DIVISION_BY_ZERO, () -> first.run("SELECT 1 / 0"));

    assertFails(Condition.COMMIT_AFTER_ROLLBACK, first::commit);
    assertThat(first.quantities()).hasSize(3);
  }

  @OnPostgres
  void aDeferredConstraintFailsTheCommitAndEndsTheTransaction() throws SQLException {
    first.script("ALTER TABLE shop.part ADD UNIQUE (qty) INITIALLY DEFERRED");

    assertFails(Condition.DUPLICATE_KEY, () -> first.commit("UPDATE shop.part SET qty = 0"));
    assertThat(first.quantities()).containsExactly(10, 20, 30);
  }

  @OnPostgres
  void aPreparedQuerySurvivesAnothersChangeOfItsColumns() throws SQLException {
    for (String type : List.of("bigint", "numeric")) {
      boolean inSavepoint = type.equals("numeric");
      for (int run = 0; run <= 20; run++) {
        if (run == 20) {
          second.script("ALTER TABLE shop.part ALTER qty TYPE " + type);
        }
        if (inSavepoint) {
          first.run("SELECT 1");
          first.transactions().savepoint();
        }
        assertThat(first.quantities()).map(Object::toString).containsExactly("10", "20", "30");
        first.commit();
      }
    }
  }

  @OnPostgres
  void aStatementThatCannotRunInATransactionRunsOnlyAlone() throws SQLException {
    String concurrently = "CREATE INDEX CONCURRENTLY ON shop.part (qty)";
    Savepoint statement = first.transactions().savepoint();
    assertThat(first.passThrough(concurrently, row -> {}).lasting()).isTrue();
    first.run("DELETE FROM shop.part");

    assertThatThrownBy(() -> first.passThrough(concurrently, row -> {}))
        .hasMessageContaining("after COMMIT");

    first.transactions().rollbackTo(statement);
    assertThat(first.quantities()).hasSize(3);
  }

  @OnPostgres
  void aWriteInsideAFunctionIsAChange() throws SQLException {
    first.script("CREATE FUNCTION clear() RETURNS void LANGUAGE sql AS 'DELETE FROM shop.part'");
    first.run("SELECT clear()");

    assertThat(first.transactions().hasChanges()).isTrue();
  }

  @OnPostgres
  void aLongResultIsFetchedOnlyAsFarAsItIsRead() {
    RowSink refusing =
        row -> {
          throw Condition.OVER_LIMIT.error("Enough.");
        };

    assertFails(
        Condition.OVER_LIMIT,
        () -> first.passThrough("SELECT 1 / (5000 - generate_series(1, 5000))", refusing));
  }

  @OnPostgres
  void valuesThatOnlyTheServerKnowsKeepItsText() throws SQLException {
    first.script(
        "CREATE TYPE \"Mood\" AS ENUM ('ok')",
        "CREATE TABLE shop.odd (a int[], b point, c bit(3), d \"Mood\", e numeric, f date, g"
            + " timestamp)",
        "INSERT INTO shop.odd VALUES ('{1,2}', '(1,2)', '101', 'ok', 'NaN', '0044-03-15 BC',"
            + " 'infinity')");
    List<Object[]> rows = new ArrayList<>();
    for (int run = 0; run < 10; run++) {
      first.run("SELECT * FROM shop.odd", rows::add);
    }
    first.insertInto("odd").write(rows.get(9));

    assertThat(rows.stream().map(RowId::new).distinct()).hasSize(1);
    assertThat(first.values("SELECT DISTINCT CAST(odd AS text) FROM shop.odd")).hasSize(1);
  }

  @OnPostgres
  void aTimeThatTheLocalClockSkipsIsStoredAsGiven() throws SQLException {
    first.script("CREATE TABLE shop.log (at timestamp)");
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      first.insertInto("log").write(new Object[] {LocalDateTime.parse("2031-03-30T02:30")});

      assertThat(first.values("SELECT * FROM shop.log"))
          .containsExactly(LocalDateTime.parse("2031-03-30T02:30"));
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @OnPostgres
  void aBackslashInALiteralIsOneWhateverTheServersSetting() throws SQLException {
    first.script("SET standard_conforming_strings = off");

    assertThat(first.values("SELECT 'a\\'' || ''\\'")).containsExactly("a\\' || '\\");
  }
}
