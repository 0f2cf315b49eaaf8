package io.rowhold.job;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Job;
import io.rowhold.Row;
import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.TestEngine;
import io.rowhold.testing.postgres.Relay;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What happens to each row of a job. */
class JobRowsTest {
  @OnBothEngines
  void aFailingRowIsUndoneAloneAndGetsItsOwnError(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 300);
    execute(
        shop.auditor(),
        "CREATE TABLE seen (id INTEGER PRIMARY KEY, note VARCHAR(3) NOT NULL)",
        "INSERT INTO seen VALUES (252, 'old')");
    List<String> errors = new ArrayList<>();
    List<Integer> bodies = new ArrayList<>();
    Job.Summary summary =
        shop.job()
            .over("SELECT id, seats FROM account WHERE seats > 0 OR id = 20")
            .commitEvery(200)
            .onError(
                (row, error, out) ->
                    errors.add(
                        row.getInt("id") + " " + error.getSQLState() + " " + error.getMessage()))
            .run(
                (row, out) -> {
                  int id = row.getInt("id");
                  bodies.add(id);
                  out.write(Shop.BILL);
                  out.write(
                      "INSERT INTO seen VALUES (:id, ?)",
                      id == 31 ? null : id == 42 ? "long" : "ok");
                  if (id == 53) {
                    throw new IllegalStateException("no tariff");
                  }
                  out.writeOne("UPDATE account SET billed = 1 WHERE id = ?", id == 264 ? -1 : id);
                });

    assertThat(errors)
        .satisfiesExactly(
            error -> assertThat(error).startsWith("20 23514").containsIgnoringCase("net"),
            error -> assertThat(error).startsWith("31 23502").containsIgnoringCase("note"),
            error -> assertThat(error).startsWith("42 22001"),
            error -> assertThat(error).startsWith("53 38000").contains("no tariff"),
            error -> assertThat(error).startsWith("252 23505").contains("252"),
            error -> assertThat(error).startsWith("264 21T01").contains("UPDATE account"));
    assertThat(bodies).hasSize(271).isSorted().doesNotHaveDuplicates();
    assertThat(summary).hasToString("bills: 265 of 271 rows done, 6 skipped");
    assertThat(shop.query("SELECT COUNT(*), MAX(num) FROM bill")).containsExactly("265|265");
    assertThat(
            shop.query(
                "SELECT COUNT(*) FROM bill a JOIN bill b ON b.num = a.num + 1 AND b.account < a.account"))
        .containsExactly("0");
    assertThat(shop.query("SELECT COUNT(*) FROM seen")).containsExactly("266");
  }

  @OnBothEngines
  void aJobEndsAtTheRowThatIsOneTooMany(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 200);
    SQLException unhandled =
        assertFails(
            "23514",
            () ->
                shop.session()
                    .job("bills")
                    .over("SELECT id, seats FROM account")
                    .by("id")
                    .commitEvery(4)
                    .run(Shop.BILLING));
    assertThat(unhandled.getMessage()).contains("'bills'", "id = 10", "onError");
    shop.assertBilledUpTo(8);

    assertThat(
            assertFails("54T02", () -> shop.job().commitEvery(100).skipLimit(3).run(Shop.BILLING))
                .getMessage())
        .contains("id = 40");
    shop.assertBilledUpTo(36);
    assertFails("54T02", () -> shop.job().commitEvery(100).skipLimit(3).run(Shop.BILLING));
    assertThat(
            assertFails(
                    "22001",
                    () ->
                        shop.job()
                            .commitEvery(100)
                            .onError(
                                (row, error, out) ->
                                    out.write("INSERT INTO trouble VALUES (:id, 'far too long')"))
                            .run(Shop.BILLING))
                .getMessage())
        .contains("handler");

    assertThat(shop.job().commitEvery(100).run(Shop.BILLING).taken()).isEqualTo(164);
    shop.assertBilledUpTo(200);
    assertThat(shop.runs())
        .containsExactly(
            "failed|8|0|0", "failed|25|3|0", "failed|0|0|0", "failed|0|0|0", "finished|147|17|0");
  }

  @OnBothEngines
  void anErrorThatWouldMeetEveryRowSkipsNone(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 100);
    assertFails(
        "42000",
        () ->
            shop.job()
                .commitEvery(100)
                .run((row, out) -> out.write("INSERT INTO missing VALUES (:id)")));
    assertFails(
        "42703",
        () ->
            shop.job()
                .commitEvery(100)
                .run((row, out) -> out.write("INSERT INTO bill (account) VALUES (:idd)")));
    assertFails("42T09", () -> shop.job().commitEvery(100).run((row, out) -> out.write("COMMIT")));
    assertFails(
        "42000",
        () ->
            shop.job()
                .commitEvery(100)
                .run(
                    (row, out) -> {
                      Shop.BILLING.run(row, out);
                      assertFails("42000", () -> out.query("SELECT 1 FROM missing"));
                    }));
    shop.assertBilledUpTo(0);
  }

  @OnBothEngines
  void lookupsAndQueriesSeeTheJobsOwnWrites(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 60);
    execute(
        shop.auditor(),
        "CREATE TABLE stock (item INTEGER PRIMARY KEY, units INTEGER NOT NULL)",
        "INSERT INTO stock VALUES (1, 100), (2, 100)");
    List<String> seen = new ArrayList<>();
    shop.job()
        .over("SELECT id, seats, id MOD 4 AS item FROM account")
        .commitEvery(25)
        .lookUp("stock", "SELECT units FROM stock WHERE item = :item")
        .lookUp("all", "SELECT SUM(units) AS units FROM stock")
        .run(
            (row, out) -> {
              List<Row> stock = out.lookUpAll("stock");
              if (stock.isEmpty()) {
                out.write("INSERT INTO stock VALUES (:item, 0)");
              } else {
                out.write(
                    "UPDATE stock SET units = ? WHERE item = :item",
                    stock.get(0).getInt("units") + 1);
              }
              if (row.getInt("id") % 20 == 0) {
                seen.add(
                    out.lookUp("all")
                        + " "
                        + out.query("SELECT units FROM stock WHERE item = :item"));
              }
            });
    assertThat(seen).containsExactly("(218) [(4)]", "(238) [(9)]", "(258) [(14)]");
  }

  @OnPostgres
  void aLookupSeesWhatATriggerHasWritten(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 30);
    execute(
        shop.auditor(),
        "CREATE TABLE total (id INTEGER PRIMARY KEY, bills INTEGER)",
        "INSERT INTO total VALUES (1, 0)",
        "NATIVE CREATE FUNCTION count_bill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN UPDATE total SET bills = bills + 1; RETURN NEW; END'",
        "NATIVE CREATE TRIGGER count_bill AFTER INSERT ON bill FOR EACH ROW EXECUTE FUNCTION count_bill()");
    List<Integer> seen = new ArrayList<>();
    shop.job()
        .commitEvery(100)
        .lookUp("total", "SELECT bills FROM total WHERE id = 1")
        .run(
            (row, out) -> {
              seen.add(out.lookUp("total").getInt("bills"));
              Shop.BILLING.run(row, out);
            });
    assertThat(seen).startsWith(0, 1, 2).endsWith(26, 27);
  }

  @OnBothEngines
  void theBodyMayUseTheConnectionButNotCommit(Environments environments) throws SQLException {
    for (String dialect :
        environments.engine() == TestEngine.POSTGRESQL
            ? List.of("native", "portable")
            : List.of("portable")) {
      Shop shop = Shop.of(environments, 30);
      Connection connection = environments.connect(shop.locator(), Map.of("dialect", dialect));
      Session session = connection.unwrap(Session.class);
      assertFails(
          "2D000",
          () ->
              Shop.job(session)
                  .commitEvery(10)
                  .run(
                      (row, out) -> {
                        Shop.BILLING.run(row, out);
                        execute(connection, "COMMIT");
                      }));
      assertFails(
          "40T05",
          () ->
              Shop.job(session)
                  .commitEvery(10)
                  .run(
                      (row, out) -> {
                        execute(connection, "ROLLBACK");
                        Shop.BILLING.run(row, out);
                      }));
      Shop.job(session)
          .commitEvery(10)
          .run(
              (row, out) -> {
                out.write("UPDATE account SET billed = 7 WHERE id = :id");
                execute(
                    connection,
                    "UPDATE account SET billed = billed - 6 WHERE id = " + row.getInt("id"));
                if (row.getInt("id") == 20) {
                  execute(connection, "INSERT INTO bill (account, net) VALUES (20, 0)");
                }
                out.write(Shop.BILL);
              });
      shop.assertBilledUpTo(30);
      assertThat(connection.getAutoCommit()).isTrue();
    }
  }

  @OnPostgres
  void writesAndLookupsTravelInBlocks(Environments environments) throws Exception {
    Shop shop = Shop.of(environments, 3_000);
    execute(
        shop.auditor(),
        "CREATE TABLE line (id INTEGER GENERATED ALWAYS AS IDENTITY, num INTEGER, part INTEGER, amount DECIMAL(9,2))");
    Relay relay = environments.closeLater(new Relay(shop.locator()));
    Session session = environments.connect(relay.locator()).unwrap(Session.class);
    Shop.job(session)
        .commitEvery(1_000)
        .lookUp("own", "SELECT billed FROM account WHERE id = :id")
        .run(
            (row, out) -> {
              out.write(
                  "UPDATE account SET billed = ? WHERE id = :id",
                  out.lookUp("own").getInt("billed") + 1);
              out.write(Shop.BILL);
            });
    session
        .job("lines")
        .over("SELECT num FROM bill")
        .by("num")
        .commitEvery(1_000)
        .run(
            (row, out) -> {
              for (int part = 0; part < row.getInt("num") % 4; part++) {
                out.write(
                    "INSERT INTO line (num, part, amount) VALUES (:num, ?, ?)",
                    part,
                    BigDecimal.valueOf(125, part));
              }
            });
    shop.assertBilledUpTo(3_000);
    assertThat(shop.query("SELECT COUNT(*), SUM(amount) FROM line"))
        .containsExactly("4050|270843.75");
    assertThat(relay.roundTrips()).isLessThan(600);
  }

  @OnBothEngines
  void aQueryForUpdateGivesRowsAsTheyAreAtTheirBlock(Environments environments)
      throws SQLException {
    Shop shop = Shop.of(environments, 9);
    List<String> seen = new ArrayList<>();
    Shop.job(environments.connect(shop.locator()).unwrap(Session.class))
        .over("SELECT a.id, seats FROM account a WHERE seats > ? ORDER BY a.id FOR UPDATE", 0)
        .commitEvery(3)
        .run(
            (row, out) -> {
              seen.add(row.getInt("id") + ":" + row.getInt("seats"));
              if (row.getInt("id") == 1) {
                execute(
                    shop.auditor(),
                    "UPDATE account SET seats = CASE WHEN id = 8 THEN 80 ELSE 0 END WHERE id BETWEEN 4 AND 8");
                assertFails(
                    "40T03",
                    () -> shop.query("SELECT id FROM account WHERE id = 3 FOR UPDATE NOWAIT"));
              }
            });
    assertThat(seen).containsExactly("1:1", "2:2", "3:3", "8:80", "9:9");
  }

  @OnBothEngines
  void aKeyThatCouldLoseRowsIsRefused(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 20);
    execute(
        shop.auditor(),
        "CREATE TABLE person (name VARCHAR(9) NOT CASESPECIFIC)",
        "INSERT INTO person VALUES ('al'), ('AL'), ('bo')");
    assertFails("23505", () -> shop.job().by("seats").run(Shop.BILLING));
    assertFails(
        "23505", () -> shop.job().over("SELECT name FROM person").by("name").run(Shop.BILLING));
    assertFails(
        "23502",
        () -> shop.job().over("SELECT NULLIF(id, 7) AS id FROM account").run(Shop.BILLING));
    assertFails("42703", () -> shop.job().by("idd").run(Shop.BILLING));
    assertFails(
        "42T09",
        () -> shop.job().over("SELECT id, seats FROM account ORDER BY seats").run(Shop.BILLING));
    assertFails(
        "42T09",
        () ->
            shop.job()
                .over("SELECT id, seats FROM account FOR UPDATE SKIP LOCKED")
                .run(Shop.BILLING));
    shop.assertBilledUpTo(0);
  }
}
