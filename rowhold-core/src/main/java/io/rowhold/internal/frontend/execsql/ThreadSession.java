package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import java.lang.ref.Cleaner;
import java.sql.SQLException;

/**
 * The session of each thread that runs embedded SQL. Once its thread has ended, it is closed when
 * memory is collected.
 */
public final class ThreadSession {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final ThreadLocal<ThreadSession> OWN =
      ThreadLocal.withInitial(ThreadSession::open);

  private final SessionRuntime session = new SessionRuntime(SessionOptions.DEFAULTS);

  private ThreadSession() {}

  public static SessionRuntime current() {
    return OWN.get().session;
  }

  /** Ends this thread's connections, and returns whether that rolled changes back. */
  public static boolean end() {
    SessionRuntime session = current();
    boolean changed = session.hasUncommittedChanges();
    OWN.remove();
    close(session);
    return changed;
  }

  private static ThreadSession open() {
    ThreadSession holder = new ThreadSession();
    SessionRuntime session = holder.session;
    CLEANER.register(holder, () -> close(session));
    return holder;
  }

  private static void close(SessionRuntime session) {
    try {
      session.close();
    } catch (SQLException e) {
      System.getLogger(ThreadSession.class.getName())
          .log(System.Logger.Level.WARNING, "A thread's session didn't close cleanly", e);
    }
  }
}
