package io.rowhold.job;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Job;
import io.rowhold.Session;
import io.rowhold.testing.CommandRun;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Server;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Commits, restarts, and what a job's name stands for. */
class JobPlaceTest {
  @OnBothEngines
  void aStoppedJobGoesOnFromItsPlace(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 120);
    List<Long> progress = new ArrayList<>();
    Job job =
        shop.job()
            .commitEvery(50)
            .onProgress(summary -> progress.add(summary.done() + summary.skipped()));
    Job.Summary first =
        job.run(
            (row, out) -> {
              Shop.BILLING.run(row, out);
              if (row.getInt("id") == 73) {
                job.stop();
              }
            });
    assertThat(first).hasToString("bills: 66 of 120 rows done, 7 skipped, not finished");
    shop.assertBilledUpTo(73);
    assertThat(shop.runs()).containsExactly("stopped|66|7|47");

    assertFails(
        "55T04",
        () -> shop.job().over("SELECT id, seats FROM account WHERE id > ?", 0).run(Shop.BILLING));
    assertFails("55T04", () -> shop.job().by("id", "seats").acceptChangedQuery().run(Shop.BILLING));
    assertThat(
            job.over("SELECT * FROM account WHERE billed = 0")
                .acceptChangedQuery()
                .run(Shop.BILLING)
                .finished())
        .isTrue();
    shop.assertBilledUpTo(120);
    assertThat(progress).containsExactly(50L, 73L, 100L, 120L);

    assertFails("55T03", () -> job.run(Shop.BILLING));
    execute(shop.auditor(), "DROP JOB 'bills'", "DROP JOB IF EXISTS 'bills'");
    assertFails("42000", () -> execute(shop.auditor(), "DROP JOB 'bills'"));
    assertThat(shop.runs()).isEmpty();
    assertThat(job.run(Shop.BILLING).taken()).isEqualTo(12);
  }

  @OnBothEngines
  void keysOfAnyTypeKeepTheirPlace(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 1);
    execute(
        shop.auditor(),
        "CREATE TABLE event (\"Kind\" CHAR(6), happened TIMESTAMP(6), amount DECIMAL(6,2), due DATE)",
        """
        INSERT INTO event SELECT k, t, a, DATE '2031-01-01' FROM (VALUES ('a,"b'), ('NULL'), (' {'), ('')) x (k),
          (VALUES (TIMESTAMP '2031-01-01 00:00:00.000001'), (TIMESTAMP '2031-01-01 00:00:00')) y (t), (VALUES (1.50), (-2)) z (a)""");
    List<String> seen = new ArrayList<>();
    Job job = shop.job().over("SELECT * FROM event").by("due", "happened", "amount", "Kind");
    job.over("SELECT \"Kind\", happened, amount, due FROM event").commitEvery(3);
    Job.Body one =
        (row, out) -> {
          seen.add(row.toString());
          job.stop();
        };
    for (int start = 0; start < 16; start++) {
      assertThat(job.run(one).taken()).isEqualTo(1);
    }
    assertThat(job.run(one).finished()).isTrue();
    assertThat(seen).hasSize(16).doesNotHaveDuplicates();
  }

  @OnBothEngines
  void aJobWithNoCommitsIsOneStatementOfTheTransaction(Environments environments)
      throws SQLException {
    Shop shop = Shop.of(environments, 100);
    Session session = shop.session();
    session.execute("INSERT INTO trouble VALUES (0, 'mine')");
    assertFails("25001", () -> Shop.job(session).commitEvery(10).run(Shop.BILLING));
    assertFails("54T02", () -> Shop.job(session).skipLimit(5).run(Shop.BILLING));
    assertFails(
        "42000",
        () ->
            Shop.job(session)
                .run(
                    (row, out) -> {
                      out.write(Shop.BILL);
                      out.query("SELECT 1 FROM missing");
                    }));
    assertThat(session.query("SELECT (SELECT COUNT(*) FROM trouble), (SELECT COUNT(*) FROM bill)"))
        .hasToString("[(1, 0)]");
    assertThat(Shop.job(session).run(Shop.BILLING).finished()).isTrue();
    session.rollback();
    shop.assertBilledUpTo(0);

    Shop.job(environments.connect(shop.locator()).unwrap(Session.class)).run(Shop.BILLING);
    shop.assertBilledUpTo(100);
  }

  @OnBothEngines
  void aDryRunLeavesNothing(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 100);
    Session session = shop.session();
    assertThat(Shop.job(session).commitEvery(30).dryRun().run(Shop.BILLING))
        .hasToString("bills: 90 of 100 rows done, 10 skipped");
    shop.assertBilledUpTo(0);
    assertThat(shop.runs()).isEmpty();
    Shop.job(session).commitEvery(30).run(Shop.BILLING);
    shop.assertBilledUpTo(100);
  }

  @OnPostgres
  void tenantsShareNoJobAndARoleNeedsOnlyItsTables(Environments environments) throws SQLException {
    Server server = new Server(environments);
    Server.Role clerk = server.role();
    Shop shop = Shop.of(environments, server.locator(), 10);
    shop.job().commitEvery(5).run((row, out) -> {});
    execute(
        server.administrator(),
        "CREATE SCHEMA tenant",
        "GRANT USAGE ON SCHEMA tenant TO " + clerk,
        "GRANT ALL ON account, bill, trouble TO " + clerk,
        "ALTER ROLE " + clerk + " SET search_path = tenant, public");
    Session session = environments.connect(clerk.locator()).unwrap(Session.class);
    assertThat(
            assertFails("42501", () -> Shop.job(session).commitEvery(5).run(Shop.BILLING))
                .getMessage())
        .contains("rowhold ddl --jobs");

    execute(
        server.administrator(),
        "SET search_path = tenant",
        CommandRun.rowhold("ddl", "--jobs").succeeded(),
        "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA tenant TO " + clerk,
        "RESET search_path");
    Shop.job(session).commitEvery(5).run(Shop.BILLING);
    shop.assertBilledUpTo(10);
  }

  @OnPostgres
  void aJobShowsInTheServersActivityAndLeavesNothingThere(Environments environments)
      throws SQLException {
    Shop shop = Shop.of(environments, 20);
    String names =
        "SELECT application_name FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE '%bills%'";
    List<String> seen = new ArrayList<>();
    shop.job()
        .commitEvery(10)
        .run(
            (row, out) -> {
              if (row.getInt("id") == 15) {
                seen.addAll(shop.query(names));
              }
            });
    assertThat(seen).singleElement().asString().contains("10/20 bills");
    assertThat(shop.query(names)).isEmpty();
    assertThat(
            shop.query(
                "SELECT objid FROM pg_locks JOIN pg_database d ON d.oid = \"database\" WHERE locktype = 'advisory' AND datname = current_database()"))
        .isEmpty();
  }

  @OnBothEngines
  void aCancelWhileTheBodyRunsEndsTheJobAtItsLastCommit(Environments environments)
      throws SQLException {
    Shop shop = Shop.of(environments, 120);
    Session session = shop.session();
    Job job = Shop.job(session).commitEvery(50);
    Job.Body cancelling =
        (row, out) -> {
          Shop.BILLING.run(row, out);
          if (row.getInt("id") == 73) {
            session.cancel();
          }
        };
    assertFails("57014", () -> job.run(cancelling));
    shop.assertBilledUpTo(50);
    assertThat(job.run(Shop.BILLING).finished()).isTrue();
    shop.assertBilledUpTo(120);
  }
}
