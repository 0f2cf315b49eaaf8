package io.rowhold.internal.runtime.waits;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Activity;
import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.runtime.environment.SideConnections;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.value.Outcome;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection, as the watcher knows it. The session's thread brackets its calls to the engine
 * with {@link #enter} and {@link #leave}, which only note the time.
 */
public final class Waiter implements AutoCloseable {
  /** What the watcher needs to know of a connection. Any thread may ask. */
  public interface Subject {
    String name();

    Environment environment();

    EngineConnection engine();

    boolean inTransaction();

    /** Runs a task on the side connection that watches this connection's environment. */
    <T> T watch(SideConnections.Task<T> task) throws SQLException;
  }

  /** A stretch of work in the engine, and what the watcher has found out about it. */
  static final class Call {
    final long startNanos = System.nanoTime();
    volatile @Nullable SQLException verdict;
    final WaitHistory history = new WaitHistory(startNanos);
  }

  private final Subject subject;
  private final SessionIdentity session;
  private final String id;
  private volatile Contender self;
  private volatile @Nullable Call call;
  private volatile long threadId;
  private volatile @Nullable Duration timeout;
  private Activity activity = Activity.NONE;
  private int depth;

  public Waiter(Subject subject, SessionIdentity session) {
    this.subject = subject;
    this.session = session;
    this.id = session.nextConnectionId();
    this.self = describe(Contender.USUAL_PRIORITY);
  }

  /** Makes the connection known to its engine and to the watcher. */
  public void register() throws SQLException {
    if (subject.engine().directAccess().isEmpty()) {
      session.reveal();
    }
    introduce();
    Watcher.INSTANCE.roster().add(this);
  }

  /** Ends the session's incognito, in time for the locks that this connection holds already. */
  public void reveal() throws SQLException {
    session.reveal();
    subject.engine().waits().introduceAtOnce(self);
  }

  /** Shows the attributes of the transaction to those who may wait for it. */
  public void present(int priority, Activity newActivity, @Nullable Duration newTimeout)
      throws SQLException {
    timeout = newTimeout;
    if (priority != self.priority() || !newActivity.equals(activity)) {
      activity = newActivity;
      subject.engine().waits().describe(activity);
      self = describe(priority);
    }
    if (session.isIncognito() && newTimeout != null) {
      session.reveal();
      // The call has begun unwatched.
      Watcher.INSTANCE.wake();
    }
    introduce();
  }

  public void enter() {
    if (depth++ == 0) {
      threadId = Thread.currentThread().getId();
      call = new Call();
      if (!session.isIncognito()) {
        Watcher.INSTANCE.wake();
      }
    }
  }

  /** Waits for a cancel that is on its way, which could otherwise hit the next call. */
  public void leave() {
    if (--depth == 0) {
      Call ended = requireNonNull(call);
      synchronized (this) {
        call = null;
      }
      ended.history.end();
    }
  }

  /** The error that the running call should fail with, given the one that the engine raised. */
  public SQLException explain(SQLException error) {
    Call failed = requireNonNull(call);
    SQLException verdict = failed.verdict;
    if (verdict != null && Condition.CANCELLED.is(error)) {
      return Condition.of(verdict).error(String.valueOf(verdict.getMessage()), error);
    }
    String message = String.valueOf(error.getMessage());
    // An engine that knows the holder has named it already.
    List<Contender> unnamed =
        failed.history.blockers().stream()
            .filter(each -> !message.contains(each.description()))
            .toList();
    return Condition.TIMED_OUT.is(error) && !unnamed.isEmpty()
        ? Condition.reworded(error, message + " It waited for " + Hang.names(unnamed) + ".")
        : error;
  }

  /** SHOW LOCKS. It asks on a side connection, so it begins no transaction. */
  public Outcome showLocks() throws SQLException {
    return LockListing.of(subject.watch(side -> side.waits().locks()), Watcher.INSTANCE.roster());
  }

  @Override
  public void close() {
    Watcher.INSTANCE.roster().remove(this);
  }

  Subject subject() {
    return subject;
  }

  Contender self() {
    return self;
  }

  /** Null unless there is one to watch. */
  @Nullable Call call() {
    return session.isIncognito() ? null : call;
  }

  boolean isOverdue(Call waiting) {
    return waiting.history.isOverdue(timeout);
  }

  /** Names the thread that alone can end its transaction, if the program has promised one. */
  @Nullable String boundThread() {
    return session.isThreadBound() && subject.inTransaction() ? "thread " + threadId : null;
  }

  /** Ends that call with an error, unless it is over. */
  synchronized void fail(Call waiting, SQLException verdict) {
    if (waiting.equals(call)) {
      waiting.verdict = verdict;
      subject.engine().cancel();
    }
  }

  private void introduce() throws SQLException {
    if (!session.isIncognito()) {
      subject.engine().waits().introduce(self);
    }
  }

  private Contender describe(int priority) {
    String labelled = activity.text().isEmpty() ? "" : " (" + activity.text() + ")";
    return Contender.own(
        id, priority, "connection '" + subject.name() + "' of " + session + labelled);
  }
}
