package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the connection's role may see and do of counters, and what their owners do for it. */
public interface CounterRights {
  /** Whom a record names. */
  String user() throws SQLException;

  /** Whether the role can draw by itself. */
  default boolean mayDraw(CounterKey counter) throws SQLException {
    return true;
  }

  /** Whether it may read these columns in every row. */
  default boolean mayRead(QualifiedName table, List<Name> columns) throws SQLException {
    return true;
  }

  /** Whether each statement sees all that has been committed before it. */
  default boolean readsLatestRows() throws SQLException {
    return true;
  }

  /** Whether a row policy may hide rows of the table from this role. */
  default boolean hidesRows(QualifiedName table) throws SQLException {
    return false;
  }

  /**
   * For a role that may not read them: the first of some values that a row of a series holds, or
   * null.
   */
  default @Nullable String findAsOwner(
      CounterKey counter, List<String> scope, String period, LocalDate day, List<String> values)
      throws SQLException {
    throw new IllegalStateException("This engine has no roles");
  }

  /**
   * For a role that may only insert, a query that moves a series of an AUTONOMOUS counter and gives
   * its last number as text, or NULL at the MAXVALUE. Its markers are for the period, the scope and
   * the span.
   */
  default Optional<String> advancingAsOwner(CounterKey counter) {
    return Optional.empty();
  }
}
