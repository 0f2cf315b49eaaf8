package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The RETURNING clause of a write: a select list over each row as it is stored or, for a DELETE, as
 * it was.
 *
 * @param into each a Reference or HostVariable; empty if the rows are the statement's result, and
 *     in a bound tree
 */
public record Returning(List<Query.Item> items, List<Expression> into) {
  /** A write that may have the clause. */
  public interface Clause {
    @Nullable Returning returning();
  }

  /** The clause of any statement, or null. */
  public static @Nullable Returning of(Statement statement) {
    return statement instanceof Clause write ? write.returning() : null;
  }
}
