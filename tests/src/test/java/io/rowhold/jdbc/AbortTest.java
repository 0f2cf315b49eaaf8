package io.rowhold.jdbc;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.Relay;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Abort is the way out of a dead network, so it needs no answer from the server. */
class AbortTest {
  /** Less than the time for which the driver waits for the answer to a cancel. */
  private static final int LIMIT_SECONDS = 8;

  @OnPostgres
  void abortFreesAThreadOnASilentNetwork(Environments environments) throws Exception {
    AccountTable bank = new AccountTable(environments, 1);
    for (String dialect : AccountTable.DIALECTS) {
      // In the native dialect a cancel is the driver's, which makes the thread wait for it.
      for (boolean cancelsFirst :
          dialect.equals("native") ? List.of(false) : List.of(false, true)) {
        try (Relay relay = new Relay(bank.locator())) {
          Connection connection = bank.connect(relay.locator(), dialect);
          Statement statement = connection.createStatement();
          relay.fallSilent();
          FutureTask<String> waiting = start(() -> stateOf(statement, "SELECT 1"));
          relay.awaitLoss();
          if (cancelsFirst) {
            start(
                () -> {
                  statement.cancel();
                  return "cancelled";
                });
          }
          connection.abort(task -> new Thread(task).start());
          assertThat(waiting.get(LIMIT_SECONDS, SECONDS)).startsWith("08");
          assertThat(connection.isClosed()).isTrue();
        }
      }
    }
  }

  @OnPostgres
  void abortEndsTheStatementOnTheServer(Environments environments) throws Exception {
    AccountTable bank = new AccountTable(environments, 1);
    for (String dialect : AccountTable.DIALECTS) {
      Connection connection = bank.transaction(dialect);
      Jdbc.execute(connection, "UPDATE account SET balance = 0");
      Statement statement = connection.createStatement();
      FutureTask<String> waiting = start(() -> stateOf(statement, "SELECT pg_sleep(600)"));
      while (bank.ask(
              "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")
          .isEmpty()) {
        Thread.sleep(5);
      }
      connection.abort(Runnable::run);
      assertThat(waiting.get(LIMIT_SECONDS, SECONDS)).startsWith("08");
      assertThat(bank.ask("SELECT balance FROM account FOR UPDATE")).isEqualTo("100");
    }
  }

  private static String stateOf(Statement statement, String sql) {
    try {
      return "answered " + statement.execute(sql);
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }

  private static FutureTask<String> start(Callable<String> work) {
    FutureTask<String> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }
}
