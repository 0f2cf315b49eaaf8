package io.rowhold.internal.engine;

import java.sql.SQLException;
import java.util.Set;

/**
 * Marks by which all who use a database can tell that a connection is at some work. A mark goes
 * when its connection does, also if the process is killed. Nothing here waits.
 */
public interface Presence {
  /** Sets a mark, inside a statement. False if another has it, unless both share it. */
  boolean claim(long mark, boolean shared) throws SQLException;

  /** Whether a mark goes with its transaction, and must be claimed again in the next. */
  default boolean endsWithTransaction() {
    return false;
  }

  /** Takes back a mark that was claimed. It may stay until the open transaction ends. */
  void release(long mark, boolean shared);

  /** All marks that are set. */
  Set<Long> marks() throws SQLException;
}
