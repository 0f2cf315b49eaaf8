package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A call that another thread makes, while the caller works on. */
final class Errand {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "rowhold-write-behind");
            thread.setDaemon(true);
            return thread;
          });

  private final CompletableFuture<Long> count = new CompletableFuture<>();

  Errand(Link.Work<Long> call) {
    THREADS.execute(
        () -> {
          try {
            count.complete(call.run());
          } catch (SQLException | RuntimeException | Error e) {
            count.completeExceptionally(e);
          }
        });
  }

  /** Waits for its end, whatever that is. */
  void await() {
    count.exceptionally(failure -> 0L).join();
  }

  /** The same, up to a limit. */
  void await(int limitMillis) {
    count
        .exceptionally(failure -> 0L)
        .completeOnTimeout(0L, limitMillis, TimeUnit.MILLISECONDS)
        .join();
  }

  long result() throws SQLException {
    try {
      return count.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SQLException error
          ? error
          : Condition.ENGINE_ERROR.error("Rowhold failed: " + e.getCause() + ".", e);
    }
  }
}
