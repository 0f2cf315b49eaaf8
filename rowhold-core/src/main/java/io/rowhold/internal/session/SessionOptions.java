package io.rowhold.internal.session;

import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.SessionMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a session starts.
 *
 * @param jdbc whether auto-commit off implies a BT in Teradata mode
 * @param timeout of each connection's waits; null for its environment's default
 * @param threadBound whether the program promises that one thread drives each transaction
 * @param wantsNative whether its first connection is to have the native dialect, if its engine has
 *     one
 */
public record SessionOptions(
    SessionMode mode,
    boolean jdbc,
    Isolation isolation,
    CursorRules cursorRules,
    boolean autoCommit,
    boolean writeBehind,
    LoopWay loops,
    @Nullable Duration timeout,
    boolean threadBound,
    boolean wantsNative) {
  public static final SessionOptions DEFAULTS = inMode(SessionMode.ANSI);

  public SessionOptions withLoops(LoopWay way) {
    return new SessionOptions(
        mode,
        jdbc,
        isolation,
        cursorRules,
        autoCommit,
        writeBehind,
        way,
        timeout,
        threadBound,
        wantsNative);
  }

  /** The defaults of every front end but JDBC. */
  public static SessionOptions inMode(SessionMode mode) {
    return new SessionOptions(
        mode,
        false,
        Isolation.RR,
        CursorRules.STRICT,
        false,
        true,
        LoopWay.AUTO,
        null,
        false,
        false);
  }
}
