package io.rowhold.internal.h2.transaction;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.h2.dialect.H2Errors;
import io.rowhold.internal.h2.lock.Owner;
import io.rowhold.internal.h2.lock.Resource;
import io.rowhold.internal.h2.lock.Wait;
import io.rowhold.internal.h2.store.OpenDatabase;
import io.rowhold.internal.h2.store.TransactionLimit;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.thread.Interrupts;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbc.JdbcException;
import org.h2.message.DbException;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/** One connection's H2 session, and the frame of each call on it: cancelling, waiting, errors. */
public final class EngineSession {
  private static final long CANCEL_CHECK_MILLIS = 100;
  private static final Duration LONG_WAIT = Duration.ofMillis(200);

  private final OpenDatabase database;
  private final JdbcConnection connection;
  private final SessionLocal h2;
  private final Owner owner;
  private final List<VacatedKeys> vacatedKeys = new ArrayList<>();
  private final Object cancelling = new Object();
  private @Nullable Duration waitLimit;
  private int callDepth;
  private volatile boolean cancelled;
  private volatile @Nullable SessionLocal sideSession;

  /** Part of a call. */
  @FunctionalInterface
  public interface Work<T extends @Nullable Object> {
    T run() throws SQLException;
  }

  /** Part of a call, with no result. */
  @FunctionalInterface
  public interface Action {
    void run() throws SQLException;
  }

  public EngineSession(OpenDatabase database) throws SQLException {
    this.database = database;
    connection = database.newConnection();
    h2 = (SessionLocal) connection.getSession();
    owner = new Owner();
    SessionZone.keepIn(h2);
    h2.setAutoCommit(false);
    // Then no statement can end the transaction behind Rowhold's back.
    h2.setCommitOrRollbackDisabled(true);
  }

  public OpenDatabase database() {
    return database;
  }

  public JdbcConnection connection() {
    return connection;
  }

  public SessionLocal h2() {
    return h2;
  }

  public Owner owner() {
    return owner;
  }

  /** Those in this list hear of each row that the session writes. */
  public List<VacatedKeys> vacatedKeys() {
    return vacatedKeys;
  }

  public void limitWaits(@Nullable Duration limit) {
    waitLimit = limit;
  }

  /** Runs work that {@link #cancel} can end, and translates its errors. */
  public <T extends @Nullable Object> T call(Work<T> work) throws SQLException {
    synchronized (cancelling) {
      callDepth++;
    }
    try {
      if (h2.isClosed() || database.hasFailed()) {
        throw lost(null);
      }
      SessionZone.keepIn(h2);
      return work.run();
    } catch (SQLException e) {
      throw translate(e);
    } catch (DbException | MVStoreException e) {
      throw translate(DbException.toSQLException(e));
    } finally {
      endCall();
    }
  }

  public void run(Action action) throws SQLException {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  /** Runs work that times out where it would wait for a lock. */
  public void withoutWaiting(Action action) throws SQLException {
    Duration usual = waitLimit;
    waitLimit = Duration.ZERO;
    try {
      run(action);
    } finally {
      waitLimit = usual;
    }
  }

  /** Runs work while no DDL does. It must not wait for a lock or a write turn. */
  public <T extends @Nullable Object> T withStableDefinitions(Work<T> work) throws SQLException {
    database.readingDefinitions().lock();
    try {
      return work.run();
    } finally {
      database.readingDefinitions().unlock();
    }
  }

  public void cancel() {
    synchronized (cancelling) {
      if (callDepth > 0) {
        cancelled = true;
        requireNonNullElse(sideSession, h2).cancel();
        database.locks().waitOf(owner).ifPresent(wait -> wait.end(cancellation(wait)));
      }
    }
  }

  /** Names the session that {@link #cancel} must stop while it stands in for this one. */
  public void workThrough(@Nullable SessionLocal side) {
    sideSession = side;
  }

  public void checkCancelled() throws SQLException {
    if (cancelled) {
      throw Condition.CANCELLED.error("The statement was cancelled.");
    }
  }

  /** Takes a lasting lock, outside a write turn. */
  public void lock(Resource resource, Locks.TableLock mode, boolean nowait) throws SQLException {
    Wait wait = database.locks().request(owner, resource, mode);
    if (wait != null && nowait) {
      wait.refuseToWait();
    } else if (wait != null) {
      await(wait, null, () -> {});
    }
  }

  /** Waits for its turn to write. The caller unlocks {@link OpenDatabase#writeTurn}. */
  public void takeWriteTurn() throws SQLException {
    while (!Interrupts.tryLock(database.writeTurn(), CANCEL_CHECK_MILLIS)) {
      checkCancelled();
    }
  }

  /** Waits no longer than the connection's limit, nor than the statement's own if it has one. */
  void await(Wait wait, @Nullable Duration ownLimit, Runnable onceLong) throws SQLException {
    if (cancelled) {
      wait.end(cancellation(wait));
    }
    Duration limit = waitLimit;
    if (limit == null || (ownLimit != null && ownLimit.compareTo(limit) < 0)) {
      limit = ownLimit;
    }
    if ((limit == null || limit.compareTo(LONG_WAIT) > 0) && wait.outlasts(LONG_WAIT)) {
      onceLong.run();
    }
    wait.await(limit);
  }

  private static SQLException cancellation(Wait wait) {
    return Condition.CANCELLED.error(
        "The statement was cancelled while it waited for " + wait.resource().describe() + ".");
  }

  private void endCall() {
    synchronized (cancelling) {
      if (--callDepth == 0 && cancelled) {
        cancelled = false;
        if (h2.isOpen()) {
          // Clears a cancellation that H2 never noticed, which would hit the next statement.
          h2.setQueryTimeout(0);
        }
      }
    }
  }

  private SQLException translate(SQLException error) {
    if (database.hasFailed() && error instanceof JdbcException) {
      return lost(error);
    }
    SQLException overLimit = TransactionLimit.explain(error);
    return overLimit != null ? overLimit : H2Errors.translate(error);
  }

  private SQLException lost(@Nullable SQLException cause) {
    return Condition.CONNECTION_LOST.error(
        database.hasFailed()
            ? database.describeFailure()
            : "The connection to " + database.address() + " is closed.",
        cause);
  }
}
