package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.sql.condition.Condition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.function.Consumer;

/** The kind of result set that a statement gives. */
record ResultKind(boolean scrolls, boolean updatable, boolean hold) {
  /** The nearest kind there is to the one asked for. As JDBC prescribes, a lesser one warns. */
  static ResultKind of(int type, int concurrency, int holdability, Consumer<SQLWarning> warnings)
      throws SQLException {
    if (type < ResultSet.TYPE_FORWARD_ONLY
        || type > ResultSet.TYPE_SCROLL_SENSITIVE
        || (concurrency != ResultSet.CONCUR_READ_ONLY
            && concurrency != ResultSet.CONCUR_UPDATABLE)) {
      throw Misuse.wrongArgument(
          "There is no result set of type "
              + type
              + " and concurrency "
              + concurrency
              + ". Use the constants of ResultSet, in that order.");
    }
    boolean updatable = concurrency == ResultSet.CONCUR_UPDATABLE;
    ResultKind kind =
        new ResultKind(
            type != ResultSet.TYPE_FORWARD_ONLY && !updatable, updatable, holds(holdability));
    if (kind.type() != type) {
      warnings.accept(
          Condition.BEHAVES_DIFFERENTLY.warning(
              updatable
                  ? "An updatable result set is TYPE_FORWARD_ONLY."
                  : "A result set that scrolls is TYPE_SCROLL_INSENSITIVE."));
    }
    return kind;
  }

  static boolean holds(int holdability) throws SQLException {
    if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT
        && holdability != ResultSet.CLOSE_CURSORS_AT_COMMIT) {
      throw Misuse.wrongArgument(
          "There is no holdability "
              + holdability
              + ". Use HOLD_CURSORS_OVER_COMMIT or CLOSE_CURSORS_AT_COMMIT.");
    }
    return holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  /** Checks a fetch direction, which is only a hint. */
  static int direction(int direction) throws SQLException {
    if (direction < ResultSet.FETCH_FORWARD || direction > ResultSet.FETCH_UNKNOWN) {
      throw Misuse.wrongArgument(
          "There is no fetch direction "
              + direction
              + ". Use FETCH_FORWARD, FETCH_REVERSE or FETCH_UNKNOWN.");
    }
    return direction;
  }

  int type() {
    return scrolls ? ResultSet.TYPE_SCROLL_INSENSITIVE : ResultSet.TYPE_FORWARD_ONLY;
  }

  int concurrency() {
    return updatable ? ResultSet.CONCUR_UPDATABLE : ResultSet.CONCUR_READ_ONLY;
  }

  int holdability() {
    return hold ? ResultSet.HOLD_CURSORS_OVER_COMMIT : ResultSet.CLOSE_CURSORS_AT_COMMIT;
  }
}
