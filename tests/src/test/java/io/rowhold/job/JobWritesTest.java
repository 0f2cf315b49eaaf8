package io.rowhold.job;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Job;
import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes that are hard to send together give what they would give one by one. */
class JobWritesTest {
  @OnPostgres
  void rowsWithManyLinesOrADirtyValueStayInTheLoop(Environments environments) throws Exception {
    Shop shop = Shop.of(environments, 100);
    execute(
        shop.auditor(),
        "CREATE TABLE line (account INTEGER, part INTEGER, note VARCHAR(3))",
        "CREATE TABLE tax (id INTEGER GENERATED ALWAYS AS IDENTITY, account INTEGER, part INTEGER)");
    Relay relay = environments.closeLater(new Relay(shop.locator()));
    Shop.job(environments.connect(relay.locator()).unwrap(Session.class))
        .commitEvery(100)
        .run(
            (row, out) -> {
              int id = row.getInt("id");
              for (int part = 1; part <= (id == 10 ? 1 : 30); part++) {
                out.write(
                    "INSERT INTO line VALUES (:id, ?, ?)",
                    part,
                    id == 10 ? "a\0b" : id == 77 && part == 9 ? "long" : "ok");
                out.write("INSERT INTO tax (account, part) VALUES (:id, ?)", part);
              }
            });
    assertThat(shop.query("SELECT * FROM trouble ORDER BY 1"))
        .containsExactly("10|22021", "77|22001");
    assertThat(
            shop.query(
                "SELECT COUNT(*), SUM(account), SUM(part) FROM line JOIN tax USING (account, part)"))
        .containsExactly(98 * 30 + "|" + (5_050 - 87) * 30 + "|" + 98 * 465);
    assertThat(relay.roundTrips()).isLessThan(300);
  }

  @OnPostgres
  void anInsertLeavesTheLookupsOfOtherUniqueValuesAlone(Environments environments)
      throws Exception {
    Shop shop = Shop.of(environments, 400);
    execute(
        shop.auditor(),
        "CREATE TABLE seen (id INTEGER GENERATED ALWAYS AS IDENTITY PRIMARY KEY, code INTEGER UNIQUE)",
        "CREATE TABLE log (code INTEGER)");
    Relay relay = environments.closeLater(new Relay(shop.locator()));
    Job.Summary summary =
        Shop.job(environments.connect(relay.locator()).unwrap(Session.class))
            .over("SELECT id, id MOD 397 AS code FROM account")
            .commitEvery(400)
            .lookUp("seen", "SELECT id FROM seen WHERE code = :code")
            .run(
                (row, out) -> {
                  if (out.lookUpAll("seen").isEmpty()) {
                    out.write("INSERT INTO seen (code) VALUES (:code)");
                    out.write("INSERT INTO log VALUES (:code)");
                  }
                });
    assertThat(summary.skipped()).isZero();
    assertThat(shop.query("SELECT COUNT(*) FROM seen")).containsExactly("397");
    assertThat(relay.roundTrips()).isLessThan(250);
  }

  @OnPostgres
  void aLookupSeesWhatIsWrittenToAChildOrItsParent(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 60);
    execute(
        shop.auditor(),
        "NATIVE CREATE TABLE whole (id int) PARTITION BY RANGE (id)",
        "NATIVE CREATE TABLE part PARTITION OF whole DEFAULT",
        "NATIVE CREATE TABLE elder (id int)",
        "NATIVE CREATE TABLE heir () INHERITS (elder)");
    for (Map.Entry<String, String> writtenAndRead :
        Map.of("whole", "part", "part", "whole", "heir", "elder").entrySet()) {
      String insert = "INSERT INTO " + writtenAndRead.getKey();
      String read = writtenAndRead.getValue();
      execute(shop.auditor(), "DELETE FROM " + read);
      shop.session()
          .job(read)
          .over("SELECT id FROM account")
          .by("id")
          .commitEvery(60)
          .lookUp("count", "SELECT COUNT(*) AS n FROM " + read)
          .run((row, out) -> out.write(insert + " VALUES (?)", out.lookUp("count").getInt("n")));
      execute(
          shop.auditor(),
          "BEGIN DECLARE n INTEGER; FOR a AS SELECT id FROM account DO SELECT COUNT(*) INTO n FROM "
              + read
              + "; "
              + insert
              + " VALUES (n); END FOR; END");
      assertThat(shop.query("SELECT COUNT(DISTINCT id) FROM " + read))
          .as(read)
          .containsExactly("120");
    }
  }

  @OnPostgres
  void textForAnEnumOrJsonTravelsWithOtherRows(Environments environments) throws Exception {
    Shop shop = Shop.of(environments, 400);
    execute(
        shop.auditor(),
        "NATIVE CREATE TYPE stage AS ENUM ('new', 'sent')",
        "NATIVE CREATE TABLE mail (account int, stage stage, body jsonb)");
    Relay relay = environments.closeLater(new Relay(shop.locator()));
    Shop.job(environments.connect(relay.locator()).unwrap(Session.class))
        .commitEvery(200)
        .run(
            (row, out) ->
                out.write(
                    "INSERT INTO mail VALUES (:id, ?, ?)",
                    row.getInt("id") == 300 ? "lost" : "new",
                    "{\"a\":1}"));
    assertThat(shop.query("SELECT * FROM trouble")).containsExactly("300|22018");
    assertThat(shop.query("SELECT stage, body, COUNT(*) FROM mail GROUP BY 1, 2"))
        .containsExactly("new|{\"a\": 1}|399");
    assertThat(relay.roundTrips()).isLessThan(250);
  }

  @OnBothEngines
  void aColumnThatIsNullKeepsItsType(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 20);
    for (int rows : new int[] {2, 20}) {
      shop.session()
          .job("nulls by " + rows)
          .over("SELECT id, NULLIF(seats, seats) AS extra FROM account")
          .by("id")
          .commitEvery(rows)
          .run(
              (row, out) ->
                  out.write(
                      "MERGE INTO account USING (SELECT :id AS id, :extra AS extra) v ON account.id = v.id WHEN MATCHED THEN UPDATE SET billed = COALESCE(billed + v.extra, billed + 1)"));
    }
    assertThat(shop.query("SELECT DISTINCT billed FROM account")).containsExactly("2");
  }

  @OnBothEngines
  void aCallGivesNothingToTheNextRowAndKeepsItsError(Environments environments)
      throws SQLException {
    Shop shop = Shop.of(environments, 20);
    execute(
        shop.auditor(),
        "CREATE PROCEDURE bump (IN a INTEGER, INOUT n INTEGER, OUT note VARCHAR(9)) BEGIN SET n = COALESCE(n, 0) + 1; SET note = 'done'; UPDATE account SET billed = n WHERE id = a; END",
        "CREATE PROCEDURE vet (IN a INTEGER) BEGIN IF a = 15 THEN SIGNAL SQLSTATE '21T01' SET MESSAGE_TEXT = 'no contract'; END IF; END");
    shop.session()
        .job("bump")
        .over("SELECT id FROM account")
        .by("id")
        .commitEvery(20)
        .run((row, out) -> out.write("CALL bump(:id, ?, NULL)", (Object) null));
    assertThat(shop.query("SELECT DISTINCT billed FROM account")).containsExactly("1");
    assertThat(
            assertFails(
                    "21T01",
                    () ->
                        shop.session()
                            .job("vet")
                            .over("SELECT id FROM account")
                            .by("id")
                            .commitEvery(20)
                            .run((row, out) -> out.write("CALL vet(:id)")))
                .getMessage())
        .contains("id = 15", "no contract");
  }

  @OnPostgres
  void aRowThatTheCommitRefusesFailsAlone(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 40);
    execute(
        shop.auditor(),
        "NATIVE CREATE TABLE link (account int REFERENCES account DEFERRABLE INITIALLY DEFERRED)");
    String link = "INSERT INTO link VALUES (?)";
    List<Integer> bodies = new ArrayList<>();
    Job.Body body =
        (row, out) -> {
          int id = row.getInt("id");
          bodies.add(id);
          out.write("INSERT INTO bill (account, net) VALUES (:id, 1)");
          out.write(link, id == 7 || id == 8 || id == 40 ? -1 : id);
        };
    assertThat(
            assertFails("23503", () -> shop.job().skipLimit(0).commitEvery(16).run(body))
                .getMessage())
        .contains("id = 7");
    assertThat(
            assertFails(
                    "23503",
                    () ->
                        shop.job()
                            .commitEvery(16)
                            .onError((row, error, out) -> out.write(link, -1))
                            .run(body))
                .getMessage())
        .contains("id = 7", "handler");

    bodies.clear();
    assertThat(shop.job().commitEvery(16).run(body))
        .hasToString("bills: 37 of 40 rows done, 3 skipped");
    assertThat(bodies).hasSize(34).doesNotHaveDuplicates();
    assertThat(shop.query("SELECT * FROM trouble ORDER BY 1"))
        .containsExactly("7|23503", "8|23503", "40|23503");
    assertThat(shop.query("SELECT COUNT(DISTINCT account), MAX(num) FROM bill"))
        .containsExactly("37|37");
  }
}
