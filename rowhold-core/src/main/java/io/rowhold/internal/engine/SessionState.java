package io.rowhold.internal.engine;

import java.sql.SQLException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a session holds in the engine between transactions: settings, temporary tables and their
 * like.
 */
public interface SessionState {
  /** Notes the settings that {@link #restore} returns to. Call it inside a statement. */
  void mark() throws SQLException;

  /**
   * Drops the temporary objects, and returns to the marked settings if any were marked. Call it as
   * the only statement of a transaction, and commit.
   */
  void restore() throws SQLException;

  /**
   * Whether the program has the engine's own connection, through which it may change the state
   * unseen.
   */
  default boolean isShared() {
    return false;
  }

  /**
   * The time zone that a statement has given the session, or null while it has its first. It asks
   * no server.
   */
  default @Nullable ZoneId changedZone() {
    return null;
  }

  /** Null for an engine with no roles. Call it inside a statement. */
  default @Nullable Rights rights() throws SQLException {
    return null;
  }

  /** Gives the transaction that is about to begin the rights of another connection's. */
  default void actWith(Rights rights) throws SQLException {}

  /** What a transaction may do now, whoever has set that and however. */
  record Rights(String role, boolean readOnly) {}
}
