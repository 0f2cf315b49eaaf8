package io.rowhold.internal.postgres.pipeline;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.postgresql.core.BaseConnection;

/** Cancels the running call from another thread, and never a later one. */
final class Canceller {
  private static final System.Logger LOG = System.getLogger(Canceller.class.getName());
  private static final int MOST_REQUESTS = 20;
  private static final long PAUSE_MILLIS = 100;

  /** So many that go unanswered suggest a wait that the server can't interrupt. */
  private static final int REQUESTS_BEFORE_LOOKING_FURTHER = 5;

  /** A way to cancel, which tells whether it has ended a wait. */
  interface Request {
    boolean send() throws SQLException;
  }

  private final BaseConnection connection;
  private final Request elsewhere;
  private final ReentrantLock lock = new ReentrantLock();
  private final java.util.concurrent.locks.Condition callEnded = lock.newCondition();
  private volatile CompletableFuture<Boolean> requestSent = CompletableFuture.completedFuture(true);
  private volatile boolean cut;
  private long callsEnded;
  private volatile boolean running;
  private volatile boolean requested;

  private volatile boolean endedElsewhere;

  /**
   * @param elsewhere ends the call's waits on other servers
   */
  Canceller(BaseConnection connection, Request elsewhere) {
    this.connection = connection;
    this.elsewhere = elsewhere;
  }

  /** Whether the latest call has had a wait ended there, whose error may not look like a cancel. */
  boolean hasEndedWaitElsewhere() {
    return endedElsewhere;
  }

  void beginCall() {
    endedElsewhere = false;
    running = true;
  }

  /** Waits for a request that is on its way, which could otherwise hit the next call. */
  void endCall() {
    lock.lock();
    try {
      running = false;
      requested = false;
      callsEnded++;
      callEnded.signalAll();
    } finally {
      lock.unlock();
    }
  }

  boolean isRunning() {
    return running;
  }

  boolean isRequested() {
    return requested;
  }

  /** The server ignores a request that overtakes the statement, so it is repeated. */
  void cancel() {
    lock.lock();
    try {
      long call = callsEnded;
      for (int sent = 0; running && !cut && callsEnded == call && sent < MOST_REQUESTS; sent++) {
        requested = true;
        boolean further = sent > 0 && sent % REQUESTS_BEFORE_LOOKING_FURTHER == 0;
        CompletableFuture<Boolean> request = sendRequest(further ? elsewhere : this::cancelHere);
        requestSent = request;
        if (!cut && request.join()) {
          endedElsewhere = true;
        }
        if (callEnded.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      lock.unlock();
    }
  }

  /** Closes the socket, and frees whoever waits for a request that the network has swallowed. */
  void cut() {
    boolean wasRunning = running;
    if (!cut) {
      cut = true;
      requestSent.complete(false);
      connection.getQueryExecutor().abort();
      if (wasRunning) {
        // A server that is not told goes on with the statement, and keeps its locks.
        sendRequest(this::cancelHere)
            .completeOnTimeout(false, PAUSE_MILLIS, TimeUnit.MILLISECONDS)
            .join();
      }
    }
  }

  private boolean cancelHere() throws SQLException {
    connection.getQueryExecutor().sendQueryCancel();
    return false;
  }

  /** A request has a socket of its own, which on a silent network blocks for many seconds. */
  private CompletableFuture<Boolean> sendRequest(Request request) {
    CompletableFuture<Boolean> sent = new CompletableFuture<>();
    Runnable sending =
        () -> {
          try {
            sent.complete(request.send());
          } catch (SQLException e) {
            LOG.log(System.Logger.Level.DEBUG, "A request to cancel did not reach the server", e);
          } finally {
            sent.complete(false);
          }
        };
    Thread thread = new Thread(sending, "rowhold-cancel");
    thread.setDaemon(true);
    thread.start();
    return sent;
  }
}
