package io.rowhold.internal.sql.tree;

import org.jspecify.annotations.Nullable;

/**
 * CHECK COUNTERS, SHOW SERIES or SHOW VOIDS.
 *
 * @param counter null for all counters
 */
public record CounterReport(Kind kind, @Nullable QualifiedName counter) implements Statement {
  public enum Kind {
    PROBLEMS,
    SERIES,
    VOIDS
  }
}
