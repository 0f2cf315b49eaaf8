package io.rowhold.internal.h2;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ConcurrentWorkTest extends WithThreeClients {
  private static final long SEED = 20_240_229;
  private static final Set<Condition> EXPECTED =
      Set.of(
          Condition.TIMED_OUT,
          Condition.NOWAIT_REFUSED,
          Condition.DUPLICATE_KEY,
          Condition.FOREIGN_KEY_VIOLATED);

  @Test
  void randomTransactionsLoseNoUpdateAndLeaveNoOrphanOrLock() throws Exception {
    a.runAndCommit(
        "CREATE TABLE parent (id INTEGER PRIMARY KEY, code INTEGER UNIQUE)",
        "CREATE TABLE child (id INTEGER REFERENCES parent, code INTEGER REFERENCES parent (code)"
            + " ON DELETE CASCADE ON UPDATE CASCADE)");
    AtomicLong added = new AtomicLong();
    List<CompletableFuture<Boolean>> workers = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Random random = new Random(SEED + i);
      workers.add(Client.start(() -> work(random, added)));
    }
    workers.forEach(CompletableFuture::join);

    a.connection.locks().limitWaits(Duration.ZERO);
    for (String table : List.of("part", "parent", "child")) {
      a.lock(table, Locks.TableLock.EXCLUSIVE);
      a.rows("SELECT * FROM " + table + " FOR UPDATE");
    }
    assertThat(added).hasPositiveValue();
    assertThat(a.rows("SELECT SUM(qty) - 60 FROM part")).isEqualTo(added.toString());
  }

  private void work(Random random, AtomicLong added) throws SQLException {
    try (Client client = new Client(address, "worker")) {
      // The engine breaks no deadlock by itself.
      client.connection.locks().limitWaits(Duration.ofMillis(5));
      for (int transaction = 0; transaction < 250; transaction++) {
        long count = 0;
        for (int statement = 0; statement < 4; statement++) {
          count += tryStep(client, random);
        }
        client.commit();
        added.addAndGet(count);
        assertThat(
                client.rows(
                    "SELECT * FROM child WHERE id NOT IN (SELECT id FROM parent)"
                        + " OR code NOT IN (SELECT code FROM parent)"))
            .as("orphans, with seed " + SEED)
            .isEmpty();
      }
    }
  }

  /** Returns how much it added to the quantities. */
  private static long tryStep(Client client, Random random) throws SQLException {
    Transactions.Savepoint savepoint = client.transactions().savepoint();
    try {
      long count = step(client, random.nextInt(10), 1 + random.nextInt(5), random.nextInt(6));
      if (random.nextInt(5) > 0) {
        return count;
      }
    } catch (SQLException e) {
      if (!EXPECTED.contains(Condition.of(e))) {
        throw e;
      }
    }
    client.transactions().rollbackTo(savepoint);
    return 0;
  }

  private static long step(Client client, int kind, int id, int code) throws SQLException {
    switch (kind) {
      case 0, 1 -> client.run("INSERT INTO parent VALUES (" + id + ", " + code + ")");
      case 2 -> client.run("DELETE FROM parent WHERE id = " + id);
      case 3 -> client.run("UPDATE parent SET code = " + code + " WHERE id = " + id);
      case 4 -> client.run("INSERT INTO child VALUES (" + id + ", NULL)");
      case 5 -> client.run("INSERT INTO child VALUES (NULL, " + code + ")");
      case 6 -> client.run("DELETE FROM child WHERE id = " + id);
      case 7 -> client.lockRow("part", id, code == 0, code == 1);
      default -> {
        return client.run("UPDATE part SET qty = qty + 1 WHERE id >= " + id);
      }
    }
    return 0;
  }
}
