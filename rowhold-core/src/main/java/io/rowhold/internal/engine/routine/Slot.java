package io.rowhold.internal.engine.routine;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.SessionMode;

/**
 * A variable of a routine. In an expression it is the {@link Expression.Parameter} of its index.
 *
 * @param mode whose rules round or cut a value that is stored in it
 * @param shared whether its value goes into a call and comes back; any other starts as NULL
 */
public record Slot(int index, DataType type, SessionMode mode, boolean shared) {
  public Expression.Parameter value() {
    return new Expression.Parameter(index, type);
  }
}
