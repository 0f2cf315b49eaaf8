package io.rowhold.job;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.Job;
import io.rowhold.RowholdDataSource;
import io.rowhold.Session;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnEmbedded;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import javax.sql.DataSource;

/** Several starts and several workers of one job. */
class JobWorkersTest {
  @OnBothEngines
  void aSecondStartIsRefusedWhileTheFirstRuns(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 40);
    List<String> runs = new ArrayList<>();
    shop.job()
        .commitEvery(20)
        .run(
            (row, out) -> {
              Shop.BILLING.run(row, out);
              if (row.getInt("id") == 25) {
                assertFails("55T02", () -> shop.job().commitEvery(20).run(Shop.BILLING));
                assertFails("55T02", () -> shop.job().commitEvery(20).shared().run(Shop.BILLING));
                assertFails("55T02", () -> shop.job().run(Shop.BILLING));
                assertFails("55T02", () -> execute(shop.auditor(), "DROP JOB 'bills'"));
                runs.addAll(shop.runs());
              }
            });
    assertThat(runs).containsExactly("running|18|2|20");
    shop.assertBilledUpTo(40);
  }

  @OnBothEngines
  void workersShareAJobUnderEachIsolationLevel(Environments environments) throws Exception {
    for (String isolation : List.of("RC", "RR")) {
      Shop shop = Shop.of(environments, 600);
      RowholdDataSource source = new RowholdDataSource();
      source.setUrl(
          "jdbc:rowhold:"
              + shop.locator()
              + (shop.locator().contains("?") ? "&" : "?")
              + "isolation="
              + isolation);
      Set<Thread> threads = ConcurrentHashMap.newKeySet();
      CountDownLatch allAtWork = new CountDownLatch(4);
      Job.Body body =
          (row, out) -> {
            if (threads.add(Thread.currentThread())) {
              allAtWork.countDown();
              allAtWork.await();
            }
            Shop.BILLING.run(row, out);
          };
      Job elsewhere = shop.job().commitEvery(50).shared();
      FutureTask<Job.Summary> other = new FutureTask<>(() -> elsewhere.run(body));
      new Thread(other).start();
      Job.Summary own = shop.job().commitEvery(50).shared().workers(3, source).run(body);

      assertThat(own).hasToString("bills: 540 of 600 rows done, 60 skipped");
      assertThat(own.taken() + other.get().taken()).isEqualTo(600);
      assertThat(elsewhere.run(body).taken()).isZero();
      shop.assertBilledUpTo(600);
    }
  }

  @OnEmbedded
  void aJobDoesNotWaitForAPoolThatHasNoConnectionLeft(Environments environments)
      throws SQLException {
    Shop shop = Shop.of(environments, 20);
    DataSource exhausted =
        (DataSource)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DataSource.class},
                (pool, method, arguments) -> new SynchronousQueue<Connection>().take());
    assertThat(shop.job().commitEvery(10).workers(3, exhausted).run(Shop.BILLING).finished())
        .isTrue();
    shop.assertBilledUpTo(20);
  }

  @OnBothEngines
  void aWorkersFailureStopsTheOthers(Environments environments) throws SQLException {
    Shop shop = Shop.of(environments, 400);
    RowholdDataSource source = new RowholdDataSource();
    source.setUrl("jdbc:rowhold:" + shop.locator());
    assertFails(
        "42000",
        () ->
            shop.job()
                .commitEvery(20)
                .workers(2, source)
                .run(
                    (row, out) ->
                        out.write(
                            row.getInt("id") == 250
                                ? "DELETE FROM missing"
                                : "DELETE FROM trouble WHERE account = 0")));
    assertThat(shop.runs())
        .anyMatch(run -> run.startsWith("failed"))
        .noneMatch(run -> run.startsWith("running"));
  }

  @OnBothEngines
  void aDeadlockReplaysTheRowsWhoseReadsStillHold(Environments environments) throws Exception {
    Shop shop = Shop.of(environments, 20);
    execute(
        shop.auditor(),
        "CREATE TABLE price (id INTEGER PRIMARY KEY, amount INTEGER)",
        "INSERT INTO price SELECT id, 1 FROM account");
    Connection rival = environments.connect(shop.locator());
    execute(rival, "BEGIN WORK PRIORITY 0", "UPDATE account SET billed = 0 WHERE id = 15");
    FutureTask<Boolean> closesCycle =
        new FutureTask<>(
            () -> {
              execute(rival, "UPDATE account SET billed = 0 WHERE id = 1", "COMMIT");
              return true;
            });
    List<Integer> bodies = new ArrayList<>();
    Job.Summary summary =
        Shop.job(environments.connect(shop.locator()).unwrap(Session.class))
            .commitEvery(20)
            .lookUp("price", "SELECT amount FROM price WHERE id = :id")
            .run(
                (row, out) -> {
                  bodies.add(row.getInt("id"));
                  out.write("UPDATE account SET billed = billed + 1 WHERE id = :id");
                  out.write(
                      "INSERT INTO bill (account, net) VALUES (:id, ?)",
                      out.lookUp("price").getInt("amount") * row.getInt("seats"));
                  if (bodies.size() == 5) {
                    out.query("SELECT 1");
                    execute(shop.auditor(), "UPDATE price SET amount = 2 WHERE id = 3");
                    new Thread(closesCycle).start();
                  }
                });

    assertThat(closesCycle.get()).isTrue();
    assertThat(summary.retries()).isEqualTo(1);
    assertThat(bodies).filteredOn(id -> id < 15 && id != 3).doesNotHaveDuplicates();
    shop.assertBilledUpTo(20);
    assertThat(shop.query("SELECT net FROM bill WHERE account = 3")).containsExactly("6.00");
  }
}
