package io.rowhold.internal.sql.tree;

import java.util.List;

/**
 * The FOR UPDATE clause of a query.
 *
 * @param of the tables or columns that it names, if any; in a bound tree, only tables
 */
public record ForUpdate(List<Expression.Reference> of, IfLocked ifLocked) {
  /** What happens at a row that another transaction holds. */
  public enum IfLocked {
    WAIT,
    NOWAIT,
    SKIP_LOCKED
  }

  public boolean skipsLocked() {
    return ifLocked == IfLocked.SKIP_LOCKED;
  }

  public boolean nowait() {
    return ifLocked == IfLocked.NOWAIT;
  }

  public boolean waits() {
    return ifLocked == IfLocked.WAIT;
  }
}
